import type { MigrationInterface, QueryRunner } from 'typeorm';
import { recordTableSql } from '../record-table-sql.js';

export class Rules1798762000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(recordTableSql('detection_rules', 'card json NOT NULL, text text NOT NULL'));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE detection_rules');
  }
}
