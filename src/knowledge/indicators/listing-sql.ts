import { visibleAt } from '../store/record-table.js';
import type { Label } from './labels.js';

export function milliseconds(column: string): string {
  return `round(date_part('epoch', ${column}) * 1000)`;
}

export interface JoinedNotes {
  readonly labels: Label[] | null;
  readonly events: string[] | null;
  readonly seen_at: number | null;
  readonly superseded: boolean | null;
}

/** The notes on the listing `l` at version `$1`. A note never lends a listing what is marked above it. */
export const NOTES = `
  CASE WHEN l.object_id IS NOT NULL THEN (
    SELECT jsonb_build_object(
      'labels', array_agg(n.label ORDER BY n.key) FILTER (WHERE n.label IS NOT NULL),
      'events', array_agg(n.event ORDER BY n.key) FILTER (WHERE n.event IS NOT NULL),
      'seen_at', ${milliseconds('max(n.seen_at)')},
      'superseded', bool_or(n.revised AND n.revision > l.revision))
    FROM listing_notes n
    WHERE n.part_id = l.part_id AND n.key > l.object_id AND n.key < l.object_id || '!' AND n.tlp <= l.tlp
      AND ${visibleAt('$1', 'n')}) END`;
