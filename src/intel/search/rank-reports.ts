import { compareText, type Day, toScore } from '../../domain/index.js';
import { ANY_DAY, type Report, type ReportShelf, seek } from '../../knowledge/index.js';
import type { SearchQuery } from './read-query.js';
import type { SourceFilter } from './source-filter.js';

export interface Hit {
  readonly report: Report;
  readonly score: number;
  /** A bit for each clause that it meets. */
  readonly met: number;
  readonly sameTitle: boolean;
}

export interface SearchScope {
  readonly today: Day;
  readonly firstDay: Day;
  readonly limit: number;
  readonly filter?: SourceFilter | undefined;
}

export interface Ranking {
  /** Best first; one more than the limit if there are more. */
  readonly hits: readonly Hit[];
  readonly outsideWindow: number;
}

/** What a clause is worth, by the prominence of its term: in passing, stated, repeated or tied by a source, in the title. */
const WORTH = Float64Array.of(0.45, 0.6, 0.8, 1);
/** A report must hold this share of the query, unless it has an entity that the query names. */
const MIN_COVERAGE = 0.45;
/** The shares of a score. Relevance multiplies the first three. */
const SHARE = { base: 0.6, tightTitle: 0.02, recency: 0.28, sameTitle: 0.1 };
/** At this age a report has half the recency of today's. */
const HALF_RECENCY_DAYS = 180;
/** Some feeds post each indicator as an item, titled with the value. It is a sighting, and nothing to read. */
const BARE_VALUE = /^(?:[^\s.]+\.\S+|[0-9a-f]{32,})$/i;
const BARE_VALUE_SHARE = 0.4;
export const MAX_COUNTED_OUTSIDE = 100;

/** Reports are scored a block at a time, so that the tallies stay in the processor's cache. */
const BLOCK = 2048;
const TITLE_BIT = 1 << 30;
const ROUNDING = 0.0001;
const relevance = new Float64Array(BLOCK);
const coverage = new Float64Array(BLOCK);
const met = new Int32Array(BLOCK);
const candidates = new Uint16Array(BLOCK);

export function rankReports(query: SearchQuery, shelf: ReportShelf, scope: SearchScope): Ranking {
  const ranker = new Ranker(query, shelf, scope);
  const { windowDays, datedCount, reports } = shelf;
  let windowEnd = 0;
  for (let high = datedCount; windowEnd < high;) {
    const middle = (windowEnd + high) >>> 1;
    if ((windowDays[middle] ?? 0) >= scope.firstDay) windowEnd = middle + 1;
    else high = middle;
  }
  for (let from = 0; from < windowEnd; from += BLOCK) {
    ranker.score(from, Math.min(from + BLOCK, windowEnd), ranker.relevanceToBeat(windowDays[from] ?? 0));
  }
  for (let from = windowEnd; from < datedCount && ranker.outsideWindow < MAX_COUNTED_OUTSIDE; from += BLOCK) {
    ranker.score(from, Math.min(from + BLOCK, datedCount), 0);
  }
  for (let from = datedCount; from < reports.length; from += BLOCK)
    ranker.score(from, Math.min(from + BLOCK, reports.length), 0);
  return { hits: ranker.hits, outsideWindow: Math.min(ranker.outsideWindow, MAX_COUNTED_OUTSIDE) };
}

class Ranker {
  readonly hits: Hit[] = [];
  outsideWindow = 0;
  private scoreToBeat = 0;
  /** The last clause that a report may be the first to meet, and still be a result. */
  private readonly lastOpener: number;

  constructor(
    private readonly query: SearchQuery,
    private readonly shelf: ReportShelf,
    private readonly scope: SearchScope,
  ) {
    let remaining = 1;
    this.lastOpener = query.clauses
      .map(({ weight, sufficient }) => (remaining -= weight) + weight >= MIN_COVERAGE || sufficient)
      .lastIndexOf(true);
  }

  /** The relevance below which no report as old as this can displace a hit. */
  relevanceToBeat(day: Day): number {
    return this.scoreToBeat / (SHARE.base + SHARE.tightTitle + SHARE.recency * this.recency(day));
  }

  score(from: number, to: number, toBeat: number): void {
    const { clauses, sameTitle } = this.query;
    let count = 0;
    for (let at = seek(sameTitle, from, 0); at < sameTitle.length && (sameTitle[at] ?? 0) >>> 2 < to; at++) {
      const slot = ((sameTitle[at] ?? 0) >>> 2) - from;
      met[slot] = TITLE_BIT;
      candidates[count++] = slot;
    }
    let remaining = 1;
    for (const [position, { weight, sufficient, alternatives }] of clauses.entries()) {
      const opens = position <= this.lastOpener && remaining >= toBeat;
      if (!opens && count === 0) return;
      for (const { postings, fit } of alternatives) {
        // A report that meets no earlier clause must make this much of this one to stand a chance.
        const least = opens ? (toBeat - (remaining - weight)) / (weight * fit) : Infinity;
        count = tally(postings, from, to, count, 1 << position, weight * fit, sufficient ? 1 : weight, least);
      }
      remaining -= weight;
    }
    for (let at = 0; at < count; at++) {
      const slot = candidates[at] ?? 0;
      const sameTitled = ((met[slot] ?? 0) & TITLE_BIT) !== 0;
      if (sameTitled || ((relevance[slot] ?? 0) >= toBeat && (coverage[slot] ?? 0) >= MIN_COVERAGE)) {
        this.consider(from + slot, sameTitled ? 1 : (relevance[slot] ?? 0), met[slot] ?? 0);
      }
      relevance[slot] = coverage[slot] = met[slot] = 0;
    }
  }

  private recency(day: Day): number {
    return HALF_RECENCY_DAYS / (HALF_RECENCY_DAYS + Math.max(0, this.scope.today - day));
  }

  private consider(position: number, relevant: number, clausesMet: number): void {
    const { scope, shelf, hits } = this;
    if (scope.filter && !scope.filter.admits(position)) return;
    const day = shelf.windowDays[position] ?? ANY_DAY;
    if (day < scope.firstDay) {
      this.outsideWindow++;
      return;
    }
    const sameTitle = (clausesMet & TITLE_BIT) !== 0;
    const tightness = Math.min(1, this.query.length / (shelf.titleLengths[position] || 1));
    const recency = position < shelf.datedCount ? this.recency(day) : 0;
    const raw = relevant * (SHARE.base + SHARE.tightTitle * tightness + SHARE.recency * recency);
    if (!sameTitle && raw < this.scoreToBeat) return;
    const report = shelf.reports[position] as Report;
    // A report of that very title ranks above every other, however old it is.
    const score = sameTitle
      ? 1 - SHARE.sameTitle + SHARE.sameTitle * raw
      : raw * (BARE_VALUE.test(report.title) ? BARE_VALUE_SHARE : 1);
    if (score < this.scoreToBeat) return;
    const hit = { report, score: toScore(score), met: clausesMet, sameTitle };
    let place = hits.length;
    while (place > 0 && ranksAbove(hit, hits[place - 1] as Hit)) place--;
    hits.splice(place, 0, hit);
    if (hits.length > scope.limit + 1) hits.pop();
    if (hits.length > scope.limit) this.scoreToBeat = (hits.at(-1)?.score ?? 0) - ROUNDING;
  }
}

function ranksAbove(a: Hit, b: Hit): boolean {
  return (b.score - a.score || compareText(a.report.copy.uuid, b.report.copy.uuid)) < 0;
}

/** Adds one list's reports within a block to the tallies, and returns the new number of candidates. */
function tally(
  postings: Uint32Array,
  from: number,
  to: number,
  candidateCount: number,
  bit: number,
  gain: number,
  covers: number,
  leastWorth: number,
): number {
  let count = candidateCount;
  for (let at = seek(postings, from, 0); at < postings.length; at++) {
    const posting = postings[at] ?? 0;
    const slot = (posting >>> 2) - from;
    if (slot + from >= to) break;
    const before = met[slot] ?? 0;
    const worth = WORTH[posting & 3] ?? 0;
    if (before === 0) {
      if (worth < leastWorth) continue;
      candidates[count++] = slot;
    } else if (before & bit) continue;
    met[slot] = before | bit;
    relevance[slot] = (relevance[slot] ?? 0) + gain * worth;
    coverage[slot] = (coverage[slot] ?? 0) + covers;
  }
  return count;
}
