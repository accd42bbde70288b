import type { Queryable } from '../../platform/index.js';
import { type RecordTable, visibleAt } from './record-table.js';

export interface StoredRow {
  readonly part_id: number;
  readonly key: string;
  readonly tlp: number;
  readonly revision: number;
}

export interface RecordSelection<Column> {
  readonly version: number;
  readonly partIds: readonly number[];
  /** Default: all of the table's own. */
  readonly columns?: readonly Column[];
  /** A further condition, in SQL of our own writing. */
  readonly where?: string | undefined;
  readonly pageSize?: number;
}

/** The rows of some parts, in pages short enough that neither the database nor this thread is held for long. */
export async function* readRecords<Row extends object, Column extends keyof Row & string = keyof Row & string>(
  database: Queryable,
  table: RecordTable<Row>,
  { version, partIds, columns, where = 'true', pageSize = 4000 }: RecordSelection<Column>,
): AsyncGenerator<(StoredRow & (keyof Row & string extends Column ? Row : Pick<Row, Column>))[]> {
  const sql = `
    SELECT ${['part_id', 'key', 'tlp', 'revision', ...(columns ?? Object.keys(table.columns))].join(', ')}
    FROM ${table.name}
    WHERE (part_id, key) > ($3, $4) AND part_id <= $2 AND ${visibleAt('$1')} AND ${where}
    ORDER BY part_id, key LIMIT ${pageSize}`;
  for (const run of consecutiveRuns(partIds)) {
    let after: Pick<StoredRow, 'part_id' | 'key'> | undefined = { part_id: run[0], key: '' };
    while (after) {
      const page: StoredRow[] = await database.query(sql, [version, run.at(-1), after.part_id, after.key]);
      yield page as never;
      after = page.length === pageSize ? page.at(-1) : undefined;
    }
  }
}

/** Neighbouring parts are read by one walk along the index. */
function consecutiveRuns(partIds: readonly number[]): [number, ...number[]][] {
  const runs: [number, ...number[]][] = [];
  for (const id of partIds.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.at(-1) === id - 1) run.push(id);
    else runs.push([id]);
  }
  return runs;
}
