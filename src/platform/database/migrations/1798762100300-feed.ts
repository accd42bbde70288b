import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Feed1798762100300 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE feed_publications (
        number integer PRIMARY KEY,
        cutoff timestamptz NOT NULL,
        published_at timestamptz NOT NULL,
        knowledge_version integer NOT NULL,
        indicators integer NOT NULL,
        added integer NOT NULL,
        changed integer NOT NULL,
        removed integer NOT NULL
      );

      CREATE TABLE feed_records (
        publication integer NOT NULL,
        superseded_in integer,
        confidence double precision,
        id text COLLATE "C" NOT NULL,
        upsert_json text,
        PRIMARY KEY (id, publication)
      );
      CREATE INDEX feed_records_by_publication ON feed_records (publication, id);
      CREATE INDEX feed_records_by_confidence ON feed_records (confidence, id, publication) WHERE confidence IS NOT NULL;
      CREATE INDEX feed_records_superseded ON feed_records (superseded_in) WHERE superseded_in IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE feed_records, feed_publications');
  }
}
