import { Injectable } from '@nestjs/common';
import { type Identity, listed } from '../domain/index.js';
import {
  type Entity,
  IndicatorMembers,
  type Inquiry,
  kevListingOf,
  KnowledgeService,
  Platforms,
} from '../knowledge/index.js';
import { invalidField, withinBudget } from '../platform/index.js';
import { type Resolution, shownSubject, SubjectService, toSubject } from '../resolution/index.js';
import { likelyChains } from './chains.js';
import { ExposureReader } from './exposures.js';
import { findLeads, suspectsOf, type Trail } from './find-leads.js';
import type { HuntReply, HuntRequest, Observed } from './hunt.dto.js';
import type { Hunt } from './hunt.js';
import { decideNext } from './next-decision.js';
import { isHarmless, ObservationReader } from './observations.js';
import { baselineLeads } from './pivots/baseline-pivots.js';
import { exploitersOf, PLAYBOOK } from './playbook.js';
import { chooseLeads, FULL_HUNT, type HuntLimits, isRepeatable, presentPivot } from './present-pivots.js';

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
    private readonly exposures: ExposureReader,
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
    const described = refusesNamesInText(resolution, inquiry) ? undefined : unread;
    const anomaly_summary = [observed.anomaly_summary, described].filter(Boolean).join('\n');
    const observations = await this.reader.read({ ...observed, anomaly_summary }, subject, inquiry);
    const hunt: Hunt = {
      inquiry,
      environment,
      playbook: inquiry.knowledge.view(PLAYBOOK),
      platforms: new Platforms(environment.platforms ?? []),
      seenOn: new Platforms(textsIn(observed.telemetry_context)),
    };
    const exposures = await this.exposures.read(subject, environment, inquiry);
    const trail: Trail = { subject, observations, exposures };
    const suspects = suspectsOf(observations, hunt);
    const leads = findLeads(trail, suspects, this.members, hunt);
    const isThin = leads.length < FEW_LEADS && (observations.sightings.length === 0 || !isHarmless(observations));

    const budgeted = (wanted: number): number => withinBudget(wanted, inquiry.call.agentContext);
    const { chosen, candidates } = chooseLeads(
      isThin ? [...leads, ...baselineLeads(subject, unread, hunt)] : leads,
      budgeted(Math.min(options?.max_pivots ?? DEFAULT_PIVOTS, limits.pivots)),
    );
    const lengths = { ...limits, detections: budgeted(limits.detections), references: budgeted(limits.references) };
    const presented = await Promise.all(
      chosen.map(async ([lead, score]) => presentPivot(await lead.draft(), score, lengths)),
    );
    const entity = subject && hunt.playbook.graph.entity(subject.id);
    const chainLimit = options?.include_attack_chains === false ? 0 : budgeted(limits.chains);
    const { chains, areLookalikes } = likelyChains(entity, observations, suspects, chainLimit, hunt);
    const { sightings } = observations;
    const shown = sightings
      .filter(({ dossier }) => isRepeatable(dossier.subject))
      .slice(0, budgeted(MOST_OBSERVABLES_SHOWN));
    const exposure = subject && exposures.get(subject.id);

    return {
      mode: subject || !saysAnything(observed) ? 'subject_led' : 'observation_led',
      resolution_status: subject ? 'resolved' : isNamed ? 'unresolved' : 'not_applicable',
      subject: subject ? shownSubject(subject, inquiry) : null,
      resolution: isNamed && !subject ? resolution : undefined,
      recommended_pivots: presented.map(({ pivot }) => pivot),
      likely_attack_chains: chains,
      next_decision: decideNext({
        subject,
        isAmbiguous: resolution.status === 'ambiguous',
        observations,
        exposure: exposure && { ...exposure, isExploited: isExploited(entity) },
        hasLeads: leads.length > 0,
        isForOtherPlatforms: leads.length === 0 && !!entity && hunt.playbook.proceduresOf(entity).length > 0,
      }),
      caveats: [
        ...(isNamed && !subject
          ? [
              `The name is ${resolution.status === 'ambiguous' ? 'ambiguous' : 'not known'}, so ${described ? 'the query was read only as a description of what was seen' : 'no pivot comes from it'}.`,
            ]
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

/** What the caller's constraints kept from being the subject must not come back in as a description. */
function refusesNamesInText({ candidate_count }: Resolution, { call }: Inquiry): boolean {
  const { strict_mode = false, min_resolution_confidence = 0 } = call.agentContext?.constraints ?? {};
  return strict_mode || (min_resolution_confidence > 0 && candidate_count > 0);
}

function saysAnything({ iocs, techniques, anomaly_summary, telemetry_context }: Observed): boolean {
  return !!(iocs?.length || techniques?.length || anomaly_summary?.trim() || textsIn(telemetry_context).length);
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return value.trim() ? [value] : [];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function isExploited(cve: Entity | undefined): boolean {
  return !!cve && (!!kevListingOf(cve) || exploitersOf(cve).length > 0);
}

function needsOf(subject: Identity | undefined, hasObservables: boolean): string[] {
  return ['attack', 'sigma', ...(subject?.type === 'cve' ? ['kev'] : []), ...(hasObservables ? ['warninglists'] : [])];
}

function caveatsOn(
  { observations: { unknownTechniques, techniques } }: Trail,
  { platforms, environment }: Hunt,
): string[] {
  const elsewhere = techniques.filter((technique) => !platforms.canRun(technique)).map(({ name }) => name);
  return [
    unknownTechniques.length > 0 && `Not recognised as one technique: ${listed(unknownTechniques)}.`,
    elsewhere.length > 0 && `Not known on your platforms, so not hunted: ${listed(elsewhere)}.`,
    platforms.unrecognised.length > 0 &&
      `Not recognised as a platform: ${listed(platforms.unrecognised)}.${platforms.isAny ? ' Detections are for all platforms.' : ''}`,
    (environment.detection_coverage ?? 1) < THIN_COVERAGE &&
      'Detection coverage is thin: check that each log is collected before trusting an empty result.',
  ].filter((caveat) => caveat !== false);
}
