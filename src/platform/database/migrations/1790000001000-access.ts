import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Access1790000001000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE accounts (
        id text COLLATE "C" PRIMARY KEY,
        position bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        name text NOT NULL,
        feed_enabled boolean NOT NULL,
        rate_limit_per_minute integer,
        key_rate_limit_per_minute integer,
        suspended boolean NOT NULL,
        balance bigint NOT NULL DEFAULT 0 CHECK (balance >= 0),
        created_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE users (
        id text PRIMARY KEY,
        position bigint GENERATED ALWAYS AS IDENTITY,
        account_id text COLLATE "C" NOT NULL REFERENCES accounts,
        email text NOT NULL UNIQUE,
        password_hash text NOT NULL,
        role text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX ON users (account_id, position);

      CREATE TABLE api_keys (
        id text PRIMARY KEY,
        position bigint GENERATED ALWAYS AS IDENTITY,
        user_id text NOT NULL REFERENCES users ON DELETE CASCADE,
        digest text NOT NULL UNIQUE,
        name text NOT NULL,
        scopes text[] NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        expires_at timestamptz,
        last_used_at timestamptz,
        revoked_at timestamptz
      );
      CREATE INDEX ON api_keys (user_id, position);

      -- A machine token has a key; a console token has none.
      CREATE TABLE tokens (
        digest text PRIMARY KEY,
        user_id text NOT NULL REFERENCES users ON DELETE CASCADE,
        key_id text REFERENCES api_keys ON DELETE CASCADE,
        scopes text[] NOT NULL,
        expires_at timestamptz NOT NULL
      );

      CREATE UNLOGGED TABLE rate_windows (
        bucket text PRIMARY KEY,
        used bigint NOT NULL,
        ends_at timestamptz NOT NULL
      );

      CREATE TABLE audit_log (
        position bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
        at timestamptz NOT NULL DEFAULT now(),
        actor text NOT NULL,
        action text NOT NULL,
        target text NOT NULL,
        details jsonb NOT NULL,
        request_id text
      );

      -- Replicas forget the credentials that they have cached whenever this number moves.
      ALTER TABLE service_state ADD access_version bigint NOT NULL DEFAULT 0;
      CREATE FUNCTION note_access_change() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        UPDATE service_state SET access_version = access_version + 1;
        RETURN NULL;
      END $$;
      CREATE TRIGGER access_change
        BEFORE UPDATE OF feed_enabled, rate_limit_per_minute, key_rate_limit_per_minute, suspended ON accounts
        EXECUTE FUNCTION note_access_change();
      CREATE TRIGGER access_change BEFORE DELETE OR UPDATE ON users EXECUTE FUNCTION note_access_change();
      CREATE TRIGGER access_change BEFORE DELETE OR UPDATE OF scopes, expires_at, revoked_at ON api_keys
        EXECUTE FUNCTION note_access_change();
      CREATE TRIGGER access_change BEFORE DELETE ON tokens EXECUTE FUNCTION note_access_change();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE audit_log, rate_windows, tokens, api_keys, users, accounts;
      DROP FUNCTION note_access_change;
      ALTER TABLE service_state DROP access_version;
    `);
  }
}
