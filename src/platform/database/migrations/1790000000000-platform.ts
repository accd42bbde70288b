import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Platform1790000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE service_state (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        signing_keys_version bigint NOT NULL DEFAULT 0
      );
      INSERT INTO service_state DEFAULT VALUES;

      CREATE TABLE signing_keys (
        id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
        secret bytea NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        retired_at timestamptz
      );
      CREATE UNIQUE INDEX signing_keys_one_current ON signing_keys ((true)) WHERE retired_at IS NULL;

      CREATE TABLE leases (
        name text PRIMARY KEY,
        holder uuid NOT NULL,
        duration interval NOT NULL,
        expires_at timestamptz NOT NULL
      );

      CREATE FUNCTION renew_lease(claimed uuid) RETURNS boolean LANGUAGE plpgsql AS $$
      BEGIN
        UPDATE leases SET expires_at = clock_timestamp() + duration WHERE holder = claimed;
        IF NOT FOUND THEN RAISE EXCEPTION 'The lease ran out and another process took over'; END IF;
        RETURN true;
      END $$;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION renew_lease; DROP TABLE leases, signing_keys, service_state');
  }
}
