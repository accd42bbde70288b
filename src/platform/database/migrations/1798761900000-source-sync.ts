import type { MigrationInterface, QueryRunner } from 'typeorm';

export class SourceSync1798761900000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE service_state ADD COLUMN failing_sources jsonb NOT NULL DEFAULT '{}';

      CREATE TABLE subscriptions (
        name text COLLATE "C" PRIMARY KEY,
        id uuid NOT NULL DEFAULT gen_random_uuid(),
        deleted boolean NOT NULL DEFAULT false,
        position integer NOT NULL DEFAULT 0,
        kind text NOT NULL,
        url text,
        enabled boolean NOT NULL DEFAULT false,
        mode text,
        interval_seconds integer,
        credentials json,
        checkpoint json,
        requests integer NOT NULL DEFAULT 0,
        last_attempt_at timestamptz,
        last_success_at timestamptz,
        retry_at timestamptz,
        failures integer NOT NULL DEFAULT 0,
        last_error text,
        warnings text[] NOT NULL DEFAULT '{}'
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE subscriptions; ALTER TABLE service_state DROP COLUMN failing_sources');
  }
}
