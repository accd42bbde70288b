import type { MigrationInterface, QueryRunner } from 'typeorm';
import { recordTableSql } from '../record-table-sql.js';

export class Indicators1798761800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ${recordTableSql(
        'listings',
        `indicator_id text COLLATE "C" NOT NULL,
         value text,
         locator text COLLATE "C",
         standing text,
         confidence real,
         seen_at timestamptz,
         listed_at timestamptz,
         valid_until timestamptz,
         labels text[],
         event text COLLATE "C",
         object_id text COLLATE "C",
         reference text,
         details json`,
      )}
      CREATE INDEX listings_by_indicator ON listings (indicator_id);
      CREATE INDEX listings_by_locator ON listings (locator) WHERE locator IS NOT NULL;

      ${recordTableSql('listing_notes', 'label text, event text COLLATE "C", seen_at timestamptz, revised boolean')}
      ${recordTableSql('indicator_events', 'body json NOT NULL')}
      ${recordTableSql('warning_entries', 'entry text NOT NULL')}

      CREATE TABLE allowlist (
        value text COLLATE "C" NOT NULL,
        from_version integer NOT NULL,
        to_version integer,
        reason text NOT NULL,
        expires_at timestamptz,
        created_at timestamptz NOT NULL
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE allowlist, warning_entries, indicator_events, listing_notes, listings');
  }
}
