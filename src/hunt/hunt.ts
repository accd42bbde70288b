import type { Identity } from '../domain/index.js';
import type { Inquiry, Platforms, Rule } from '../knowledge/index.js';
import type { Analytic } from './detections.js';
import type { HuntEnvironment, PivotType } from './hunt.dto.js';
import type { Playbook } from './playbook.js';

/** What every kind of pivot is built from. */
export interface Hunt {
  readonly inquiry: Inquiry;
  readonly playbook: Playbook;
  readonly platforms: Platforms;
  /** The platforms on which the observation was made. Their detections come first. */
  readonly seenOn: Platforms;
  readonly environment: HuntEnvironment;
}

/** A pivot before its lists are cut to length. */
export interface PivotDraft {
  readonly type: PivotType;
  readonly question: string;
  readonly intent: string;
  readonly why: string;
  readonly confidence: number;
  readonly days: number;
  readonly related: readonly Identity[];
  readonly evidenceIds: readonly string[];
  /** Left out, they are those that its detections need. */
  readonly fields?: readonly string[];
  readonly caveats?: readonly string[];
  /** Already limited to the caller's platforms, best first. */
  readonly rules?: readonly Rule[];
  readonly analytics?: readonly Analytic[];
}

/** A possible pivot. Only those chosen are ever drafted. */
export interface Lead {
  /** Of two leads with one key, the better stands. */
  readonly key: string;
  /** Leads of one kind give way to others as more of them are chosen. */
  readonly kind: string;
  readonly score: number;
  draft(): PivotDraft | Promise<PivotDraft>;
}

export function usableRules(rules: readonly Rule[], { platforms, seenOn }: Hunt): readonly Rule[] {
  return preferring(
    rules.filter(({ card }) => platforms.haveLogsFor(card)),
    ({ card }) => seenOn.haveLogsFor(card),
  );
}

export function usableAnalytics(analytics: readonly Analytic[], { platforms, seenOn }: Hunt): readonly Analytic[] {
  return preferring(
    analytics.filter(({ entity }) => platforms.canRun(entity)),
    ({ entity }) => seenOn.canRun(entity),
  );
}

/** The analytics of a technique that stands for a whole kind of pivot, such as T1071 for any network contact. */
export function analyticsByNumber(number: string, hunt: Hunt): readonly Analytic[] {
  const technique = hunt.playbook.graph.follow(`technique--${number.toLowerCase()}`);
  return technique ? usableAnalytics(hunt.playbook.analyticsOf(technique), hunt) : [];
}

function preferring<Item>(items: Item[], isPreferred: (item: Item) => boolean): Item[] {
  return items.every(isPreferred)
    ? items
    : [...items.filter(isPreferred), ...items.filter((item) => !isPreferred(item))];
}
