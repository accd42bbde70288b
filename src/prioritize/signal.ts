import { hash } from 'node:crypto';
import { type Day, dateOf, decay, type Identity, saturate } from '../domain/index.js';
import { LINK_EVIDENCE_TYPE } from '../evidence/index.js';
import type { CveFacts, Edge } from '../knowledge/index.js';
import type { Action, ActivityLevel, Category, SignalItem, SupportingEvidence } from './prioritize.dto.js';
import { ACTIVITY, CEILINGS, FRESHNESS_HALF_LIFE_DAYS, SIGNAL } from './weights.js';

/** Something that may deserve the caller's attention. Only those that make the list are ever described. */
export interface Signal {
  readonly id: string;
  readonly category: Category;
  /** Signals that share it tell much the same story. */
  readonly topic: string;
  /** Before it is weighed against the others and against what the caller has seen. */
  readonly score: number;
  /** It keeps its place in the list, however many are like it. */
  readonly pinned: boolean;
  /** It says that a listed product is safe. That ranks low, but is not buried under what the caller never listed. */
  readonly cleared: boolean;
  /** It is too weak to be given the place kept for its category. */
  readonly unreserved: boolean;
  /** What the sources date after a day. */
  changesAfter(day: Day): readonly Change[];
  describe(): SignalDetails;
}

export interface Change {
  readonly text: string;
  /** It changes what the signal is, rather than adding more of the same. */
  readonly decisive?: boolean;
}

export interface SignalDetails {
  readonly title: string;
  readonly subject: Identity | undefined;
  readonly action: Action;
  readonly advice: string;
  readonly confidence: number;
  readonly freshness: number;
  readonly level: ActivityLevel;
  readonly reasons: readonly string[];
  readonly suppressions: readonly string[];
  readonly evidence: readonly SupportingEvidence[];
  readonly firstDay: Day | undefined;
  readonly lastDay: Day | undefined;
  /** The parts of its score, for debug output. */
  readonly factors: Readonly<Record<string, number | string>>;
  readonly cve?: Pick<SignalItem, 'cve' | 'product_match' | 'applicability'>;
}

const LONGEST_KEY = 100;

/** A caller sends ids back, and may send 128 characters for each. */
export function signalId(category: Category, key: string): string {
  return `${category}:${key.length <= LONGEST_KEY ? key : hash('sha256', key).slice(0, 32)}`;
}

export type Factors = Readonly<Record<keyof typeof SIGNAL, number>>;

export function scoreOf(category: keyof typeof CEILINGS, { relevance, activity, freshness }: Factors): number {
  return (
    CEILINGS[category] * (SIGNAL.relevance * relevance + SIGNAL.activity * activity + SIGNAL.freshness * freshness)
  );
}

/** `volume` is in indicators. */
export function activityOf(volume: number): number {
  return saturate(volume, ACTIVITY.halfAt);
}

export function levelOf(volume: number): ActivityLevel {
  if (volume >= ACTIVITY.widespreadFrom) return 'widespread';
  return volume >= ACTIVITY.activeFrom ? 'active' : volume > 0 ? 'observed' : 'none';
}

export function freshnessOf(lastDay: Day | undefined, today: Day, kind: 'activity' | 'cve' = 'activity'): number {
  return lastDay === undefined ? 0 : decay(today - lastDay, FRESHNESS_HALF_LIFE_DAYS[kind]);
}

export function startOf(day: Day): string {
  return `${dateOf(day)}T00:00:00.000Z`;
}

export function edgeEvidence({ links: [link], from }: Edge): SupportingEvidence[] {
  if (!link) return [];
  const { evidenceId, body, part } = link;
  const published = body.date ?? body.lastSeen ?? part.datedAt ?? from.entries[0]?.body.modifiedAt ?? '';
  return [
    { evidence_id: evidenceId, evidence_type: LINK_EVIDENCE_TYPE, published_at: published, source: part.source.name },
  ];
}

export function cveEvidence(cve: CveFacts): SupportingEvidence[] {
  return cve.listEvidence().map(({ id, type, source, publishedAt }) => ({
    evidence_id: id,
    evidence_type: type,
    published_at: publishedAt ?? '',
    source,
  }));
}
