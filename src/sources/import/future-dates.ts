import { DAY_MS } from '../../domain/index.js';
import {
  GRAPH_RECORDS,
  type GraphRow,
  LISTING_NOTES,
  LISTINGS,
  type ReportRow,
  REPORTS,
  type SourceRecord,
} from '../../knowledge/index.js';
import type { Clock } from '../../platform/index.js';
import type { ParsedPart, ParsedRow } from '../formats/format.js';

/** Publishers' clocks and embargoes run a little ahead. A date beyond that is a typing error. */
const DAYS_OF_GRACE = 30;
const GRAPH_TIMES = ['date', 'firstSeen', 'lastSeen'] as const;

interface Dated {
  readonly indicator_id?: string;
  readonly value?: string;
  readonly standing?: string;
  readonly seen_at?: string;
  readonly listed_at?: string;
}

/** A mistyped year would keep an indicator fresh, and make every later revision of a record look older, for ever. */
export class FutureDates {
  private readonly nowMs: number;
  private readonly limitMs: number;
  private readonly limit: string;

  constructor(clock: Clock) {
    this.nowMs = clock.now().getTime();
    // The evaluation clock may be set back to replay history.
    this.limitMs = Math.max(this.nowMs, clock.realMs()) + DAYS_OF_GRACE * DAY_MS;
    this.limit = new Date(this.limitMs).toISOString();
  }

  has(time: string | undefined): boolean {
    return time !== undefined && time > this.limit;
  }

  offPart(part: ParsedPart): ParsedPart {
    return {
      ...part,
      datedAt: this.has(part.datedAt) ? undefined : part.datedAt,
      exportedAt: this.has(part.exportedAt) ? undefined : part.exportedAt,
      edition: (part.edition ?? 0) > this.limitMs ? undefined : part.edition,
      revision: (part.revision ?? 0) > this.limitMs ? undefined : part.revision,
    };
  }

  /** A threat with no other date is left out. What says that a value is no threat is kept. */
  offRecord(written: SourceRecord): ParsedRow {
    const record = (written.revision ?? 0) > this.limitMs ? { ...written, revision: this.nowMs } : written;
    if (record.table === REPORTS) return this.offReport(record as SourceRecord<ReportRow>);
    if (record.table === GRAPH_RECORDS) return this.offGraphRecord(record as SourceRecord<GraphRow>);
    if (record.table !== LISTINGS && record.table !== LISTING_NOTES) return record;
    const row: Dated = record.row;
    if (!this.has(row.seen_at) && !this.has(row.listed_at)) return record;

    const [seen_at, listed_at] = [row.seen_at, row.listed_at].map((time) => (this.has(time) ? undefined : time));
    const isThreat = record.table === LISTINGS && (row.standing ?? 'weak') === 'weak';
    if (!isThreat || seen_at || listed_at) return { ...record, row: { ...row, seen_at, listed_at } };
    const example = `${row.value ?? row.indicator_id} on ${(row.seen_at ?? row.listed_at)?.slice(0, 10)}`;
    return { skipped: 'dated in the future', malformed: true, example };
  }

  private offReport(record: SourceRecord<ReportRow>): SourceRecord {
    const { row } = record;
    if ((row.card.publishedAt ?? 0) <= this.limitMs) return record;
    return { ...record, row: { ...row, card: { ...row.card, publishedAt: undefined } } };
  }

  private offGraphRecord(record: SourceRecord<GraphRow>): SourceRecord {
    const { kind, body } = record.row;
    const times: Partial<Record<(typeof GRAPH_TIMES)[number], string>> = body;
    const ahead = GRAPH_TIMES.filter((name) => this.has(times[name])).map((name) => [name, undefined] as const);
    return ahead.length === 0 ? record : { ...record, row: { kind, body: { ...body, ...Object.fromEntries(ahead) } } };
  }
}
