import type { PGlite } from '@electric-sql/pglite';

const CHECKPOINT_WAL_BYTES = 32 * 2 ** 20;
const SMALL_TABLE_BYTES = 16 * 2 ** 20;
const QUIET_TURNS = 3;

/** Vacuuming a large table stops every request for seconds, so it waits for a lull unless most of the table is dead. */
const DUE = `
  (SELECT format('%s %s', CASE WHEN vacuum THEN 'VACUUM ANALYZE' ELSE 'ANALYZE' END, relid::regclass) AS statement
   FROM pg_stat_user_tables, LATERAL (
     SELECT n_dead_tup > 1000 + n_live_tup / 5
        AND ($1 OR pg_total_relation_size(relid) < $2 OR n_dead_tup > 3 * n_live_tup) AS vacuum) AS need
   WHERE vacuum OR n_mod_since_analyze > 1000 + n_live_tup / 5
   ORDER BY last_analyze NULLS FIRST LIMIT 1)
  UNION ALL
  SELECT 'CHECKPOINT' FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > $3`;

/** What autovacuum and the checkpointer would do, had this PostgreSQL any background processes. */
export class Maintenance {
  private walPosition: string | undefined;
  private quietTurns = 0;

  /** One table a turn. */
  async takeTurn(engine: PGlite): Promise<void> {
    // Every charged request and every import writes to the log.
    const wal = await engine.query<{ position: string }>('SELECT pg_current_wal_insert_lsn()::text AS position');
    this.quietTurns = wal.rows[0]?.position === this.walPosition ? this.quietTurns + 1 : 0;
    this.walPosition = wal.rows[0]?.position;
    const params = [this.quietTurns >= QUIET_TURNS, SMALL_TABLE_BYTES, CHECKPOINT_WAL_BYTES];
    for (const { statement } of (await engine.query<{ statement: string }>(DUE, params)).rows)
      await engine.exec(statement);
  }
}
