import { hash } from 'node:crypto';
import xxhash from 'xxhash-wasm';
import { memoised, tlpLevel } from '../../domain/index.js';
import { storable } from '../../platform/index.js';
import type { ColumnType, RecordTable, SourceRecord } from './record-table.js';

/** An index entry must fit in a third of a page. */
const LONGEST_KEY = 600;

const hasher = await xxhash();

export interface EncodedRecord {
  readonly partId: number;
  readonly key: string;
  readonly digest: number;
  readonly revision: number;
  readonly tlp: number;
  /** The table's own columns, in order, as PostgreSQL reads them from text. */
  readonly values: readonly (string | null)[];
  readonly size: number;
}

const columnsOf = memoised((table: RecordTable) =>
  Object.entries<ColumnType>(table.columns).map(([name, type], position) => ({
    name,
    type,
    mark: `\u0001${position} `,
  })),
);

export function encodeRecord(
  { table, key, row, revision = 0, tlp, companion }: SourceRecord,
  partId: number,
): EncodedRecord {
  const level = tlp ? tlpLevel(tlp) : 0;
  const values: (string | null)[] = [];
  let content = `${revision} ${level}`;
  for (const column of columnsOf(table)) {
    const value = encodeValue((row as Record<string, unknown>)[column.name], column.type);
    values.push(value);
    if (value !== null) content += column.mark + value;
  }
  return {
    partId,
    key: key.length > LONGEST_KEY || key === '' ? hash('sha256', key) : storable(key),
    digest: Number(hasher.h64(content) >> 12n) * 2 + (companion ? 1 : 0),
    revision: Math.trunc(revision) || 0,
    tlp: level,
    values: storable(content) === content ? values : values.map((value) => value && storable(value)),
    size: content.length,
  };
}

/** A digest's last bit says so, since nothing else of a stored record is at hand when it is withdrawn. */
export function isCompanion(digest: number): boolean {
  return digest % 2 === 1;
}

function encodeValue(value: unknown, type: ColumnType | undefined): string | null {
  if (value === undefined || value === null) return null;
  if (type === 'json' || type === 'jsonb') {
    const json = JSON.stringify(value);
    return /\\u(0000|d[89a-f])/.test(json)
      ? JSON.stringify(value, (_, inner: unknown) => (typeof inner === 'string' ? storable(inner) : inner))
      : json;
  }
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return arrayLiteral(value.map(String));
  return value instanceof Date ? value.toISOString() : JSON.stringify(value);
}

function arrayLiteral(items: readonly string[]): string {
  const escaped = items.map((item) => (/[\\"]/.test(item) ? item.replace(/[\\"]/g, '\\$&') : item));
  return items.length === 0 ? '{}' : `{"${escaped.join('","')}"}`;
}
