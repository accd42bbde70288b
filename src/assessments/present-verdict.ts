import { toScore } from '../domain/index.js';
import type { AssessmentContext, AssessmentReply, ScoreComponentItem } from './assessment.dto.js';
import { callerClaims } from './caller-claims.js';
import { type EvidenceRef, levelOf, type ScoreComponent, urgencyOf, type Verdict } from './verdict.js';

/** Sums are taken in ten-thousandths, so that the values shown add up exactly. */
const UNITS = 10_000;
const EVIDENCE_PER_COMPONENT_SHARE = 0.3;
const CLAIMS_CAVEAT =
  "The components named caller_claim rest on the request's context, which was not checked against any source.";

export type PresentedVerdict = Pick<
  AssessmentReply,
  'priority' | 'signals' | 'confidence' | 'rationale_codes' | 'recommended_actions' | 'caveats' | 'evidence_refs'
> & {
  readonly components: ScoreComponentItem[];
  readonly truncated: boolean;
};

export function presentVerdict(
  verdict: Verdict,
  context: AssessmentContext | undefined,
  listLimit: number,
): PresentedVerdict {
  const claims = context ? callerClaims(context) : [];
  const { components, score } = addUp([...verdict.components, ...claims]);
  const priority = { decision_urgency: verdict.urgency ?? urgencyOf(score, verdict.mostUrgent), ranking_score: score };
  const confidence = toScore(verdict.confidence);
  const evidence = evidenceInTurn([...components.map((component) => component.evidence), verdict.evidence ?? []]);
  const perComponent = Math.ceil(listLimit * EVIDENCE_PER_COMPONENT_SHARE);
  return {
    priority,
    signals: Object.assign(
      {
        decision_urgency: priority.decision_urgency,
        ranking_score: score,
        environment_threat: verdict.environmentThreat ?? levelOf(score),
        action_confidence: verdict.actionConfidence ?? levelOf(confidence),
        recommended_action_type: verdict.actionType,
      },
      verdict.signals,
    ),
    confidence,
    rationale_codes: [...verdict.rationaleCodes, ...claims.map(({ name }) => name)],
    recommended_actions: verdict.actions.slice(0, listLimit),
    // A caveat is never cut: it may be what stops a wrong action.
    caveats: claims.length > 0 ? [...verdict.caveats, CLAIMS_CAVEAT] : [...verdict.caveats],
    evidence_refs: evidence.slice(0, listLimit),
    components: components.map(({ name, value, evidence: refs }) => ({
      name,
      value,
      evidence_ids: refs.slice(0, perComponent).map(({ id }) => id),
    })),
    truncated:
      (verdict.truncated ?? false) ||
      Math.max(verdict.actions.length, evidence.length) > listLimit ||
      components.some((component) => component.evidence.length > perComponent),
  };
}

function addUp(raw: readonly ScoreComponent[]): { components: ScoreComponent[]; score: number } {
  const components = raw.map(({ name, value, evidence }) => ({
    name,
    value: Math.round(value * UNITS) / UNITS || 0,
    evidence,
  }));
  const total = components.reduce((sum, { value }) => sum + Math.round(value * UNITS), 0);
  const bounded = Math.min(UNITS, Math.max(0, total));
  if (bounded !== total)
    components.push({ name: 'held_within_bounds', value: (bounded - total) / UNITS, evidence: [] });
  return { components, score: bounded / UNITS };
}

/** The first of each list, then the second of each, so that a short list still shows every reason. */
function evidenceInTurn(lists: readonly (readonly EvidenceRef[])[]): EvidenceRef[] {
  const byId = new Map<string, EvidenceRef>();
  const longest = Math.max(...lists.map(({ length }) => length));
  for (let turn = 0; turn < longest; turn++) {
    for (const list of lists) {
      const reference = list[turn];
      if (reference && !byId.has(reference.id)) byId.set(reference.id, { id: reference.id, type: reference.type });
    }
  }
  return [...byId.values()];
}
