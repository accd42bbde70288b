export const URGENCIES = ['immediate', 'this_week', 'this_month', 'monitor', 'none'] as const;
export type Urgency = (typeof URGENCIES)[number];

export const LEVELS = ['low', 'medium', 'high'] as const;
export type Level = (typeof LEVELS)[number];

export interface EvidenceRef {
  readonly id: string;
  readonly type: string;
}

/** One addend of the ranking score. It may be negative; a caller's claim has no evidence. */
export interface ScoreComponent {
  readonly name: string;
  readonly value: number;
  readonly evidence: readonly EvidenceRef[];
}

/** What an assessor concludes. The reply is built from it in one place, for every kind of assessment. */
export interface Verdict {
  /** Their sum is the ranking score. A sum outside 0..1 is brought back by one more component. */
  readonly components: readonly ScoreComponent[];
  /** Left out, it follows from the ranking score. */
  readonly urgency?: Urgency;
  /** How urgent the ranking score may make it. */
  readonly mostUrgent?: Urgency;
  /** Left out, it follows from the ranking score. */
  readonly environmentThreat?: Level;
  /** 0..1: how well the evidence supports the verdict. */
  readonly confidence: number;
  /** Left out, it follows from the confidence. */
  readonly actionConfidence?: Level;
  readonly actionType: string;
  /** The facts used, spelt as the reply's `signals` show them. */
  readonly signals: Readonly<Record<string, unknown>>;
  readonly rationaleCodes: readonly string[];
  /** Most important first. */
  readonly actions: readonly string[];
  readonly caveats: readonly string[];
  /** Beyond that of the components. */
  readonly evidence?: readonly EvidenceRef[];
  readonly metadata?: Readonly<Record<string, unknown>>;

  /** The assessor cut one of its own lists. */
  readonly truncated?: boolean;
  /** The sources or formats without which this verdict is degraded. */
  readonly needs: readonly string[];
  /** The reply's `debug.signal_data`, for callers that may see it. */
  readonly debug?: Readonly<Record<string, unknown>>;
}

const URGENCY_FROM: readonly [number, Urgency][] = [
  [0.8, 'immediate'],
  [0.55, 'this_week'],
  [0.35, 'this_month'],
  [0.05, 'monitor'],
];

export function urgencyOf(rankingScore: number, mostUrgent: Urgency = 'immediate'): Urgency {
  return URGENCY_FROM.slice(URGENCIES.indexOf(mostUrgent)).find(([least]) => rankingScore >= least)?.[1] ?? 'none';
}

export function levelOf(score: number): Level {
  return score >= 0.7 ? 'high' : score >= 0.4 ? 'medium' : 'low';
}
