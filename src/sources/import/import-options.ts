import type { SourceSettings } from '../../knowledge/index.js';

export interface ImportProgress {
  readonly path: string;
  readonly files: number;
  readonly rows: number;
}

export interface ImportOptions {
  /** The source of every file that isn't a recognised public source's. */
  readonly source?: string | undefined;
  /** Even of those. */
  readonly forceSource?: boolean | undefined;
  /** Skips recognition. */
  readonly format?: string | undefined;
  /** In place of each part's own. */
  readonly mode?: 'snapshot' | 'window' | undefined;
  /** They become the settings of each source that the import reads. */
  readonly settings?: Partial<SourceSettings> | undefined;
  readonly onProgress?: ((progress: ImportProgress) => void) | undefined;
}
