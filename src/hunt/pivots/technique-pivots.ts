import { abridge, type Identity, listed, memoised, toScore } from '../../domain/index.js';
import { edgesFrom, type Entity, logSourceName, placeOf, type Rule } from '../../knowledge/index.js';
import type { Analytic } from '../detections.js';
import type { PivotType } from '../hunt.dto.js';
import { type Hunt, type Lead, type PivotDraft, usableAnalytics, usableRules } from '../hunt.js';
import type { Procedure } from '../playbook.js';
import { ENVIRONMENT, RULE_FIT, TECHNIQUE } from '../weights.js';

export interface TechniqueTie {
  /** 0..1: how closely the procedures are tied to what was asked about. */
  readonly strength: number;
  /** Whose procedures they are. */
  readonly threat?: Identity;
  /** Said before each account. */
  readonly preface?: string;
  readonly caveat?: string;
}

/** Far more than the longest reply can show. */
const MOST_LEADS = 48;
const RULES_CONSIDERED = 7;
const LONGEST_ACCOUNT = 320;
const DAYS = 90;
const NETWORK_STAGES = ['command-and-control', 'exfiltration'];
const ENTRY_TECHNIQUES = ['T1190', 'T1133'];

export function techniqueLeads(procedures: readonly Procedure[], tie: TechniqueTie, hunt: Hunt): Lead[] {
  const leads: Lead[] = [];
  for (const procedure of procedures) {
    const { technique } = procedure;
    if (leads.length === MOST_LEADS) break;
    if (!hunt.platforms.canRun(technique)) continue;
    const { abusesIdentity, tactics } = placeOf(technique);
    leads.push({
      key: technique.id,
      kind: abusesIdentity ? 'identity' : (tactics.at(-1)?.shortname ?? 'technique'),
      score: tie.strength * procedure.worth * detectability(procedure, hunt) * environmentFactor(technique, hunt),
      draft: () => draft(procedure, tie, hunt),
    });
  }
  return leads;
}

function detectability({ technique, rules: fitted }: Procedure, { platforms, playbook }: Hunt): number {
  const { rules, fits } = fitted();
  const best = rules.findIndex(({ card }) => platforms.haveLogsFor(card));
  const { rule: least } = TECHNIQUE.detection;
  if (best >= 0) return least + (1 - least) * toScore((fits[best] ?? 0) / RULE_FIT.fitting);
  const hasAnalytic = playbook.analyticsOf(technique).some(({ entity }) => platforms.canRun(entity));
  return hasAnalytic ? TECHNIQUE.detection.analytic : TECHNIQUE.detection.none;
}

function environmentFactor(technique: Entity, { environment }: Hunt): number {
  const { abusesIdentity, number } = placeOf(technique);
  if (abusesIdentity && environment.mfa_enforced === false) return ENVIRONMENT.identityWithoutMfa;
  if (!environment.internet_exposure || !ENTRY_TECHNIQUES.includes(number)) return 1;
  if (environment.internet_exposure === 'high') return ENVIRONMENT.entryWhenExposed;
  return environment.internet_exposure === 'none' ? ENVIRONMENT.entryWhenUnexposed : 1;
}

function draft(procedure: Procedure, { threat, preface, caveat, strength }: TechniqueTie, hunt: Hunt): PivotDraft {
  const { technique, account } = procedure;
  const rules = bestRules(procedure, hunt);
  const analytics = usableAnalytics(hunt.playbook.analyticsOf(technique), hunt);
  const type = pivotTypeOf(technique, rules[0]);
  const label = labelOf(technique);
  const asThreat = threat ? `, as reported for ${threat.name}` : '';
  const questions: Partial<Record<PivotType, string>> = {
    identity_pivot: `Do account and sign-in events show ${label}${asThreat}?`,
    network_pivot: `Does any traffic show ${label}${asThreat}?`,
    process_pivot: `Do process events show ${label}${asThreat}?`,
  };
  const [falsePositive] = rules[0]?.card.falsePositives ?? [];
  return {
    type,
    question: questions[type] ?? `Is there any sign of ${label}${asThreat}?`,
    intent: intentOf(label, rules, analytics[0]),
    why: [preface, abridge(account, LONGEST_ACCOUNT), threat && rarityOf(technique, threat, hunt)]
      .filter(Boolean)
      .join(' '),
    confidence: procedure.support * strength,
    days: DAYS,
    related: threat ? [technique, threat] : [technique],
    evidenceIds: procedure.evidenceIds,
    caveats: [
      caveat,
      falsePositive && `Known false positive: ${abridge(falsePositive, 160)}`,
      rules.length + analytics.length === 0 ? 'No rule or analytic is known for it on these platforms.' : undefined,
    ].filter((text) => text !== undefined),
    rules,
    analytics,
  };
}

/** Many a sub-technique's name, such as `Private Keys`, says nothing without its parent's. */
const labelOf = memoised((technique: Entity): string => {
  const [parent] = edgesFrom(technique, 'subtechnique_of');
  return `${parent ? `${parent.to.name}: ` : ''}${placeOf(technique).label}`;
});

function bestRules({ rules }: Procedure, hunt: Hunt): readonly Rule[] {
  const best: Rule[] = [];
  for (const rule of rules().rules) {
    if (best.length === RULES_CONSIDERED && hunt.seenOn.isAny) break;
    if (hunt.platforms.haveLogsFor(rule.card)) best.push(rule);
  }
  return usableRules(best, hunt).slice(0, RULES_CONSIDERED);
}

function pivotTypeOf(technique: Entity, bestRule: Rule | undefined): PivotType {
  const { abusesIdentity, tactics } = placeOf(technique);
  const category = bestRule?.card.logSource.category;
  if (abusesIdentity) return 'identity_pivot';
  if (category === 'process_creation') return 'process_pivot';
  const isTraffic = tactics.some(({ shortname }) => NETWORK_STAGES.includes(shortname));
  return isTraffic ? 'network_pivot' : 'technique_hunt';
}

function intentOf(label: string, [rule]: readonly Rule[], analytic: Analytic | undefined): string {
  if (rule) {
    const { logSource, description, title } = rule.card;
    return `Search ${logSourceName(logSource) || 'the'} events with "${title}". ${abridge(description ?? '', 200)}`.trim();
  }
  const logs = listed(analytic?.logSources.map(({ name }) => name) ?? []);
  return analytic
    ? `Search ${logs || 'your logs'}: ${analytic.detection.summary ?? label}`
    : `Search your logs for ${label}.`;
}

function rarityOf(technique: Entity, threat: Identity, { playbook }: Hunt): string | undefined {
  if (threat.type === 'cve') return undefined;
  const [type, one, many] =
    threat.type === 'malware' ? (['malware', 'family', 'families'] as const) : (['actor', 'actor', 'actors'] as const);
  const others = playbook.usersOf(technique, type).reduce((count, { id }) => count + Number(id !== threat.id), 0);
  if (others === 0) return `No other ${one} is known to use it.`;
  return others === 1 ? `One other ${one} is known to use it.` : `${others} other ${many} are known to use it.`;
}
