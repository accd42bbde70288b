import type { Source, SourceSettings, WriteSession } from '../../knowledge/index.js';
import type { InputFile } from '../files/input-file.js';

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
  /** Each file is the next copy of the one that was last downloaded under its name. */
  readonly isDownload?: boolean | undefined;
  /** Skips recognition. */
  readonly format?: string | undefined;
  /** A file that is recognised as any other format is skipped. */
  readonly formats?: readonly string[] | undefined;
  /** Other files are passed over without a word. */
  readonly include?: (file: InputFile) => boolean;
  /** In place of the catalogue's, for a source that has had no import yet. */
  readonly newSource?: Source;
  /** In place of each part's own. */
  readonly mode?: 'snapshot' | 'window' | undefined;
  /** They become the settings of each source that the import reads. */
  readonly settings?: Partial<SourceSettings> | undefined;
  /** Both run within the import's version, and cancel it by throwing. `parts` names those that the files brought. */
  readonly begin?: (session: WriteSession) => Promise<void>;
  readonly end?: (session: WriteSession, parts: ReadonlySet<string>, everyFileWasRead: boolean) => Promise<void>;
  readonly onProgress?: ((progress: ImportProgress) => void) | undefined;
}
