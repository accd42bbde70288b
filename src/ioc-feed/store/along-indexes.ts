import type { Database } from '../../platform/index.js';

/**
 * Runs a statement that must walk an index and stop early. One publication can add a million rows that the statistics
 * know nothing of, and the planner, left to choose, would then read and sort them all for each page.
 */
export function queryAlongIndexes<Row>(database: Database, sql: string, params: readonly unknown[]): Promise<Row[]> {
  return database.transaction(async (transaction) => {
    await transaction.query(
      `SELECT set_config(name, 'off', true) FROM unnest('{enable_sort,enable_seqscan,enable_bitmapscan,jit}'::text[]) AS name`,
    );
    return transaction.query<Row>(sql, params);
  });
}
