import { Injectable } from '@nestjs/common';
import { addTo, compareText, type ObservableType, tlpLevel } from '../../domain/index.js';
import { Database } from '../../platform/index.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import { visibleAt } from '../store/record-table.js';
import type { Label } from './labels.js';
import { type Listing, typeOfIndicatorId } from './listing.js';
import { type JoinedNotes, milliseconds, NOTES } from './listing-sql.js';
import type { ListingDetails, Standing } from './records.js';

interface StoredListing {
  readonly part_id: number;
  readonly tlp: number;
  readonly key: string;
  readonly indicator_id: string;
  readonly value: string | null;
  readonly standing: Standing | null;
  readonly confidence: number | null;
  readonly seen_at: number | null;
  readonly listed_at: number | null;
  readonly valid_until: number | null;
  readonly notes: JoinedNotes | null;
  readonly labels?: Label[] | null;
  readonly event?: string | null;
  readonly reference?: string | null;
  readonly details?: ListingDetails | null;
}

const FOR_JUDGING = `
  l.part_id, l.tlp, l.key, l.indicator_id, l.value, l.standing, l.confidence, ${milliseconds('l.seen_at')} AS seen_at,
  ${milliseconds('l.listed_at')} AS listed_at, ${milliseconds('l.valid_until')} AS valid_until, ${NOTES} AS notes`;
const WHOLE = `${FOR_JUDGING}, to_json(l.labels) AS labels, l.event, l.reference, l.details`;
const VISIBLE = visibleAt('$1', 'l');
const NEWEST_FIRST = 'coalesce(l.seen_at, l.listed_at) DESC NULLS LAST, l.indicator_id, l.key';

/** Listings in some parts that have one of some labels, or belong to one of some events. */
export interface ListingSelection {
  readonly partIds: readonly number[];
  readonly labels: readonly Label[];
  readonly events: readonly string[];
  /** Listings that cite this come first. */
  readonly reference?: string | undefined;
}

const IDS_COUNTED_AT_ONCE = 20_000;
const NONE: readonly never[] = [];

@Injectable()
export class ListingRepository {
  constructor(private readonly database: Database) {}

  async byIndicator(knowledge: Knowledge, ids: readonly string[]): Promise<Map<string, Listing[]>> {
    const rows = await this.database.query<StoredListing>(
      `SELECT ${WHOLE} FROM listings l WHERE l.indicator_id = ANY($2) AND ${VISIBLE}`,
      [knowledge.version, ids],
    );
    return grouped(rows, knowledge, (row) => row.indicator_id);
  }

  /** For each locator, or host alone, the newest listings of URLs there. */
  async byLocator(knowledge: Knowledge, locators: readonly string[], limit: number): Promise<Map<string, Listing[]>> {
    const rows = await this.database.query<StoredListing & { sought: string }>(
      `SELECT sought, ${WHOLE} FROM newest_urls_at($2, $1, $3), LATERAL (SELECT (listing).*) l`,
      [knowledge.version, locators, limit],
    );
    return grouped(rows, knowledge, (row) => row.sought);
  }

  /** The newest of a selection. It reads the parts whole, so remember the answer. */
  async newest(knowledge: Knowledge, selection: ListingSelection, limit: number): Promise<Listing[]> {
    const rows = await this.database.query<StoredListing>(
      `SELECT ${WHOLE} FROM (
         SELECT * FROM listings l
         WHERE l.part_id = ANY($2) AND ${VISIBLE} AND (l.standing IS NULL OR l.standing = 'withdrawn')
           AND (l.labels && $3 OR l.event = ANY($4) OR (l.part_id, l.object_id) IN (
             SELECT n.part_id, split_part(n.key, ' ', 1) FROM listing_notes n
             WHERE n.part_id = ANY($2) AND (n.label = ANY($3) OR n.event = ANY($4)) AND ${visibleAt('$1', 'n')}))
         ORDER BY (l.reference = $5) IS TRUE DESC, ${NEWEST_FIRST} LIMIT ${limit}) l`,
      [knowledge.version, selection.partIds, selection.labels, selection.events, selection.reference],
    );
    return rows.flatMap((row) => listingOf(row, knowledge) ?? []).sort(byRecency);
  }

  /**
   * Every value that a source with `in_feed` lists, in id order, each with all its listings from those sources.
   * They lack their labels, events, reference and details.
   */
  async *inFeed(knowledge: Knowledge, pageSize = 4000): AsyncGenerator<Listing[][]> {
    const partIds = [...knowledge.parts.values()].filter((part) => part.source.inFeed).map((part) => part.id);
    if (partIds.length === 0) return;
    for await (const [after, last] of this.idRanges(pageSize)) {
      // The part is tested as an expression, so that the planner walks the index of ids whatever its statistics.
      const rows = await this.database.query<StoredListing>(
        `SELECT ${FOR_JUDGING} FROM listings l
         WHERE l.indicator_id > $2 AND l.indicator_id <= $3 AND l.part_id + 0 = ANY($4::integer[]) AND ${VISIBLE}
         ORDER BY l.indicator_id`,
        [knowledge.version, after, last, partIds],
      );
      if (rows.length > 0) yield [...grouped(rows, knowledge, (row) => row.indicator_id).values()];
    }
  }

  /** How many different values are held, by type. */
  async countByType(knowledge: Knowledge): Promise<Partial<Record<ObservableType, number>>> {
    const lenient = [...knowledge.parts.values()]
      .filter((part) => tlpLevel(part.source.maxTlp) > 0)
      .map(({ id }) => id);
    const counts: Partial<Record<ObservableType, number>> = {};
    for await (const [after, last] of this.idRanges(IDS_COUNTED_AT_ONCE)) {
      const rows = await this.database.query<{ type: ObservableType; count: number }>(
        `SELECT split_part(indicator_id, '-', 1) AS type, count(*) FROM (
           SELECT DISTINCT l.indicator_id FROM listings l
           WHERE l.indicator_id > $2 AND l.indicator_id <= $3 AND ${VISIBLE} AND (l.tlp = 0 OR l.part_id = ANY($4))
             AND l.standing IS DISTINCT FROM 'withdrawn') held
         GROUP BY 1`,
        [knowledge.version, after, last, lenient],
      );
      for (const { type, count } of rows) counts[type] = (counts[type] ?? 0) + count;
    }
    return counts;
  }

  /** Ranges of about so many rows that never split one value's listings, so that no statement runs for long. */
  private async *idRanges(size: number): AsyncGenerator<[after: string, last: string]> {
    const pastEveryId = '~';
    for (let after = ''; after !== pastEveryId;) {
      const [row] = await this.database.query<{ indicator_id: string }>(
        `SELECT indicator_id FROM listings WHERE indicator_id > $1 ORDER BY indicator_id OFFSET ${size - 1} LIMIT 1`,
        [after],
      );
      const last = row?.indicator_id ?? pastEveryId;
      yield [after, last];
      after = last;
    }
  }
}

function grouped<Row extends StoredListing>(
  rows: readonly Row[],
  knowledge: Knowledge,
  keyOf: (row: Row) => string,
): Map<string, Listing[]> {
  const groups = new Map<string, Listing[]>();
  for (const row of rows) {
    const listing = listingOf(row, knowledge);
    if (listing) addTo(groups, keyOf(row), listing);
  }
  for (const group of groups.values()) group.sort(byRecency);
  return groups;
}

/** Newest first, in an order that no import's timing affects. */
function byRecency(a: Listing, b: Listing): number {
  return (
    b.freshAt - a.freshAt ||
    compareText(a.indicator.id, b.indicator.id) ||
    compareText(a.part.source.name, b.part.source.name) ||
    compareText(a.part.name, b.part.name) ||
    compareText(a.key, b.key)
  );
}

function listingOf(row: StoredListing, knowledge: Knowledge): Listing | undefined {
  const part = knowledge.partOf(row);
  if (!part) return undefined;
  const { indicator_id: id, notes } = row;
  const type = typeOfIndicatorId(id);
  const seenAt = notes?.seen_at
    ? Math.max(notes.seen_at, row.seen_at ?? 0, row.listed_at ?? 0)
    : (row.seen_at ?? undefined);
  const datedAt = seenAt ?? row.listed_at ?? undefined;
  return {
    indicator: { id, type, name: row.value ?? id.slice(type.length + '--'.length) },
    part,
    key: row.key,
    restricted: row.tlp > 0,
    standing: notes?.superseded ? 'withdrawn' : (row.standing ?? undefined),
    confidence: row.confidence ?? part.source.confidence ?? undefined,
    seenAt: notes?.seen_at ?? seenAt,
    freshAt: datedAt ?? (part.datedAt === undefined ? 0 : Date.parse(part.datedAt)),
    undated: datedAt === undefined,
    validUntil: row.valid_until ?? undefined,
    labels: notes?.labels ? [...notes.labels, ...(row.labels ?? NONE)] : (row.labels ?? NONE),
    events: notes?.events ?? (row.event ? [row.event] : NONE),
    reference: row.reference ?? undefined,
    details: row.details ?? {},
  };
}
