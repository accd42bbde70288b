import type { Lease, Queryable } from '../../platform/index.js';
import type { EncodedRecord } from './encode-row.js';
import type { ColumnType, RecordTable } from './record-table.js';

export interface RowAddress {
  readonly partId: number;
  readonly key: string;
}

export interface NewRow {
  readonly partId: number;
  readonly record: EncodedRecord;
}

export interface LiveRow {
  readonly key: string;
  readonly digest: number;
  readonly revision: number;
}

const PAGE = 20_000;

/** The writer's statements. Each that changes rows also checks that the writer still holds its lease. */
export class RecordRepository {
  constructor(
    private readonly database: Queryable,
    private readonly lease: Lease,
  ) {}

  async *liveRows(table: string, partId: number): AsyncGenerator<LiveRow[]> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const page: LiveRow[] = await this.database.query(
        `SELECT key, digest, revision FROM ${table}
         WHERE part_id = $1 AND key > $2 AND to_version IS NULL ORDER BY key LIMIT ${PAGE}`,
        [partId, after],
      );
      yield page;
      after = page.length === PAGE ? page.at(-1)?.key : undefined;
    }
  }

  async supersede(table: string, version: number, rows: readonly RowAddress[]): Promise<void> {
    await this.database.query(
      `UPDATE ${table} SET to_version = $1 FROM unnest($3::int[], $4::text[]) AS gone (part, gone_key)
       WHERE part_id = part AND key = gone_key AND to_version IS NULL AND (SELECT renew_lease($2))`,
      [version, this.lease.holder, rows.map(({ partId }) => partId), rows.map(({ key }) => key)],
    );
  }

  async insert(table: RecordTable, version: number, rows: readonly NewRow[]): Promise<void> {
    const own = Object.entries<ColumnType>(table.columns);
    const names = own.map(([name]) => name).join(', ');
    await this.database.query(
      `INSERT INTO ${table.name} (from_version, part_id, key, digest, revision, tlp, ${names})
       SELECT $1, part_id, key, digest, revision, tlp, ${own.map(([name, type]) => `${name}::${type}`).join(', ')}
       FROM unnest($3::int[], $4::text[], $5::bigint[], $6::bigint[], $7::smallint[],
                   ${own.map((_, position) => `$${position + 8}::text[]`).join(', ')})
         AS incoming (part_id, key, digest, revision, tlp, ${names})
       WHERE (SELECT renew_lease($2))`,
      [
        version,
        this.lease.holder,
        numbers(rows.map(({ partId }) => partId)),
        texts(rows.map(({ record }) => record.key)),
        numbers(rows.map(({ record }) => record.digest)),
        numbers(rows.map(({ record }) => record.revision)),
        numbers(rows.map(({ record }) => record.tlp)),
        ...own.map((_, position) => texts(rows.map(({ record }) => record.values[position] ?? null))),
      ],
    );
  }

  /** Keeps the planner's picture of a table true; the embedded database never does so by itself. */
  async analyze(table: string): Promise<void> {
    await this.database.query(`ANALYZE ${table}`);
  }
}

function numbers(values: readonly number[]): string {
  return `{${values.join(',')}}`;
}

const TEXT_TYPE_ID = 25;
const ARRAY_HEADER_BYTES = 20;

/** A `text[]` in PostgreSQL's binary form, which spares both sides the escaping of every quote in every JSON value. */
function texts(values: readonly (string | null)[]): Buffer {
  const mostBytes = values.reduce((bytes, value) => bytes + 4 + 3 * (value?.length ?? 0), ARRAY_HEADER_BYTES);
  const buffer = Buffer.allocUnsafe(mostBytes);
  const header = [1, Number(values.includes(null)), TEXT_TYPE_ID, values.length, 1];
  let end = header.reduce((at, field) => buffer.writeInt32BE(field, at), 0);
  for (const value of values) {
    const length = value === null ? -1 : buffer.write(value, end + 4);
    end = buffer.writeInt32BE(length, end) + Math.max(length, 0);
  }
  return buffer.subarray(0, end);
}
