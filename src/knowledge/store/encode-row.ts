import { hash } from 'node:crypto';
import { tlpLevel } from '../../domain/index.js';
import { storable } from '../../platform/index.js';
import type { ColumnType, SourceRecord } from './record-table.js';

/** An index entry must fit in a third of a page. */
const LONGEST_KEY = 600;

export interface EncodedRecord {
  readonly key: string;
  readonly digest: number;
  readonly revision: number;
  readonly tlp: number;
  /** The table's own columns, in order, as PostgreSQL reads them from text. */
  readonly values: readonly (string | null)[];
  readonly size: number;
}

export function encodeRecord({ table, key, row, revision = 0, tlp, companion }: SourceRecord): EncodedRecord {
  const columns = table.columns as Record<string, ColumnType>;
  const level = tlp ? tlpLevel(tlp) : 0;
  const values: (string | null)[] = [];
  let content = `${revision} ${level}`;
  for (const column in columns) {
    const value = encodeValue((row as Record<string, unknown>)[column], columns[column]);
    values.push(value);
    content += `\0${value ?? '\u0001'}`;
  }
  return {
    key: key.length > LONGEST_KEY || key === '' ? hash('sha256', key) : storable(key),
    digest: parseInt(hash('sha1', content).slice(0, 13), 16) * 2 + (companion ? 1 : 0),
    revision: Math.trunc(revision) || 0,
    tlp: level,
    values,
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
  if (typeof value === 'string') return storable(value);
  if (Array.isArray(value)) return arrayLiteral(value.map((item) => storable(String(item))));
  return value instanceof Date ? value.toISOString() : JSON.stringify(value);
}

function arrayLiteral(items: readonly string[]): string {
  return `{${items.map((item) => `"${item.replace(/[\\"]/g, '\\$&')}"`).join(',')}}`;
}
