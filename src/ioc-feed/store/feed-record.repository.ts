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

export interface Records {
  /** A JSON array. Records stay encoded from their publication to the reply. */
  readonly json: string;
  readonly upserts: number;
  /** Where the first record that didn't fit is, if there is one. */
  readonly next: Position | undefined;
}

export interface Reading {
  /** Null selects indicators of unknown confidence too. */
  readonly bounds: Bounds | null;
  readonly from: Position | undefined;
  readonly limit: number;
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

interface Stretch {
  readonly json: string | null;
  readonly records: number;
  readonly upserts: number;
  readonly next: Position | null;
  /** It ended for its length, and not because the page is full. */
  readonly cut_short: boolean | null;
}

const REMOVAL_JSON = `format('{"id":%s,"operation":"remove","changed_at":"%sZ"}', to_json(id), (
  SELECT to_char(cutoff AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS') FROM feed_publications WHERE number = publication))`;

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
  snapshot(publication: number, reading: Reading): Promise<Records> {
    const { bounds } = reading;
    return this.scan(reading, {
      order: bounds ? ['confidence', 'id', 'publication'] : ['id', 'publication'],
      start: { confidence: bounds?.min, id: '', publication: 0 },
      within: bounds ? `confidence < ${upperBoundOf(bounds)}` : 'true',
      isUpsert: heldAt(publication, 'r'),
      isRemoval: 'false',
    });
  }

  /** What turns the snapshot of one publication into that of a later one: at most one record for an indicator. */
  changes(base: number, target: number, reading: Reading): Promise<Records> {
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

  private async scan({ from, limit }: Reading, scan: Scan): Promise<Records> {
    const sql = stretchSql(scan);
    const pieces: string[] = [];
    let [next, room, upserts]: [Position | undefined, number, number] = [from ?? scan.start, limit, 0];
    for (let isCutShort = true; isCutShort;) {
      const params: unknown[] = [room, ...scan.order.map((column) => next?.[column])];
      const [stretch] = (await queryAlongIndexes(this.database, sql, params)) as [Stretch];
      if (stretch.json) pieces.push(stretch.json);
      room -= stretch.records;
      upserts += stretch.upserts;
      next = stretch.next ?? undefined;
      isCutShort = stretch.cut_short === true;
    }
    return { json: `[${pieces.join(',')}]`, upserts, next };
  }
}

/** Takes how many records there is room for, and where to start. The row at which it stops starts the next stretch. */
function stretchSql({ order, within, isUpsert, isRemoval }: Scan): string {
  const columns = order.join(', ');
  return `
    WITH walked AS (
      SELECT * FROM feed_records
      WHERE (${columns}) >= (${order.map((_, index) => `$${index + 2}`).join(', ')}) AND ${within}
      ORDER BY ${columns} LIMIT ${ROWS_A_STATEMENT}
    ), judged AS (
      SELECT *, row_number() OVER (ROWS UNBOUNDED PRECEDING) = ${ROWS_A_STATEMENT} AS is_last,
             CASE WHEN ${isUpsert} THEN upsert_json WHEN ${isRemoval} THEN '' END AS json
      FROM walked r
    ), taken AS (
      SELECT *, is_last OR row_number() OVER (ROWS UNBOUNDED PRECEDING) > $1 AS is_next
      FROM judged WHERE json IS NOT NULL OR is_last LIMIT $1 + 1
    )
    SELECT string_agg(coalesce(nullif(json, ''), ${REMOVAL_JSON}), ',') FILTER (WHERE NOT is_next) AS json,
           count(*) FILTER (WHERE NOT is_next) AS records,
           count(*) FILTER (WHERE NOT is_next AND json <> '') AS upserts,
           json_agg(json_build_object(${order.map((column) => `'${column}', ${column}`).join(', ')}))
             FILTER (WHERE is_next) -> 0 AS next,
           bool_or(is_last) AS cut_short
    FROM taken`;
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
