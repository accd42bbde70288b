import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Replicas1798763000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE replicas (
        id uuid PRIMARY KEY,
        knowledge_version integer NOT NULL,
        heard_at timestamptz NOT NULL
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE replicas');
  }
}
