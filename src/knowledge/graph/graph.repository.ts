import type { Queryable } from '../../platform/index.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import { readRecords, type StoredRow } from '../store/read-records.js';
import type { Part } from '../store/source.js';
import type { GraphInput } from './compile-graph.js';
import { GRAPH_RECORDS, graphEvidenceId, type GraphRow, type LinkRecord, type Reference } from './records.js';
import type { GraphRecord } from './standing-records.js';

interface RecordReading {
  readonly only?: GraphRow['kind'];
  /** An earlier state of the one part that is read, under the same settings. Only rows newer than it are fetched whole. */
  readonly held?: { readonly changedIn: number; readonly records: readonly GraphRecord[] };
}

export class GraphRepository {
  constructor(private readonly database: Queryable) {}

  async records(
    knowledge: Knowledge,
    partIds: readonly number[],
    { only, held }: RecordReading = {},
  ): Promise<GraphRecord[]> {
    const records: GraphRecord[] = [];
    const shared = new Map<string, unknown>();
    const heldByKey = new Map(held?.records.map((record) => [record.key, record]));
    const body = held ? (`CASE WHEN from_version > ${held.changedIn} THEN body END AS body` as 'body') : 'body';
    const selection = {
      version: knowledge.version,
      partIds,
      columns: ['kind', body] as const,
      pageSize: 1500,
      where: only && `kind = '${only}'`,
    };
    for await (const page of readRecords(this.database, GRAPH_RECORDS, selection)) {
      for (const row of page) {
        const part = knowledge.partOf(row);
        if (part) records.push((row.body ? undefined : heldByKey.get(row.key)) ?? recordOf(row, part, shared));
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

function recordOf(row: StoredRow & GraphRow, part: Part, shared: Map<string, unknown>): GraphRecord {
  const { kind, key, revision, tlp, body } = row;
  if (kind === 'link') shareRepeats(body, shared);
  const evidenceId = graphEvidenceId(kind, part.source.name, key);
  return { kind, key, evidenceId, part, restricted: tlp > 0, revision, body } as GraphRecord;
}

/** Tens of thousands of links name the same few thousand ends and cited works, which need be held only once. */
function shareRepeats(link: LinkRecord, shared: Map<string, unknown>): void {
  const once = <Value>(value: Value, key = JSON.stringify(value)): Value =>
    (shared.get(key) ?? shared.set(key, value).get(key)) as Value;
  const end = (reference: Reference): Reference =>
    once(reference, 'key' in reference ? `key ${reference.key}` : undefined);
  Object.assign(
    link,
    { from: end(link.from), to: end(link.to) },
    link.citations && { citations: once(link.citations) },
  );
}
