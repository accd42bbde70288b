import type { MigrationInterface, QueryRunner } from 'typeorm';
import { recordTableSql } from '../record-table-sql.js';

export class Reports1798761750000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      recordTableSql('reports', 'card json NOT NULL, details text NOT NULL, text text NOT NULL, terms text NOT NULL'),
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE reports');
  }
}
