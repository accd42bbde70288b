import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ListingNotes1798761810000 implements MigrationInterface {
  /**
   * Few listings have notes. As a subquery this would be planned with every look-up and costed for every row, which
   * sets off the JIT compiler; as a strict function it costs nothing for a listing with no object id.
   * A note never lends a listing what is marked above it.
   */
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE FUNCTION notes_on(part integer, object text, level smallint, listed_revision bigint, version integer)
      RETURNS jsonb LANGUAGE plpgsql STABLE STRICT COST 1 SET plan_cache_mode = force_generic_plan AS $$
      BEGIN
        RETURN (
          SELECT jsonb_build_object(
            'labels', array_agg(label ORDER BY key) FILTER (WHERE label IS NOT NULL),
            'events', array_agg(event ORDER BY key) FILTER (WHERE event IS NOT NULL),
            'seen_at', round(date_part('epoch', max(seen_at)) * 1000),
            'superseded', bool_or(revised AND revision > listed_revision))
          FROM listing_notes
          WHERE part_id = part AND key > object AND key < object || '!' AND tlp <= level
            AND from_version <= version AND (to_version IS NULL OR to_version > version));
      END $$`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION notes_on');
  }
}
