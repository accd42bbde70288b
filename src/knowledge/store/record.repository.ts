import type { Lease, Queryable } from '../../platform/index.js';
import { bigintArray, textArray } from './binary-arrays.js';
import type { ColumnType, RecordTable } from './record-table.js';
import type { RowBatch } from './row-batch.js';

export interface RowAddress {
  readonly partId: number;
  readonly key: string;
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

  /** Arrays that are unnested side by side are padded with nulls to the longest. */
  async insert(table: RecordTable, version: number, rows: RowBatch): Promise<void> {
    const own = Object.entries<ColumnType>(table.columns).flatMap(([name, type], position) => {
      const values = rows.columns[position];
      return values ? { name, type, values } : [];
    });
    const names = ['part_id, key, digest, revision, tlp', ...own.map(({ name }) => name)].join(', ');
    await this.database.query(
      `INSERT INTO ${table.name} (from_version, ${names})
       SELECT $1, unnest($3::bigint[]), unnest($4::text[]), unnest($5::bigint[]), unnest($6::bigint[]), unnest($7::bigint[])
         ${own.map(({ type }, position) => `, unnest($${position + 8}::text[])::${type}`).join('')}
       WHERE (SELECT renew_lease($2))`,
      [
        version,
        this.lease.holder,
        bigintArray(rows.partIds),
        textArray(rows.keys),
        bigintArray(rows.digests),
        bigintArray(rows.revisions),
        bigintArray(rows.tlps),
        ...own.map(({ values }) => textArray(values)),
      ],
    );
  }

  /** Keeps the planner's picture of a table true; the embedded database never does so by itself. */
  async analyze(table: string): Promise<void> {
    await this.database.query(`ANALYZE ${table}`);
  }
}
