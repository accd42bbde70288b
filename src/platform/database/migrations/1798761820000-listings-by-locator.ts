import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ListingsByLocator1798761820000 implements MigrationInterface {
  /**
   * The planner takes a range with unknown bounds for thousands of rows, and would compile each batch of look-ups for
   * a hundred times longer than it runs. A function can turn that off without a setting of the session.
   */
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE FUNCTION newest_urls_at(locators text[], version integer, most integer)
      RETURNS TABLE (sought text, listing listings) LANGUAGE sql STABLE ROWS 10 SET jit = off AS $$
        SELECT sought, l FROM unnest(locators) AS sought, LATERAL (
          SELECT l FROM listings l
          WHERE locator >= sought AND locator < sought || '!' AND standing IS NULL
            AND from_version <= version AND (to_version IS NULL OR to_version > version)
          ORDER BY coalesce(seen_at, listed_at) DESC NULLS LAST, indicator_id, key LIMIT most) newest
      $$`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION newest_urls_at');
  }
}
