import { nameKey } from '../domain/index.js';
import type { AssessmentContext } from './assessment.dto.js';
import type { ScoreComponent } from './verdict.js';

/** Together they can move a verdict by one step of urgency, and no more. */
const WEIGHTS = { knownExploited: 0.08, campaign: 0.06, intelConfidence: 0.02, listed: 0.01 };

const CAMPAIGN_STATES = new Map([
  ...['active', 'ongoing', 'current', 'emerging', 'escalating', 'widespread'].map((word) => [word, 1] as const),
  ...['inactive', 'dormant', 'ended', 'concluded', 'historical', 'historic', 'disrupted'].map(
    (word) => [word, -1] as const,
  ),
]);
const CONFIDENCE_LEVELS = new Map(
  Object.entries({ confirmed: 1, veryhigh: 1, high: 1, medium: 0.5, moderate: 0.5, low: -0.5, verylow: -1 }),
);

/** One component for each context field that was given. */
export function callerClaims(context: AssessmentContext): ScoreComponent[] {
  const { known_exploited, campaign_status, intel_confidence } = context;
  const listed = (list: readonly unknown[] | undefined): number | undefined =>
    list?.length ? WEIGHTS.listed : undefined;
  const weights: Record<keyof AssessmentContext, number | undefined> = {
    // Not knowing of exploitation is no sign that there is none.
    known_exploited: known_exploited === undefined ? undefined : Number(known_exploited) * WEIGHTS.knownExploited,
    campaign_status:
      campaign_status === undefined
        ? undefined
        : (CAMPAIGN_STATES.get(nameKey(campaign_status)) ?? 0) * WEIGHTS.campaign,
    intel_confidence:
      intel_confidence === undefined
        ? undefined
        : (CONFIDENCE_LEVELS.get(nameKey(intel_confidence)) ?? 0) * WEIGHTS.intelConfidence,
    affected_cpes: listed(context.affected_cpes),
    evidence_refs: listed(context.evidence_refs),
    known_targets: listed(context.known_targets),
    targeted_industries: listed(context.targeted_industries),
    targeted_regions: listed(context.targeted_regions),
  };
  return Object.entries(weights).flatMap(([field, value]) =>
    value === undefined ? [] : [{ name: `caller_claim_${field}`, value, evidence: [] }],
  );
}
