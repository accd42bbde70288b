import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/index.js';
import { queryAlongIndexes } from './along-indexes.js';

/** Confidences from `min` up to but not including `max`; null includes 100. */
export interface Bounds {
  readonly min: number;
  readonly max: number | null;
}

/** The place of a row in each of the orders in which rows are read. */
export interface Position {
  readonly id: string;
  readonly publication: number;
  readonly confidence?: number;
}

export interface Entry extends Position {
  /** The upsert as JSON; null for a removal. */
  readonly json: string | null;
}

export interface Reading {
  /** Null selects indicators of unknown confidence too. */
  readonly bounds: Bounds | null;
  readonly after: Position | undefined;
  readonly count: number;
}

interface Scan {
  /** The columns of an index, which is walked in order. */
  readonly order: readonly (keyof Position)[];
  readonly start: Position;
  /** Where the walk ends. */
  readonly within: string;
  /** Conditions on the row `r`. */
  readonly isUpsert: string;
  readonly isRemoval: string;
}

/** However few rows qualify, no statement looks at more than this: on the embedded database all others wait for it. */
const ROWS_A_STATEMENT = 4000;

/**
 * Reads publications. A row holds an indicator from its `publication` until it is `superseded_in` a later one.
 * A removal is a row without an upsert, superseded in its own publication so that no snapshot sees it.
 */
@Injectable()
export class FeedRecordRepository {
  constructor(private readonly database: Database) {}

  /** The indicators of a publication: by id, or with bounds by confidence, so that narrow bounds cost no more. */
  snapshot(publication: number, reading: Reading): Promise<Entry[]> {
    const { bounds } = reading;
    return this.scan(reading, {
      order: bounds ? ['confidence', 'id', 'publication'] : ['id', 'publication'],
      start: { confidence: bounds?.min, id: '', publication: 0 },
      within: bounds ? `confidence < ${upperBoundOf(bounds)}` : 'true',
      isUpsert: heldAt(publication, 'r'),
      isRemoval: 'false',
    });
  }

  /** What turns the snapshot of one publication into that of a later one: at most one entry for an indicator. */
  changes(base: number, target: number, reading: Reading): Promise<Entry[]> {
    const { bounds } = reading;
    const departs = bounds
      ? `${isBetween('r.previous_confidence', bounds)} AND (${selectedBy(bounds, 'r')}) IS NOT TRUE`
      : 'r.upsert_json IS NULL';
    return this.scan(reading, {
      order: ['publication', 'id'],
      start: { publication: base + 1, id: '' },
      within: `publication <= ${target}`,
      isUpsert: `${heldAt(target, 'r')} AND ${selectedBy(bounds, 'r')}`,
      // The consumer holds the indicator, and it leaves here for the last time.
      isRemoval: `${departs} AND (
        SELECT bool_or(${heldAt(base, 'other')}) AND NOT bool_or(other.publication BETWEEN r.publication AND ${target})
        FROM feed_records other WHERE other.id = r.id AND ${selectedBy(bounds, 'other')})`,
    });
  }

  private async scan({ after, count }: Reading, scan: Scan): Promise<Entry[]> {
    const order = scan.order.join(', ');
    // The last row of a stretch comes back even if it is no entry, to say where the next stretch starts.
    const sql = `
      SELECT ${order}, CASE WHEN operation = 'upsert' THEN upsert_json END AS json,
             CASE WHEN step = ${ROWS_A_STATEMENT} THEN operation IS NOT NULL END AS ends_on_entry
      FROM (
        SELECT *, row_number() OVER (ROWS UNBOUNDED PRECEDING) AS step,
               CASE WHEN ${scan.isUpsert} THEN 'upsert' WHEN ${scan.isRemoval} THEN 'remove' END AS operation
        FROM (
          SELECT * FROM feed_records
          WHERE (${order}) > (${scan.order.map((_, index) => `$${index + 2}`).join(', ')}) AND ${scan.within}
          ORDER BY ${order} LIMIT ${ROWS_A_STATEMENT}) r) judged
      WHERE operation IS NOT NULL OR step = ${ROWS_A_STATEMENT} LIMIT $1`;

    const entries: Entry[] = [];
    for (let position = after ?? scan.start; entries.length < count;) {
      const rows = await queryAlongIndexes<Entry & { ends_on_entry: boolean | null }>(this.database, sql, [
        count - entries.length,
        ...scan.order.map((column) => position[column]),
      ]);
      entries.push(...rows);
      const last = rows.at(-1);
      if (!last || last.ends_on_entry === null) break;
      if (!last.ends_on_entry) entries.pop();
      position = last;
    }
    return entries;
  }
}

function heldAt(publication: number, row: string): string {
  return `${row}.publication <= ${publication} AND (${row}.superseded_in IS NULL OR ${row}.superseded_in > ${publication})`;
}

function selectedBy(bounds: Bounds | null, row: string): string {
  return bounds ? isBetween(`${row}.confidence`, bounds) : `${row}.upsert_json IS NOT NULL`;
}

function isBetween(column: string, bounds: Bounds): string {
  return `${column} >= '${bounds.min}' AND ${column} < ${upperBoundOf(bounds)}`;
}

function upperBoundOf({ max }: Bounds): string {
  return `'${max ?? Infinity}'`;
}
