/** One file to import, already unpacked and decoded. Reading past a size limit throws `UnreadableInput`. */
export interface InputFile {
  /** For messages: `feeds/events.zip/2026/a.json`. */
  readonly path: string;
  /** The last part of the path, without `.gz`. */
  readonly name: string;
  /** The name of the folder on disk that holds it, or holds its archive. */
  readonly folder: string;
  /** The outermost archive that holds it, and its path inside. */
  readonly archive?: { readonly name: string; readonly member: string };
  /** Its first 64 KiB or so, without a byte-order mark. Formats are recognised by this. */
  readonly head: string;
  /** The head is the whole file. */
  readonly isSmall: boolean;
  text(): Promise<string>;
  /** Parsed once, however often it is called. */
  json(): Promise<unknown>;
  /** For streaming parsers. */
  chunks(): AsyncIterable<string>;
  /** Lines without their endings, many at a time. A line over 64 KiB is an error. */
  lines(): AsyncIterable<string[]>;
}

/** A file that can't be imported. The message names the cause, for the operator. */
export class UnreadableInput extends Error {}
