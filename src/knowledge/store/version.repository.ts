import type { Lease, Queryable } from '../../platform/index.js';
import type { Manifest, StoredPart } from './manifest.js';
import { visibleAt } from './record-table.js';

/** Longer than a page cursor lives. */
const KEPT_FOR = '15 minutes';
const PRUNED_AT_ONCE = 5000;

export class VersionRepository {
  constructor(private readonly database: Queryable) {}

  async state(): Promise<{ version: number; unfinished: boolean }> {
    const [state] = await this.database.query<{ version: number; unfinished: boolean }>(
      'SELECT knowledge_version AS version, knowledge_unfinished AS unfinished FROM service_state',
    );
    if (!state) throw new Error('The service state is missing');
    return state;
  }

  /** Undefined once the version has been pruned. */
  async manifest(version: number): Promise<Manifest | undefined> {
    const [manifest] = await this.database.query<Manifest>(
      `SELECT version, sources, table_versions AS "tableVersions",
         (SELECT coalesce(json_agg(body), '[]') FROM parts WHERE ${visibleAt('$1')}) AS parts
       FROM knowledge_versions WHERE version = $1`,
      [version],
    );
    return manifest;
  }

  async markUnfinished(unfinished: boolean, lease: Lease): Promise<void> {
    await this.database.query('UPDATE service_state SET knowledge_unfinished = $1 WHERE (SELECT renew_lease($2))', [
      unfinished,
      lease.holder,
    ]);
  }

  /** To be called in a transaction. */
  async makeCurrent(
    { version, tableVersions, sources }: Manifest,
    changed: StoredPart[],
    removedIds: number[],
  ): Promise<void> {
    await this.database.query('UPDATE parts SET to_version = $1 WHERE id = ANY($2) AND to_version IS NULL', [
      version,
      [...changed.map(({ id }) => id), ...removedIds],
    ]);
    await this.database.query(
      'INSERT INTO parts (id, from_version, body) SELECT id, $1, body FROM unnest($2::int[], $3::json[]) AS part (id, body)',
      [version, changed.map(({ id }) => id), changed.map((part) => JSON.stringify(part))],
    );
    await this.database.query('INSERT INTO knowledge_versions (version, table_versions, sources) VALUES ($1, $2, $3)', [
      version,
      JSON.stringify(tableVersions),
      JSON.stringify(sources),
    ]);
    await this.database.query('UPDATE service_state SET knowledge_version = $1', [version]);
  }

  /** The highest id that a part has ever had. */
  async lastPartId(): Promise<number> {
    const [row] = await this.database.query<{ id: number }>('SELECT last_part_id AS id FROM service_state');
    return row?.id ?? 0;
  }

  async noteLastPartId(id: number): Promise<void> {
    await this.database.query('UPDATE service_state SET last_part_id = $1', [id]);
  }

  async noteImports(sources: readonly string[], at: Date): Promise<void> {
    await this.database.query(
      `WITH counted AS (UPDATE service_state SET imports = imports + 1)
       INSERT INTO source_imports SELECT unnest($1::text[]), $2
       ON CONFLICT (source) DO UPDATE SET imported_at = excluded.imported_at`,
      [sources, at],
    );
  }

  async importTimes(): Promise<Map<string, Date>> {
    const rows = await this.database.query<{ source: string; imported_at: Date }>('SELECT * FROM source_imports');
    return new Map(rows.map((row) => [row.source, row.imported_at]));
  }

  /** Takes back whatever was written above a version, in one part or in all. */
  async undoAbove(version: number, lease: Lease, partId?: number): Promise<void> {
    const scope = '($2::int IS NULL OR part_id = $2) AND (SELECT renew_lease($3))';
    const params = [version, partId ?? null, lease.holder];
    for (const table of await this.recordTables()) {
      await this.database.query(`DELETE FROM ${table} WHERE from_version > $1 AND ${scope}`, params);
      await this.database.query(`UPDATE ${table} SET to_version = NULL WHERE to_version > $1 AND ${scope}`, params);
    }
  }

  /** Deletes what no cursor can still ask for. */
  async prune(): Promise<void> {
    const [row] = await this.database.query<{ oldest: number | null }>(
      `SELECT max(version) AS oldest FROM knowledge_versions WHERE created_at < now() - interval '${KEPT_FOR}'`,
    );
    if (!row?.oldest) return;
    await this.database.query('DELETE FROM knowledge_versions WHERE version < $1', [row.oldest]);
    for (const table of ['parts', ...(await this.recordTables())]) {
      let deleted: unknown[];
      do {
        deleted = await this.database.query(
          `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE to_version <= $1 LIMIT $2)) RETURNING 1`,
          [row.oldest, PRUNED_AT_ONCE],
        );
      } while (deleted.length === PRUNED_AT_ONCE);
    }
  }

  private async recordTables(): Promise<string[]> {
    const rows = await this.database.query<{ name: string }>(
      `SELECT quote_ident(relname) AS name FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
       WHERE relkind = 'r' AND pg_table_is_visible(pg_class.oid) AND attname IN ('part_id', 'digest', 'to_version')
       GROUP BY relname HAVING count(*) = 3`,
    );
    return rows.map(({ name }) => name);
  }
}
