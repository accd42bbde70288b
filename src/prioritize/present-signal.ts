import { distinctBy, toScore } from '../domain/index.js';
import { toSubject } from '../resolution/index.js';
import type { SignalItem } from './prioritize.dto.js';
import type { Ranked, Seen } from './rank.js';
import { type Change, startOf } from './signal.js';
import { PRIORITY_FROM } from './weights.js';

export const EVIDENCE_PER_ITEM = 5;
const SEEN_REASONS = {
  unchanged: 'already_seen: nothing has changed',
  undated: 'already_seen: send seen_since to tell new activity from what you saw',
};

export function toItem(
  { signal, score, seenFactor, repetitionFactor }: Ranked,
  seen: Seen,
  withDebug: boolean,
): SignalItem {
  const details = signal.describe();
  const isSeen = seen.ids.has(signal.id);
  const changes = signal.changesAfter(seen.until);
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
    supporting_evidence: distinctBy(details.evidence, ({ evidence_id }) => evidence_id).slice(0, EVIDENCE_PER_ITEM),
    first_seen: details.firstDay === undefined ? undefined : startOf(details.firstDay),
    last_seen: details.lastDay === undefined ? undefined : startOf(details.lastDay),
    cve: details.cve?.cve,
    product_match: details.cve?.product_match,
    applicability: details.cve?.applicability,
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
