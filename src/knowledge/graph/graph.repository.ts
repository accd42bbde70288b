import type { Queryable } from '../../platform/index.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import { readRecords } from '../store/read-records.js';
import type { GraphInput } from './compile-graph.js';
import { GRAPH_RECORDS, graphEvidenceId, type GraphRow } from './records.js';
import type { GraphRecord } from './standing-records.js';

export class GraphRepository {
  constructor(private readonly database: Queryable) {}

  async records(knowledge: Knowledge, partIds: readonly number[], only?: GraphRow['kind']): Promise<GraphRecord[]> {
    const records: GraphRecord[] = [];
    const selection = { version: knowledge.version, partIds, where: only && `kind = '${only}'` };
    for await (const page of readRecords(this.database, GRAPH_RECORDS, selection)) {
      for (const row of page) {
        const { kind, key, revision, tlp, body } = row;
        const part = knowledge.partOf(row);
        if (!part) continue;
        const evidenceId = graphEvidenceId(kind, part.source.name, key);
        records.push({ kind, key, evidenceId, part, restricted: tlp > 0, revision, body } as GraphRecord);
      }
    }
    return records;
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
