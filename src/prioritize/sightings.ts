import { counted, dateOf, type Day, saturate } from '../domain/index.js';
import { type Activity, INDICATOR_EVIDENCE_TYPES, type Report } from '../knowledge/index.js';
import type { SupportingEvidence } from './prioritize.dto.js';
import { type Change, startOf } from './signal.js';
import { ACTIVITY } from './weights.js';

/** Both days included. */
export interface Window {
  readonly start: Day;
  readonly end: Day;
}

export function isWithin(day: Day | undefined, { start, end }: Window): boolean {
  return day !== undefined && day >= start && day <= end;
}

export const REPORTS_PER_CANDIDATE = 3;
/** The source each of whose events is a day of unrelated posts. */
export const DAILY_DIGESTS = 'tweetfeed';

/** The reports and indicators that show something to be active within a window. */
export class Sightings {
  readonly reports: readonly Report[];
  readonly indicators: number;
  /** In indicators. */
  readonly volume: number;
  readonly lastDay: Day | undefined;
  private cited?: readonly SupportingEvidence[];

  /** `allReports` are newest first. */
  constructor(
    private readonly allReports: readonly Report[],
    private readonly activity: Activity | undefined,
    private readonly window: Window,
  ) {
    this.reports = allReports.filter(({ day }) => isWithin(day, window));
    this.indicators = activity?.countBetween(window.start, window.end) ?? 0;
    this.volume = this.indicators + ACTIVITY.report * this.reports.length;
    const lastListed = activity?.days.find(({ day }) => day <= window.end)?.day;
    this.lastDay = this.volume > 0 ? Math.max(this.reports[0]?.day ?? 0, lastListed ?? 0) : undefined;
  }

  get firstDay(): Day | undefined {
    const days = [this.allReports.findLast(({ day }) => day !== undefined)?.day, this.activity?.firstDay];
    const known = days.filter((day) => day !== undefined);
    return known.length > 0 ? Math.min(...known) : undefined;
  }

  /** Rises with the volume and with the number of sources that agree. */
  get confidence(): number {
    const sources = new Set([
      ...this.reports.map(({ part }) => part.source.name),
      ...this.samples.map(({ source }) => source),
    ]);
    return 0.3 + 0.35 * saturate(this.volume, ACTIVITY.activeFrom) + 0.35 * saturate(sources.size, 1);
  }

  /** `2 reports and 40 indicators since 2026-07-23` */
  get summary(): string {
    const parts = [
      this.reports.length > 0 && counted(this.reports.length, 'report'),
      this.indicators > 0 && counted(this.indicators, 'indicator'),
    ];
    return `${parts.filter(Boolean).join(' and ')} since ${dateOf(this.window.start)}`;
  }

  get evidence(): readonly SupportingEvidence[] {
    return (this.cited ??= [
      ...this.reports.slice(0, REPORTS_PER_CANDIDATE).map(reportEvidence),
      ...this.samples.slice(0, 2).map(({ evidenceId, day, source }) => ({
        evidence_id: evidenceId,
        evidence_type: INDICATOR_EVIDENCE_TYPES.listing,
        published_at: day === undefined ? '' : startOf(day),
        source,
      })),
    ]);
  }

  changesAfter(after: Day): Change[] {
    const changes: Change[] = [];
    const reports = this.allReports.filter(({ day }) => day !== undefined && day > after && day <= this.window.end);
    const [newest] = reports;
    if (newest?.day !== undefined) {
      changes.push({
        text: `new_reports: ${reports.length}, the latest on ${dateOf(newest.day)}: ${newest.title.slice(0, 120).toWellFormed()}`,
      });
    }
    const indicators = this.activity?.countBetween(after + 1, this.window.end) ?? 0;
    if (indicators > 0) changes.push({ text: `new_indicators: ${indicators} since ${dateOf(after + 1)}` });
    return changes;
  }

  private get samples(): Activity['samples'] {
    if (this.indicators === 0 || !this.activity) return [];
    const { samples } = this.activity;
    const within = samples.filter(({ day }) => isWithin(day, this.window));
    return within.length > 0 ? within : samples;
  }
}

export function reportEvidence(report: Report): SupportingEvidence {
  return {
    evidence_id: report.evidenceId,
    evidence_type: 'report',
    published_at: report.publishedAt ?? '',
    source: report.part.source.name,
  };
}
