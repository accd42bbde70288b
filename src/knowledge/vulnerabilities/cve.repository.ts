import { Injectable } from '@nestjs/common';
import { sharedListing } from '../../domain/index.js';
import { Database, type Queryable } from '../../platform/index.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import { visibleAt } from '../store/record-table.js';
import { partsHolding } from '../store/source.js';
import type { CveRows, StoredCve, StoredEpss } from './cve-facts.js';
import type { DatedName } from './recent-cves.js';
import { CVE_RECORDS, type CveRecord, EPSS_SCORES } from './records.js';

interface Row {
  key: string;
  part_id: number;
  tlp: number;
  digest: number | null;
  body: CveRecord | null;
  score: number | null;
  percentile: number;
}

const ROWS_OF = `
  SELECT key, part_id, tlp, digest, CASE WHEN digest = ANY($5::bigint[]) THEN NULL ELSE body END AS body,
    NULL::real AS score, NULL::real AS percentile
  FROM cve_records WHERE part_id = ANY($3::integer[]) AND key = ANY($2::text[]) AND ${visibleAt('$1')}
  UNION ALL
  SELECT key, part_id, tlp, NULL, NULL, score, percentile
  FROM epss_scores WHERE part_id = ANY($4::integer[]) AND key = ANY($2::text[]) AND ${visibleAt('$1')}`;

/** The rows of some CVEs, in the order of their names. A record that is `inMemory` isn't fetched again. */
export async function readCveRows(
  database: Queryable,
  knowledge: Knowledge,
  names: readonly string[],
  inMemory: readonly StoredCve[] = [],
): Promise<CveRows[]> {
  const held = new Map(inMemory.map(({ digest, body }) => [digest, body]));
  const [recordParts, scoreParts] = [CVE_RECORDS, EPSS_SCORES].map((table) =>
    partsHolding(knowledge.parts.values(), table).map(({ id }) => id),
  );
  const found = new Map(names.map((name) => [name, { records: [] as StoredCve[], scores: [] as StoredEpss[] }]));
  const rows =
    recordParts?.length || scoreParts?.length
      ? await database.query<Row>(ROWS_OF, [knowledge.version, names, recordParts, scoreParts, [...held.keys()]])
      : [];
  for (const row of rows) {
    const [part, cve] = [knowledge.partOf(row), found.get(row.key)];
    const body = row.body ? withSharedListings(row.body) : held.get(row.digest ?? 0);
    if (!part || !cve) continue;
    if (row.score !== null) cve.scores.push({ part, score: row.score, percentile: row.percentile });
    else if (body) cve.records.push({ part, digest: row.digest ?? 0, body });
  }
  return names.flatMap((name) => found.get(name) ?? []);
}

function withSharedListings(body: CveRecord): CveRecord {
  return Object.assign(body, { listings: body.listings.map(sharedListing) });
}

/** The CVEs published last, newest first. */
export function readLatestCves(database: Queryable, { version }: Knowledge, limit: number): Promise<DatedName[]> {
  return database.query(
    `SELECT DISTINCT published, key AS name FROM cve_records WHERE published IS NOT NULL AND ${visibleAt('$1')}
     ORDER BY published DESC, name DESC LIMIT $2`,
    [version, limit],
  );
}

@Injectable()
export class CveRepository {
  constructor(private readonly database: Database) {}

  rowsOf(names: readonly string[], knowledge: Knowledge): Promise<CveRows[]> {
    return readCveRows(this.database, knowledge, names);
  }

  /** The CVEs with a record or a score, and those named. */
  async count({ version }: Knowledge, names: readonly string[]): Promise<number> {
    const [row] = await this.database.query<{ count: number }>(
      `SELECT count(*) FROM (
         SELECT key FROM cve_records WHERE ${visibleAt('$1')}
         UNION SELECT key FROM epss_scores WHERE ${visibleAt('$1')}
         UNION SELECT unnest($2::text[]) COLLATE "C") AS cves`,
      [version, names],
    );
    return row?.count ?? 0;
  }
}
