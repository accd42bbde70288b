import { type Day, dayOf, latestOf } from '../../domain/index.js';
import type { Source } from '../store/source.js';
import type { Knowledge } from './knowledge.js';

export const STARTER_SOURCE = 'starter';

/** As a need: the answer speaks of all sources, so any that fails degrades it. */
export const EVERY_SOURCE = '*';

/** What changes about sources without a new knowledge version. */
export interface SourceActivity {
  readonly importTimes: ReadonlyMap<string, Date>;
  /** The sources whose last sync failed, each with the format that it should bring. */
  readonly failing: ReadonlyMap<string, string>;
}

export interface SourceAge {
  readonly source: Source;
  readonly formats: ReadonlySet<string>;
  /** Its live records, by table. */
  readonly counts: Readonly<Record<string, number>>;
  readonly importedAt: string | undefined;
  /** The newest date that its files state, else the time of its last import. */
  readonly asOf: string | undefined;
  readonly ageDays: number | undefined;
  readonly stale: boolean;
}

/** How old each source of a snapshot is on one day, and what that leaves missing. */
export class SourceAges {
  readonly all: readonly SourceAge[];
  private readonly gapsByNeed = new Map<string, readonly string[]>();

  constructor(
    knowledge: Knowledge,
    readonly activity: SourceActivity,
    readonly day: Day,
  ) {
    const everyPart = [...knowledge.parts.values()];
    this.all = [...knowledge.sources.values()].map((source) => {
      const parts = everyPart.filter((part) => part.source === source);
      const counts: Record<string, number> = {};
      for (const [table, count] of parts.flatMap((part) => Object.entries(part.counts)))
        counts[table] = (counts[table] ?? 0) + count;
      const importedAt = parts.length > 0 ? activity.importTimes.get(source.name)?.toISOString() : undefined;
      const asOf = latestOf(parts.map(({ datedAt }) => datedAt)) ?? importedAt;
      const ageDays = asOf === undefined ? undefined : Math.max(0, day - dayOf(asOf));
      const stale = (ageDays ?? 0) > (source.staleAfterDays ?? Infinity);
      return { source, formats: new Set(parts.map(({ format }) => format)), counts, importedAt, asOf, ageDays, stale };
    });
  }

  /** Why an answer that needs these sources or formats is degraded. `a|b` is met by either. */
  reasons(needs: readonly string[]): string[] {
    if (this.all.some(({ source }) => source.name === STARTER_SOURCE)) {
      return ['starter_set: only the built-in starter set is loaded; import or sync real sources'];
    }
    return [...new Set(needs.flatMap((need) => this.gaps(need)))];
  }

  private gaps(need: string): readonly string[] {
    let gaps = this.gapsByNeed.get(need);
    if (!gaps) {
      const names = need.split('|');
      const meeting = this.all.filter(
        ({ source, formats }) => formats.size > 0 && names.some((name) => name === source.name || formats.has(name)),
      );
      if (need === EVERY_SOURCE) gaps = [];
      else if (meeting.length === 0) gaps = [`source_missing: ${names.join(' or ')}`];
      else if (meeting.some(({ stale }) => !stale)) gaps = [];
      else gaps = meeting.map(({ source, asOf }) => `source_stale: ${source.name}, as of ${asOf?.slice(0, 10)}`);
      const failing = [...this.activity.failing]
        .filter(([source, format]) => need === EVERY_SOURCE || names.includes(source) || names.includes(format))
        .map(([source]) => `source_failing: ${source}, its last sync failed`);
      this.gapsByNeed.set(need, (gaps = [...gaps, ...failing.sort()]));
    }
    return gaps;
  }
}
