import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FeedDepartures1798762900300 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // The feed's statements walk indexes whatever the statistics, so a small sample will do, and keeps ANALYZE short.
    await runner.query(`
      ALTER TABLE feed_records
        ADD previous_confidence double precision,
        ALTER publication SET STATISTICS 0,
        ALTER superseded_in SET STATISTICS 5,
        ALTER confidence SET STATISTICS 0,
        ALTER id SET STATISTICS 5,
        ALTER upsert_json SET STATISTICS 0;
      ALTER TABLE feed_records ALTER previous_confidence SET STATISTICS 0`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE feed_records DROP previous_confidence');
  }
}
