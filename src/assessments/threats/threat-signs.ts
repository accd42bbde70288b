import type { Day } from '../../domain/index.js';
import {
  type Entity,
  INDICATOR_EVIDENCE_TYPES,
  indicatorIndexOf,
  type Inquiry,
  libraryOf,
} from '../../knowledge/index.js';
import type { EvidenceRef } from '../verdict.js';

/** A record that shows activity on a day. */
export interface Sign {
  readonly day: Day;
  readonly evidence: EvidenceRef;
}

/** What reports and indicator feeds show of a threat. */
export interface Signs {
  readonly latest: Sign | undefined;
  readonly recentReports: readonly Sign[];
  readonly recentIndicatorCount: number;
  /** A few of them. */
  readonly recentIndicators: readonly Sign[];
  readonly sources: readonly string[];
}

const RECENT_DAYS = { reports: 180, indicators: 60 };
/** Past this many, more reports change nothing. */
const MOST_REPORTS = 100;

export function signsOf(entity: Entity, from: Day, to: Day, inquiry: Inquiry): Signs {
  const reports: Sign[] = [];
  let latestReport: Sign | undefined;
  for (const { day, evidenceId } of libraryOf(inquiry).reportsOf(entity.id)) {
    if (day === undefined || day < from || reports.length === MOST_REPORTS) break;
    if (day > to) continue;
    const sign = { day, evidence: { id: evidenceId, type: 'report' } };
    latestReport ??= sign;
    if (day <= to - RECENT_DAYS.reports) break;
    reports.push(sign);
  }

  const activity = indicatorIndexOf(inquiry).activityOf(entity.id);
  const recentFrom = Math.max(from, to - RECENT_DAYS.indicators + 1);
  const listings = (activity?.samples ?? []).flatMap(({ day, evidenceId }) =>
    day !== undefined && day >= from && day <= to
      ? [{ day, evidence: { id: evidenceId, type: INDICATOR_EVIDENCE_TYPES.listing } }]
      : [],
  );
  const [latestListing] = listings;
  return {
    latest: (latestListing?.day ?? -Infinity) > (latestReport?.day ?? -Infinity) ? latestListing : latestReport,
    recentReports: reports,
    recentIndicatorCount: activity?.countBetween(recentFrom, to) ?? 0,
    recentIndicators: listings.filter(({ day }) => day >= recentFrom),
    sources: activity?.sources ?? [],
  };
}
