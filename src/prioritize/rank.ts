import { compareText, type Day, toScore } from '../domain/index.js';
import type { Signal } from './signal.js';
import { RESERVED_SHARE, SUPPRESSION } from './weights.js';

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
  repetitionFactor: number;
  score: number;
}

export const CANDIDATES_PER_CATEGORY = 100;
const FEW_ITEMS = 10;
/** Repeats of a subject stop counting after the third. */
const LEAST_FOR_SUBJECT = SUPPRESSION.sameSubject ** 3;

/** The best `limit` signals, highest score first. */
export function rankSignals(byCategory: readonly (readonly Signal[])[], seen: Seen, limit: number): Ranked[] {
  const candidates: Ranked[] = [];
  for (const signals of byCategory) {
    const all = signals.map((signal): Ranked => {
      const seenFactor = seenFactorOf(signal, seen);
      return { signal, seenFactor, repetitionFactor: 1, score: signal.score * seenFactor };
    });
    for (const one of bestOf(all, CANDIDATES_PER_CATEGORY, ({ signal }) => signal.pinned || signal.cleared))
      candidates.push(one);
  }
  discountRepeats(candidates.sort(byScore));

  const leaders = new Map<string, Ranked>();
  for (const one of candidates) {
    if (one.signal.unreserved || one.seenFactor <= SUPPRESSION.seen) continue;
    const leader = leaders.get(one.signal.category);
    if (!leader || byScore(one, leader) < 0) leaders.set(one.signal.category, one);
  }
  const chosen = new Set([...leaders.values()].sort(byScore).slice(0, Math.floor(limit * RESERVED_SHARE)));
  // A pinned signal that was seen sinks like any other. It keeps its place only in a list with room for that.
  const isPinned = ({ signal, seenFactor }: Ranked): boolean =>
    signal.pinned && (seenFactor === 1 || limit > FEW_ITEMS);
  const best = bestOf(candidates, limit, isPinned);
  for (const one of [...best.filter(isPinned), ...best]) if (chosen.size < limit) chosen.add(one);
  return [...chosen].sort(byScore);
}

/** The first `count` by score, and any others that must stay, in order. Numbers sort far faster than signals do. */
function bestOf(all: readonly Ranked[], count: number, mustStay: (one: Ranked) => boolean): Ranked[] {
  if (all.length <= count) return all.toSorted(byScore);
  const least = new Float64Array(all.map(({ score }) => score)).sort()[all.length - count] ?? 0;
  return all
    .filter((one) => one.score >= least || mustStay(one))
    .sort(byScore)
    .filter((one, position) => position < count || mustStay(one));
}

function byScore(a: Ranked, b: Ranked): number {
  return a.score > b.score ? -1 : a.score < b.score ? 1 : compareText(a.signal.id, b.signal.id);
}

function seenFactorOf(signal: Signal, { ids, until, isDated }: Seen): number {
  if (ids.size === 0 || !ids.has(signal.id)) return 1;
  const changes = signal.changesAfter(until);
  if (changes.length === 0) return SUPPRESSION.seen;
  return isDated || changes.some(({ decisive }) => decisive) ? 1 : SUPPRESSION.perhapsSeen;
}

function discountRepeats(best: readonly Ranked[]): void {
  const [categories, topics] = [new Map<string, number>(), new Map<string, number>()];
  const next = (factors: Map<string, number>, key: string, step: number, least = 0): number => {
    const factor = factors.get(key) ?? 1;
    factors.set(key, Math.max(least, factor * step));
    return factor;
  };
  for (const one of best) {
    const { pinned, cleared, category, topic } = one.signal;
    if (cleared) one.repetitionFactor = next(categories, 'cleared', SUPPRESSION.alsoCleared);
    else if (!pinned) {
      one.repetitionFactor =
        next(categories, category, SUPPRESSION.sameCategory) *
        next(topics, topic, SUPPRESSION.sameSubject, LEAST_FOR_SUBJECT);
    }
    one.score = toScore(one.score * one.repetitionFactor);
  }
}
