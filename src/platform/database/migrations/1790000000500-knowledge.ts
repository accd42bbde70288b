import type { MigrationInterface, QueryRunner } from 'typeorm';
import { recordTableSql } from '../record-table-sql.js';

export class Knowledge1790000000500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE service_state
        ADD COLUMN knowledge_version integer NOT NULL DEFAULT 0,
        ADD COLUMN knowledge_unfinished boolean NOT NULL DEFAULT false,
        ADD COLUMN last_part_id integer NOT NULL DEFAULT 0,
        ADD COLUMN imports integer NOT NULL DEFAULT 0;

      CREATE TABLE knowledge_versions (
        version integer PRIMARY KEY,
        created_at timestamptz NOT NULL DEFAULT now(),
        table_versions json NOT NULL,
        sources json NOT NULL
      );
      INSERT INTO knowledge_versions (version, table_versions, sources) VALUES (0, '{}', '[]');

      CREATE TABLE source_imports (
        source text COLLATE "C" PRIMARY KEY,
        imported_at timestamptz NOT NULL
      );

      CREATE TABLE parts (
        id integer NOT NULL,
        from_version integer NOT NULL,
        to_version integer,
        body json NOT NULL,
        PRIMARY KEY (id, from_version)
      );

      CREATE TABLE served_ids (
        id text COLLATE "C" PRIMARY KEY,
        entries text[] NOT NULL
      );

      ${recordTableSql('graph_records', 'kind text NOT NULL, body json NOT NULL')}`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE graph_records, served_ids, parts, source_imports, knowledge_versions;
      ALTER TABLE service_state
        DROP COLUMN knowledge_version, DROP COLUMN knowledge_unfinished, DROP COLUMN last_part_id, DROP COLUMN imports`);
  }
}
