import { abridge, compareText, type Identity, toScore } from '../domain/index.js';
import { toSubject } from '../resolution/index.js';
import { fieldsFor, ruleDetection } from './detections.js';
import type { Pivot } from './hunt.dto.js';
import type { Lead, PivotDraft } from './hunt.js';
import { PRIORITY_FROM, TECHNIQUE } from './weights.js';

/** How long a reply's lists may be. */
export interface HuntLimits {
  readonly pivots: number;
  readonly chains: number;
  /** For each pivot. */
  readonly detections: number;
  /** For each pivot's related entities, evidence and fields. */
  readonly references: number;
}

export const FULL_HUNT: HuntLimits = { pivots: 20, chains: 3, detections: 6, references: 8 };
export const BRIEF_HUNT: HuntLimits = { pivots: 3, chains: 0, detections: 2, references: 3 };

const MOST_LOG_SOURCES = 2;
const LONGEST_NAME = 250;
const LONGEST_WHY = 700;

/** The best leads, with each further one of a kind counting for less, so that no one kind fills the list. */
export function chooseLeads(leads: readonly Lead[], limit: number): { chosen: [Lead, number][]; candidates: number } {
  const keys = new Set<string>();
  const repeats = new Map<string, number>();
  const ranked: [Lead, number][] = [];
  for (const lead of leads.toSorted((a, b) => b.score - a.score || compareText(a.key, b.key))) {
    if (keys.has(lead.key)) continue;
    const earlier = repeats.get(lead.kind) ?? 0;
    keys.add(lead.key);
    repeats.set(lead.kind, earlier + 1);
    ranked.push([lead, lead.score * TECHNIQUE.repetition ** earlier]);
  }
  return { chosen: ranked.sort(([, a], [, b]) => b - a).slice(0, limit), candidates: ranked.length };
}

/** A long URL would swell the reply with every mention, and cut short it would be another URL. */
export function isRepeatable({ name }: Identity): boolean {
  return name.length <= LONGEST_NAME;
}

export function presentPivot(draft: PivotDraft, score: number, limits: HuntLimits): { pivot: Pivot; isCut: boolean } {
  const { rules: allRules = [], analytics = [], related, evidenceIds } = draft;
  const [analytic] = analytics;
  const shown = related.filter(isRepeatable).slice(0, limits.references);
  const rules = allRules.slice(0, analytic ? Math.ceil(limits.detections / 2) : limits.detections);
  const detections = [
    ...rules.map(ruleDetection),
    ...(analytic ? [analytic.detection, ...analytic.logSources.slice(0, MOST_LOG_SOURCES)] : []),
  ];
  return {
    pivot: {
      pivot_type: draft.type,
      priority: PRIORITY_FROM.find(([, least]) => score >= least)?.[0] ?? 'low',
      question: draft.question,
      query_intent: draft.intent,
      why: draft.why.length > LONGEST_WHY ? abridge(draft.why, LONGEST_WHY) : draft.why,
      confidence: toScore(draft.confidence),
      required_fields: draft.fields ?? fieldsFor(rules, analytic).slice(0, 2 + limits.references),
      time_window: `last ${draft.days} days`,
      related_entities: shown.map(toSubject),
      evidence_refs: evidenceIds.slice(0, limits.references),
      caveats: draft.caveats ?? [],
      detections: detections.slice(0, limits.detections),
    },
    isCut: allRules.length > rules.length || related.length > shown.length || evidenceIds.length > limits.references,
  };
}
