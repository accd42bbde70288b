import type { Tlp } from '../../domain/index.js';
import type { SourceRecord } from '../../knowledge/index.js';
import type { InputFile } from '../files/input-file.js';

/** A row that gave no record. */
export interface Skipped {
  /** A short cause, the same for all such rows: they are counted by it. */
  readonly skipped: string;
  /** It should have been a record. A snapshot with more such rows than records is refused whole. */
  readonly malformed?: boolean;
  /** Where, or which value; the first few are shown. */
  readonly example?: string;
}

export type ParsedRow = SourceRecord | Skipped;

/** STIX marking definitions by id. One that is no TLP level, such as a copyright notice, is null. */
export type Markings = ReadonlyMap<string, Tlp | null>;

export interface ParsedPart {
  /** Its source's name in the catalogue, if the file is a recognised public source's. */
  readonly source?: string;
  /** Who the file says published it. Names the source when neither the above nor the operator does. */
  readonly publisher?: string;
  /** The id by which other files may refer to that publisher without naming it. */
  readonly publisherId?: string;
  /** The same in every download. Only a snapshot's or a window's must be unique within the source. */
  readonly name: string;
  /**
   * snapshot: this file is the whole part, so absence is withdrawal.
   * window: it adds to the part and updates it; absence means nothing.
   * file: a snapshot whose name unrelated files may have too. Its rows may be read twice.
   * member: the files of one archive that name this part are together such a file.
   */
  readonly mode: 'snapshot' | 'window' | 'file' | 'member';
  /** What tells it from other files of its name, wherever it is kept and however much it has changed. */
  readonly identity?: string;
  /** The date that the file states, in ISO 8601. Keep such dates out of the records, so that they don't change. */
  readonly datedAt?: string;
  /** When the publisher made the file, if its banner says so. */
  readonly exportedAt?: string;
  /** Its rows have no dates of their own: without `datedAt`, the part takes the time of the import. */
  readonly undated?: boolean;
  /** When the source last changed the part, in epoch milliseconds. An older one than that stored is left out. */
  readonly revision?: number;
  /** Of the copies of a snapshot that one import brings, the highest is kept. Default: `datedAt` in epoch milliseconds. */
  readonly edition?: number;
  /** Where it differs from the source's. */
  readonly licence?: string;
  /** Small facts about the whole part, held in memory by every server. */
  readonly details?: Readonly<Record<string, unknown>>;
  /** The markings that it defines, for the files that refer to them. */
  readonly markings?: Markings;
  /** It refers to a marking that a later file may define, so its rows are best read last. */
  readonly waits?: boolean;
  /**
   * All at once, or in batches when the file can be large. Of two records with one key the first wins.
   * Throwing `UnreadableInput` half-way leaves the part as it was.
   */
  readonly rows: readonly ParsedRow[] | AsyncIterable<readonly ParsedRow[]>;
}

export interface ParseContext {
  /** The source that the operator named, if any. */
  readonly source: string | undefined;
  /** Those of the files imported so far. */
  readonly markings: Markings;
  /** Says something that the operator should know, though the file was read. */
  warn(message: string): void;
  /** Whether the same folder or archive holds a file of this name, `.gz` apart. */
  hasSibling(name: string): boolean;
}

export interface Format {
  /** As `--format` takes it. */
  readonly name: string;
  /** It accepts so much that every other format is asked first. */
  readonly lastResort?: boolean;
  /** A beginning that no other format has. It spares them all a search of the head. */
  readonly opening?: RegExp;
  /** Quick, and from the content: the head, or `json()` where the head can't tell. */
  recognises(file: InputFile): boolean | Promise<boolean>;
  /** No parts means a companion file, such as a feed's manifest, which is no error. */
  parse(file: InputFile, context: ParseContext): Promise<readonly ParsedPart[]>;
}
