import type { Tlp } from '../../domain/index.js';

export type ColumnType =
  | 'text'
  | 'text[]'
  | 'boolean'
  | 'smallint'
  | 'integer'
  | 'bigint'
  | 'real'
  | 'double precision'
  | 'date'
  | 'timestamptz'
  | 'json'
  | 'jsonb';

/**
 * A table of versioned rows. Besides its own columns each has part_id, key, digest, revision, tlp,
 * from_version and to_version, which only the writer fills in.
 */
export interface RecordTable<Row extends object = object> {
  readonly name: string;
  readonly columns: Readonly<Record<keyof Row & string, ColumnType>>;
}

/** One thing that a source says. Within a part, a key names the same thing in every download. */
export interface SourceRecord<Row extends object = object> {
  readonly table: RecordTable<Row>;
  readonly key: string;
  /** Values by column name. JSON columns take the value itself; `undefined` is NULL. */
  readonly row: Row;
  /** When the source last changed it, in epoch milliseconds. In a window, an older revision never replaces a newer. */
  readonly revision?: number;
  readonly tlp?: Tlp;
  /** The row records a retraction, so the import counts it as withdrawn. */
  readonly withdrawn?: boolean;
  /** It only accompanies another record, so the import's counts leave it out. */
  readonly companion?: boolean;
}

/** The SQL condition for the rows of one knowledge version, given as a placeholder such as `$1`. */
export function visibleAt(version: string, alias?: string): string {
  const prefix = alias ? `${alias}.` : '';
  return `${prefix}from_version <= ${version} AND (${prefix}to_version IS NULL OR ${prefix}to_version > ${version})`;
}
