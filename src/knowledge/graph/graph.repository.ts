import type { Queryable } from '../../platform/index.js';
import { readRecords, type StoredRow } from '../store/read-records.js';
import type { GraphInput } from './compile-graph.js';
import { GRAPH_RECORDS, type GraphRow } from './records.js';

export type StoredGraphRow = StoredRow & GraphRow;

export class GraphRepository {
  constructor(private readonly database: Queryable) {}

  async rows(version: number, partIds: readonly number[], kind?: GraphRow['kind']): Promise<StoredGraphRow[]> {
    const rows: StoredGraphRow[] = [];
    const where = kind && `kind = '${kind}'`;
    for await (const page of readRecords(this.database, GRAPH_RECORDS, { version, partIds, where })) rows.push(...page);
    return rows;
  }

  servedIds(): Promise<GraphInput['servedIds']> {
    return this.database.query('SELECT id, to_json(entries) AS entries FROM served_ids');
  }

  async rememberIds(ids: GraphInput['servedIds']): Promise<void> {
    await this.database.query(
      `INSERT INTO served_ids SELECT * FROM json_to_recordset($1) AS assigned (id text, entries text[])
       ON CONFLICT (id) DO UPDATE SET entries = excluded.entries WHERE served_ids.entries <> excluded.entries`,
      [JSON.stringify(ids)],
    );
  }
}
