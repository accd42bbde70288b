import { type Identity, isThreatOrCve } from '../domain/index.js';
import { type Entity, type IndicatorMembers, meaningKey } from '../knowledge/index.js';
import type { Hunt, Lead } from './hunt.js';
import type { Observations } from './observations.js';
import { behaviourLeads } from './pivots/behaviour-pivots.js';
import type { Exposures } from './exposures.js';
import { cveLeads, exploitedCveLeads } from './pivots/exposure-pivots.js';
import { indicatorLeads } from './pivots/indicator-pivots.js';
import { sightingLeads } from './pivots/sighting-pivots.js';
import { techniqueLeads } from './pivots/technique-pivots.js';
import { isBuiltIn, threatLeads } from './pivots/threat-pivots.js';
import { neighbourLeads, topicLeads } from './pivots/topic-pivots.js';
import { PIVOT_SCORES, TIES } from './weights.js';

export interface Trail {
  readonly subject: Identity | undefined;
  readonly observations: Observations;
  readonly exposures: Exposures;
}

/** A threat that the observations point to. */
export interface Suspect {
  /** Of its family of indicators. */
  readonly key: string;
  readonly entity: Entity | undefined;
  readonly reason: string;
}

const MOST_SUSPECTS = 3;

export function suspectsOf({ sightings, named }: Observations, { playbook: { graph } }: Hunt): Suspect[] {
  const suspects = new Map<string, Suspect>();
  const add = (key: string, reason: string): void => {
    if (!suspects.has(key)) suspects.set(key, { key, entity: graph.entity(key), reason });
  };
  for (const { attributions, dossier } of sightings) {
    for (const meaning of attributions.filter(({ type }) => isThreatOrCve(type))) {
      add(
        meaningKey(meaning),
        `The observed ${dossier.subject.type} is listed for ${meaning.entity?.name ?? meaning.stated}.`,
      );
    }
  }
  for (const { id, name } of named.filter((one) => isThreatOrCve(one.type) && !isBuiltIn(one)))
    add(id, `Your description names ${name}.`);
  return [...suspects.values()].slice(0, MOST_SUSPECTS);
}

export function findLeads(trail: Trail, suspects: readonly Suspect[], members: IndicatorMembers, hunt: Hunt): Lead[] {
  const { subject, observations, exposures } = trail;
  const cves = observations.named.filter(({ type }) => type === 'cve').slice(0, MOST_SUSPECTS);
  return [
    ...(subject ? subjectLeads(subject, exposures, members, hunt) : []),
    ...sightingLeads(observations, hunt),
    ...behaviourLeads(observations, hunt),
    ...cves.flatMap((cve) => cveLeads(cve, exposures, hunt)),
    ...suspects.flatMap(({ key, entity, reason }) => [
      ...indicatorLeads(key, members, hunt),
      ...(entity ? threatLeads(entity, { strength: TIES.described, preface: reason }, hunt) : []),
    ]),
  ];
}

function subjectLeads(subject: Identity, exposures: Exposures, members: IndicatorMembers, hunt: Hunt): Lead[] {
  if (subject.type === 'cve')
    return [...cveLeads(subject, exposures, hunt), ...indicatorLeads(subject.id, members, hunt)];
  const entity = hunt.playbook.graph.entity(subject.id);
  if (!entity) return [];
  if (isThreatOrCve(entity.type)) {
    return [
      ...threatLeads(entity, { strength: TIES.own }, hunt),
      ...exploitedCveLeads(entity, exposures, hunt),
      ...indicatorLeads(entity.id, members, hunt),
    ];
  }
  if (entity.type !== 'technique') return topicLeads(entity, hunt);
  const itself = { ...hunt.playbook.plainProcedure(entity), worth: PIVOT_SCORES.observedTechnique };
  return [...techniqueLeads([itself], { strength: TIES.own }, hunt), ...neighbourLeads(entity, hunt)];
}
