import { compareText, type Day, type ObservableType } from '../../domain/index.js';
import type { Part } from '../store/source.js';
import { listingEvidenceId } from './listing.js';
import type { Tally } from './tally.repository.js';

interface ActivitySample {
  readonly evidenceId: string;
  readonly source: string;
  readonly day: Day | undefined;
}

interface DayCount {
  readonly day: Day;
  readonly type: ObservableType;
  readonly count: number;
}

const MAX_SAMPLES = 5;

/** How much is listed for one entity, family or event. It counts listings, but not withdrawn or context-only ones. */
export class Activity {
  readonly total: number;
  /** Newest first. Listings with no date of their own show no activity on any day. */
  readonly days: readonly DayCount[];
  readonly sources: readonly string[];
  /** A few of the newest listings. */
  readonly samples: readonly ActivitySample[];
  private readonly tallies: readonly Tally[];

  constructor(tallies: readonly (readonly [Tally, Part])[]) {
    const counted = tallies
      .filter(([{ count }]) => count > 0)
      .sort(
        ([a, partOfA], [b, partOfB]) =>
          (b.day ?? 0) - (a.day ?? 0) ||
          compareText(a.sample.indicatorId, b.sample.indicatorId) ||
          compareText(
            `${partOfA.source.name} ${partOfA.name} ${a.sample.key}`,
            `${partOfB.source.name} ${partOfB.name} ${b.sample.key}`,
          ),
      );
    const days = new Map<string, DayCount>();
    for (const [{ day, type, count }] of counted) {
      if (day !== undefined)
        days.set(`${day} ${type}`, { day, type, count: count + (days.get(`${day} ${type}`)?.count ?? 0) });
    }
    this.days = [...days.values()];
    this.total = counted.reduce((sum, [{ count }]) => sum + count, 0);
    this.tallies = counted.map(([tally]) => tally);
    this.sources = [...new Set(counted.map(([, part]) => part.source.name))].sort();
    this.samples = counted.slice(0, MAX_SAMPLES).map(([{ sample, day }, part]) => ({
      evidenceId: listingEvidenceId({ indicator: { id: sample.indicatorId }, part, key: sample.key }),
      source: part.source.name,
      day,
    }));
  }

  get latestDay(): Day | undefined {
    return this.days[0]?.day;
  }

  get firstDay(): Day | undefined {
    return this.days.at(-1)?.day;
  }

  /** Both days included. */
  countBetween(start: Day, end: Day): number {
    let sum = 0;
    for (const { day, count } of this.days) {
      if (day < start) break;
      if (day <= end) sum += count;
    }
    return sum;
  }

  /** What `countBetween` adds up. Activities that have listings in common have the same objects here. */
  talliesBetween(start: Day, end: Day): Tally[] {
    return this.tallies.filter(({ day }) => day !== undefined && day >= start && day <= end);
  }
}
