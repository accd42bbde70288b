import type { Tlp } from '../../domain/index.js';
import type { Part, Source } from './source.js';

/** Stands among the tables for a change to a source's settings, after which every view is rebuilt. */
export const SETTINGS = 'settings';
/** Stands among the tables for a change to any part's date or details. */
export const PARTS = 'parts';

export interface StoredPart extends Omit<Part, 'source' | 'licence'> {
  readonly source: string;
  readonly licence?: string | undefined;
  readonly revision?: number | undefined;
  /** The STIX identity that its source is named after. */
  readonly publisherId?: string | undefined;
  /** The STIX markings that its files have defined, by id. */
  readonly markings?: Readonly<Record<string, Tlp | null>> | undefined;
  /** Where its file was, if it has only a file's name to go by. */
  readonly path?: string | undefined;
  /** What its file or download is known by, in place of a path. */
  readonly identity?: string | undefined;
}

/** What a knowledge version consists of, records apart. */
export interface Manifest {
  readonly version: number;
  readonly sources: readonly Source[];
  readonly parts: readonly StoredPart[];
  readonly tableVersions: Readonly<Record<string, number>>;
}
