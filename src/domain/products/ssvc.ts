export const EXPLOITATIONS = ['none', 'poc', 'active'] as const;

/** The decision points that CISA publishes for a CVE. */
export interface SsvcPoints {
  readonly exploitation?: (typeof EXPLOITATIONS)[number];
  readonly automatable?: boolean;
  readonly technicalImpact?: 'partial' | 'total';
}

export const SSVC_DECISIONS = ['track', 'track*', 'attend', 'act'] as const;
type SsvcDecision = (typeof SSVC_DECISIONS)[number];

/** CISA's decision tree, by exploitation, automatable and technical impact; then for low, medium and high mission impact. */
const TREE: Readonly<Record<string, readonly [SsvcDecision, SsvcDecision, SsvcDecision]>> = {
  'none no partial': ['track', 'track', 'track'],
  'none no total': ['track', 'track', 'track*'],
  'none yes partial': ['track', 'track', 'attend'],
  'none yes total': ['track', 'track', 'attend'],
  'poc no partial': ['track', 'track', 'track*'],
  'poc no total': ['track', 'track*', 'attend'],
  'poc yes partial': ['track', 'track', 'attend'],
  'poc yes total': ['track', 'track*', 'attend'],
  'active no partial': ['track', 'track', 'attend'],
  'active no total': ['track', 'attend', 'act'],
  'active yes partial': ['attend', 'attend', 'act'],
  'active yes total': ['attend', 'act', 'act'],
};

/** Undefined while a decision point is missing. */
export function ssvcDecision(
  { exploitation, automatable, technicalImpact }: SsvcPoints,
  missionImpact: 'low' | 'medium' | 'high',
): SsvcDecision | undefined {
  if (automatable === undefined) return undefined;
  const row = TREE[`${exploitation} ${automatable ? 'yes' : 'no'} ${technicalImpact}`];
  return row?.[{ low: 0, medium: 1, high: 2 }[missionImpact]];
}
