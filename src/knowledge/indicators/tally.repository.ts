import { DAY_MS, type Day, type ObservableType } from '../../domain/index.js';
import type { Queryable } from '../../platform/index.js';
import { visibleAt } from '../store/record-table.js';
import type { Part } from '../store/source.js';
import type { Label } from './labels.js';
import { type JoinedNotes, milliseconds, NOTES } from './listing-sql.js';
import { LISTINGS } from './records.js';

/** The listings of one part that agree in labels, events, type and day. */
export interface Tally {
  readonly part_id: number;
  readonly tlp: number;
  readonly labels: readonly Label[];
  readonly events: readonly string[];
  readonly type: ObservableType;
  /** Undefined for listings with no date of their own. */
  readonly day: Day | undefined;
  /** Withdrawn listings are found through a tally, but not counted in it. */
  readonly count: number;
  readonly sample: { readonly indicatorId: string; readonly key: string };
}

interface TallyRow extends Pick<Tally, 'part_id' | 'tlp' | 'type' | 'count'> {
  readonly labels: Label[] | null;
  readonly event: string | null;
  readonly notes: JoinedNotes | null;
  readonly day: Day | null;
  readonly sample: string;
}

const ROWS_A_STATEMENT = 15_000;

export class TallyRepository {
  constructor(private readonly database: Queryable) {}

  /** In statements short enough not to hold up the embedded database, which runs one at a time. */
  async *tallies(version: number, parts: readonly Part[]): AsyncGenerator<Tally[]> {
    for (const { partIds, rows } of batchesOf(parts)) {
      for (let after: string | undefined = ''; after !== undefined;) {
        const last: string | undefined =
          rows > ROWS_A_STATEMENT ? await this.lastKeyOfPage(version, partIds, after) : undefined;
        yield await this.between(version, partIds, after, last);
        after = last;
      }
    }
  }

  private async lastKeyOfPage(
    version: number,
    [partId]: readonly number[],
    after: string,
  ): Promise<string | undefined> {
    const [row] = await this.database.query<{ key: string }>(
      `SELECT key FROM listings WHERE part_id = $2 AND key > $3 AND ${visibleAt('$1')}
       ORDER BY key OFFSET ${ROWS_A_STATEMENT} LIMIT 1`,
      [version, partId, after],
    );
    return row?.key;
  }

  private async between(
    version: number,
    partIds: readonly number[],
    after: string,
    last: string | undefined,
  ): Promise<Tally[]> {
    const rows = await this.database.query<TallyRow>(
      `SELECT part_id, tlp, to_json(labels) AS labels, event, ${NOTES} AS notes, split_part(indicator_id, '-', 1) AS type,
              floor(${milliseconds('coalesce(seen_at, listed_at)')} / ${DAY_MS}) AS day,
              count(*) FILTER (WHERE standing IS NULL) AS count, min(indicator_id || ' ' || key) AS sample
       FROM listings l
       WHERE part_id = ANY($2) AND key > $3 AND (key <= $4 OR $4 IS NULL) AND ${visibleAt('$1')}
         AND (standing IS NULL OR standing = 'withdrawn')
         AND (labels IS NOT NULL OR event IS NOT NULL OR object_id IS NOT NULL)
       GROUP BY part_id, tlp, l.labels, event, notes, type, day`,
      [version, partIds, after, last],
    );
    return rows.map(({ part_id, tlp, type, count, labels, event, notes, day, sample }) => ({
      part_id,
      tlp,
      type,
      labels: [...(notes?.labels ?? []), ...(labels ?? [])],
      events: notes?.events ?? (event === null ? [] : [event]),
      day: notes?.seen_at ? Math.max(Math.floor(notes.seen_at / DAY_MS), day ?? 0) : (day ?? undefined),
      count: notes?.superseded ? 0 : count,
      sample: { indicatorId: sample.slice(0, sample.indexOf(' ')), key: sample.slice(sample.indexOf(' ') + 1) },
    }));
  }
}

/** Small parts together, and each large one alone. */
function batchesOf(parts: readonly Part[]): { partIds: number[]; rows: number }[] {
  const batches: { partIds: number[]; rows: number }[] = [];
  for (const { id, counts } of parts) {
    const rows = counts[LISTINGS.name] ?? 0;
    const open = batches.at(-1);
    if (open && open.rows + rows <= ROWS_A_STATEMENT) {
      open.partIds.push(id);
      open.rows += rows;
    } else batches.push({ partIds: [id], rows });
  }
  return batches;
}
