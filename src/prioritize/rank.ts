import { compareText, type Day, toScore } from '../domain/index.js';
import { toSubject } from '../resolution/index.js';
import type { SignalItem } from './prioritize.dto.js';
import { type Change, type Signal, startOf } from './signal.js';
import { PRIORITY_FROM, RESERVED_SHARE, SUPPRESSION } from './weights.js';

/** What the caller has already been shown. */
export interface Seen {
  readonly ids: ReadonlySet<string>;
  /** What sources date after this day is a change. */
  readonly until: Day;
  /** The caller gave that day, rather than leaving it to the window. */
  readonly isDated: boolean;
}

export interface Ranked {
  readonly signal: Signal;
  readonly seenFactor: number;
  readonly repetitionFactor: number;
  readonly score: number;
}

export const CANDIDATES_PER_CATEGORY = 100;
export const EVIDENCE_PER_ITEM = 5;
const FEW_ITEMS = 10;
const MOST_REPEATS = 3;
const SEEN_REASONS = {
  unchanged: 'already_seen: nothing has changed',
  undated: 'already_seen: send seen_since to tell new activity from what you saw',
};

/** The best `limit` signals, highest score first. */
export function rankSignals(byCategory: readonly (readonly Signal[])[], seen: Seen, limit: number): Ranked[] {
  const candidates = byCategory.flatMap((signals) =>
    bestOf(
      signals.map((signal): Ranked => {
        const seenFactor = seenFactorOf(signal, seen);
        return { signal, seenFactor, repetitionFactor: 1, score: signal.score * seenFactor };
      }),
    ),
  );
  const ranked = discountRepeats(candidates.sort(byScore)).sort(byScore);

  const leaders = new Map<string, Ranked>();
  for (const one of ranked) {
    const { category, unreserved } = one.signal;
    if (!leaders.has(category) && !unreserved && one.seenFactor > SUPPRESSION.seen) leaders.set(category, one);
  }
  const chosen = new Set([...leaders.values()].slice(0, Math.floor(limit * RESERVED_SHARE)));
  // A pinned signal that was seen sinks like any other. It keeps its place only in a list with room for that.
  const pinned = ranked.filter(({ signal, seenFactor }) => signal.pinned && (seenFactor === 1 || limit > FEW_ITEMS));
  for (const one of [...pinned, ...ranked]) if (chosen.size < limit) chosen.add(one);
  return [...chosen].sort(byScore);
}

/** One category's candidates, in no order. Most categories have too few to need sorting. */
function bestOf(all: Ranked[]): Ranked[] {
  if (all.length <= CANDIDATES_PER_CATEGORY) return all;
  const least = Float64Array.from(all, ({ score }) => score).sort()[all.length - CANDIDATES_PER_CATEGORY] ?? 0;
  const isKeptAnyway = ({ signal }: Ranked): boolean => !!(signal.pinned || signal.cleared);
  return all
    .filter((one) => one.score >= least || isKeptAnyway(one))
    .sort(byScore)
    .filter((one, position) => position < CANDIDATES_PER_CATEGORY || isKeptAnyway(one));
}

function byScore(a: Ranked, b: Ranked): number {
  return b.score - a.score || compareText(a.signal.id, b.signal.id);
}

function seenFactorOf(signal: Signal, { ids, until, isDated }: Seen): number {
  if (ids.size === 0 || !ids.has(signal.id)) return 1;
  const changes = signal.changesAfter(until);
  if (changes.length === 0) return SUPPRESSION.seen;
  return isDated || changes.some(({ decisive }) => decisive) ? 1 : SUPPRESSION.perhapsSeen;
}

function discountRepeats(best: readonly Ranked[]): Ranked[] {
  const counts = new Map<string, number>();
  const earlier = (key: string): number => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count;
  };
  const factorOf = ({ pinned, cleared, category, topic }: Signal): number => {
    if (pinned) return 1;
    if (cleared) return SUPPRESSION.alsoCleared ** earlier('cleared');
    return (
      SUPPRESSION.sameCategory ** earlier(category) * SUPPRESSION.sameSubject ** Math.min(MOST_REPEATS, earlier(topic))
    );
  };
  return best.map(({ signal, seenFactor, score }) => {
    const repetitionFactor = factorOf(signal);
    return { signal, seenFactor, repetitionFactor, score: toScore(score * repetitionFactor) };
  });
}

export function toItem(
  { signal, score, seenFactor, repetitionFactor }: Ranked,
  seen: Seen,
  withDebug: boolean,
): SignalItem {
  const details = signal.describe();
  const isSeen = seen.ids.has(signal.id);
  const changes = signal.changesAfter(seen.until);
  const evidence = new Map(details.evidence.map((one) => [one.evidence_id, one]));
  return {
    signal_id: signal.id,
    category: signal.category,
    title: details.title,
    subject: details.subject ? toSubject(details.subject) : null,
    priority: PRIORITY_FROM.find(([, least]) => score >= least)?.[0] ?? 'background',
    priority_score: score,
    confidence_score: toScore(details.confidence),
    freshness_score: toScore(details.freshness),
    novelty_score: noveltyOf(isSeen, changes),
    is_new_to_requester: !isSeen,
    activity_level: details.level,
    recommended_action_type: details.action,
    recommended_action_summary: details.advice,
    environment_match_reasons: details.reasons,
    suppression_reasons: [
      ...(seenFactor === 1 ? [] : [changes.length === 0 ? SEEN_REASONS.unchanged : SEEN_REASONS.undated]),
      ...details.suppressions,
      ...(repetitionFactor < 1 ? ['similar_signals: others of its category or subject rank higher'] : []),
    ],
    what_changed: changes.map(({ text }) => text),
    supporting_evidence: [...evidence.values()].slice(0, EVIDENCE_PER_ITEM),
    first_seen: details.firstDay === undefined ? undefined : startOf(details.firstDay),
    last_seen: details.lastDay === undefined ? undefined : startOf(details.lastDay),
    ...details.cve,
    debug: withDebug
      ? {
          ...rounded(details.factors),
          base_score: toScore(signal.score),
          seen_factor: seenFactor,
          repetition_factor: toScore(repetitionFactor),
        }
      : undefined,
  };
}

function noveltyOf(isSeen: boolean, changes: readonly Change[]): number {
  if (!isSeen) return 1;
  return changes.length === 0 ? 0 : changes.some(({ decisive }) => decisive) ? 0.8 : 0.4;
}

function rounded(factors: Readonly<Record<string, number | string>>): Record<string, number | string> {
  return Object.fromEntries(
    Object.entries(factors).map(([name, value]) => [
      name,
      typeof value === 'number' && value < 1 ? toScore(value) : value,
    ]),
  );
}
