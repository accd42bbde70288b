import type { Source } from '../../../knowledge/index.js';
import type { Settings } from '../../../platform/index.js';
import type { ImportReport } from '../../import/import-report.js';

/** Files to import into one source. */
export interface ImportJob {
  readonly paths: readonly string[];
  /** As it is to be if it has had no import yet. */
  readonly source: Source;
  /** The import is refused if the source has since been deleted. */
  readonly subscriptionId: string;
  readonly isDownload?: boolean;
  readonly format?: string | undefined;
  readonly formats?: readonly string[];
  readonly members?: RegExp | undefined;
  readonly mode?: 'snapshot' | 'window' | undefined;
  /** Parts that are withdrawn unless these files bring them again. */
  readonly replaces?: readonly string[] | undefined;
}

export interface ImportResult {
  readonly report: ImportReport;
  /** Those that the files brought, and those of `replaces` that could not be withdrawn. */
  readonly parts: readonly string[];
}

export interface ImportOrder {
  readonly job: ImportJob;
  readonly now: Date;
  readonly database: Pick<Settings, 'databaseUrl' | 'dataDir' | 'poolSize'>;
}

export type ImportAnswer = { readonly result: ImportResult; readonly memoryBytes: number } | { readonly error: string };
