import { Injectable } from '@nestjs/common';
import { type Identity, isObservableType } from '../domain/index.js';
import {
  edgesTo,
  type Entity,
  IndicatorMembers,
  type Inquiry,
  isThreat,
  kevListingOf,
  KnowledgeService,
  Platforms,
} from '../knowledge/index.js';
import { invalidField, withinBudget } from '../platform/index.js';
import { SubjectService, toSubject } from '../resolution/index.js';
import { bestKnownFor, chainOf, chainOwnersOf } from './chains.js';
import { findLeads, type Suspect, suspectsOf, type Trail } from './find-leads.js';
import type { AttackChain, HuntReply, HuntRequest, Observed } from './hunt.dto.js';
import { type Hunt, listed } from './hunt.js';
import { decideNext } from './next-decision.js';
import { ObservationReader } from './observations.js';
import { baselineLeads } from './pivots/behaviour-pivots.js';
import type { Exposures } from './pivots/exposure-pivots.js';
import { PLAYBOOK } from './playbook.js';
import { chooseLeads, FULL_HUNT, type HuntLimits, presentPivot } from './present-pivots.js';
import { CHAIN } from './weights.js';

const DEFAULT_PIVOTS = 10;
const FEW_LEADS = 3;
const MOST_OBSERVABLES_SHOWN = 20;
const THIN_COVERAGE = 0.5;

@Injectable()
export class HuntService {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly subjects: SubjectService,
    private readonly reader: ObservationReader,
    private readonly members: IndicatorMembers,
  ) {
    knowledge.register(PLAYBOOK);
  }

  async hunt(request: HuntRequest, inquiry: Inquiry, limits: HuntLimits = FULL_HUNT): Promise<HuntReply> {
    const { observed = {}, environment_context: environment = {}, options } = request;
    const isNamed = request.subject !== undefined || request.query !== undefined;
    if (!isNamed && !saysAnything(observed)) {
      throw invalidField(['body', 'subject'], 'Give a subject, a query, or something observed', 'missing');
    }
    const { subject, resolution } = await this.subjects.find(request, inquiry);
    // A query that names no one thing may still describe what was seen.
    const unread = subject ? undefined : request.query;
    const anomaly_summary = [observed.anomaly_summary, unread].filter(Boolean).join('\n');
    const observations = await this.reader.read({ ...observed, anomaly_summary }, subject, inquiry);
    const hunt: Hunt = {
      inquiry,
      environment,
      playbook: inquiry.knowledge.view(PLAYBOOK),
      platforms: new Platforms(environment.platforms ?? []),
      seenOn: new Platforms(textsIn(observed.telemetry_context)),
    };
    const exposures: Exposures = new Map();
    const trail: Trail = { subject, observations, exposures };
    const suspects = suspectsOf(observations, hunt);
    const leads = findLeads(trail, suspects, this.members, hunt);
    const isThin = leads.length < FEW_LEADS && observations.sightings.length === 0;

    const budgeted = (wanted: number): number => withinBudget(wanted, inquiry.call.agentContext);
    const { chosen, candidates } = chooseLeads(
      isThin ? [...leads, ...baselineLeads(subject, hunt)] : leads,
      budgeted(Math.min(options?.max_pivots ?? DEFAULT_PIVOTS, limits.pivots)),
    );
    const presented = await Promise.all(
      chosen.map(async ([lead, score]) => presentPivot(await lead.draft(), score, limits)),
    );
    const entity = subject && hunt.playbook.graph.entity(subject.id);
    const chainLimit = options?.include_attack_chains === false ? 0 : budgeted(limits.chains);
    const { chains, areLookalikes } = chainsFor(entity, trail, suspects, chainLimit, hunt);
    const { sightings } = observations;
    const shown = sightings.slice(0, budgeted(MOST_OBSERVABLES_SHOWN));
    const exposure = subject && exposures.get(subject.id);

    return {
      mode: subject || !saysAnything(observed) ? 'subject_led' : 'observation_led',
      resolution_status: subject ? 'resolved' : isNamed ? 'unresolved' : 'not_applicable',
      subject: subject ? toSubject(subject) : null,
      resolution: isNamed && !subject ? resolution : undefined,
      recommended_pivots: presented.map(({ pivot }) => pivot),
      likely_attack_chains: chains,
      next_decision: decideNext({
        subject,
        isAmbiguous: resolution.status === 'ambiguous',
        observations,
        exposure: exposure && { ...exposure, isExploited: isExploited(entity), isWholeInventory: false },
        hasLeads: leads.length > 0,
        isForOtherPlatforms: leads.length === 0 && !!entity && hunt.playbook.proceduresOf(entity).length > 0,
      }),
      caveats: [
        ...(isNamed && !subject
          ? [`The name is ${resolution.status === 'ambiguous' ? 'ambiguous' : 'not known'}, so no pivot comes from it.`]
          : []),
        ...(areLookalikes
          ? ['The chains are those of threats known for the same techniques. They are no attribution.']
          : []),
        ...caveatsOn(trail, hunt),
      ],
      metadata: {
        ...this.knowledge.metadata(inquiry, needsOf(subject, sightings.length > 0)),
        truncated:
          candidates > chosen.length || shown.length < sightings.length || presented.some(({ isCut }) => isCut),
        candidate_count: candidates,
        platforms: [...hunt.platforms.names].sort(),
        observables: shown.map(({ dossier, disposition }) => ({ ...toSubject(dossier.subject), disposition })),
      },
    };
  }
}

function saysAnything({ iocs, techniques, anomaly_summary, telemetry_context }: Observed): boolean {
  return !!(iocs?.length || techniques?.length || anomaly_summary?.trim() || textsIn(telemetry_context).length);
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return value.trim() ? [value] : [];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function isExploited(cve: Entity | undefined): boolean {
  return !!cve && (!!kevListingOf(cve) || edgesTo(cve, 'exploits').length > 0);
}

function needsOf(subject: Identity | undefined, hasObservables: boolean): string[] {
  const isValue = hasObservables || isObservableType(subject?.type ?? '');
  return ['attack', 'sigma', ...(subject?.type === 'cve' ? ['kev'] : []), ...(isValue ? ['warninglists'] : [])];
}

function chainsFor(
  subject: Entity | undefined,
  { observations }: Trail,
  suspects: readonly Suspect[],
  limit: number,
  hunt: Hunt,
): { chains: AttackChain[]; areLookalikes: boolean } {
  const observed = new Set([...observations.techniques, ...observations.described]);
  const chains: AttackChain[] = [];
  const add = (threats: readonly Entity[], share: number): void => {
    for (const threat of threats) {
      if (chains.length >= limit) return;
      const chain = chainOf(threat, { observed, share }, hunt);
      if (chain && !chains.some(({ chain_id }) => chain_id === chain.chain_id)) chains.push(chain);
    }
  };
  if (subject && (isThreat(subject.type) || subject.type === 'cve')) add(chainOwnersOf(subject, hunt.playbook), 1);
  if (subject?.type === 'cve')
    add(
      edgesTo(subject, 'exploits').map(({ from }) => from),
      CHAIN.attributed,
    );
  add(
    suspects.flatMap(({ entity }) => entity ?? []),
    CHAIN.attributed,
  );
  const techniques = [...(subject?.type === 'technique' ? [subject] : []), ...observed];
  if (chains.length > 0 || techniques.length === 0 || limit === 0) return { chains, areLookalikes: false };
  const observedOrAsked = new Set(techniques);
  for (const threat of bestKnownFor(techniques, hunt.playbook).slice(0, Math.min(limit, 2))) {
    const chain = chainOf(threat, { observed, favoured: observedOrAsked, share: CHAIN.lookalike }, hunt);
    if (chain) chains.push(chain);
  }
  return { chains, areLookalikes: chains.length > 0 };
}

function caveatsOn(
  { observations: { unknownTechniques, techniques } }: Trail,
  { platforms, environment }: Hunt,
): string[] {
  const elsewhere = techniques.filter((technique) => !platforms.run(technique)).map(({ name }) => name);
  return [
    unknownTechniques.length > 0 && `Not recognised as one technique: ${listed(unknownTechniques)}.`,
    elsewhere.length > 0 && `Not known on your platforms, so not hunted: ${listed(elsewhere)}.`,
    platforms.unrecognised.length > 0 &&
      `Not recognised as a platform: ${listed(platforms.unrecognised)}.${platforms.isAny ? ' Detections are for all platforms.' : ''}`,
    (environment.detection_coverage ?? 1) < THIN_COVERAGE &&
      'Detection coverage is thin: check that each log is collected before trusting an empty result.',
  ].filter((caveat) => caveat !== false);
}
