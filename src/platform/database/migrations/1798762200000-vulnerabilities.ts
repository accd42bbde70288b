import type { MigrationInterface, QueryRunner } from 'typeorm';
import { recordTableSql } from '../record-table-sql.js';

export class Vulnerabilities1798762200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(recordTableSql('cve_records', 'published date, body json NOT NULL'));
    await runner.query('CREATE INDEX cve_records_by_date ON cve_records (published, key) WHERE published IS NOT NULL');
    await runner.query(recordTableSql('epss_scores', 'score real NOT NULL, percentile real NOT NULL'));
    await runner.query(recordTableSql('product_names', 'vendor text NOT NULL'));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE cve_records, epss_scores, product_names');
  }
}
