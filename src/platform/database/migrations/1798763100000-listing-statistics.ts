import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ListingStatistics1798763100000 implements MigrationInterface {
  /** Every large import ends with ANALYZE, which a fifth of the usual sample keeps short. */
  up(runner: QueryRunner): Promise<void> {
    return setStatistics(runner, 20);
  }

  down(runner: QueryRunner): Promise<void> {
    return setStatistics(runner, -1);
  }
}

async function setStatistics(runner: QueryRunner, target: number): Promise<void> {
  const columns = await runner.manager.query<{ name: string }[]>(
    "SELECT attname AS name FROM pg_attribute WHERE attrelid = 'listings'::regclass AND attnum > 0 AND NOT attisdropped",
  );
  const changes = columns.map(({ name }) => `ALTER ${name} SET STATISTICS ${target}`);
  await runner.query(`ALTER TABLE listings ${changes.join(', ')}`);
}
