import type { MigrationInterface, QueryRunner } from 'typeorm';

const LARGEST_TABLES = ['listings', 'feed_records'];

export class GentleVacuum1798763200000 implements MigrationInterface {
  /**
   * Autovacuum rewrites each newly loaded page and leaves the flushing to the kernel, which then keeps debits waiting.
   * This holds it to about 8 MB a second, a fifth of its usual pace.
   */
  async up(runner: QueryRunner): Promise<void> {
    for (const table of LARGEST_TABLES)
      await runner.query(`ALTER TABLE ${table} SET (autovacuum_vacuum_cost_limit = 40)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of LARGEST_TABLES) await runner.query(`ALTER TABLE ${table} RESET (autovacuum_vacuum_cost_limit)`);
  }
}
