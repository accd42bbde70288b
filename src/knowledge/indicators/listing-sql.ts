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

/** The `JoinedNotes` of the listing `l` at version `$1`. */
export const NOTES = 'notes_on(l.part_id, l.object_id, l.tlp, l.revision, $1)';
