import { compareText, type Day, dayOf, type EntityType, memoised } from '../../domain/index.js';
import { ACTIVITY_PREDICATES, entryEvidenceType, LINK_EVIDENCE_TYPE } from '../../evidence/index.js';
import { type Edge, edgesFrom, edgesTo, type Entity, kevListingOf, type Predicate } from '../../knowledge/index.js';
import type { EvidenceRef } from '../verdict.js';
import type { Sign } from './threat-signs.js';

/** An entity that a source ties to the subject. */
export interface Tie {
  readonly entity: Entity;
  readonly evidence: EvidenceRef;
  /** When it was last seen or reported; undefined where no source says. */
  readonly day: Day | undefined;
}

/** What the graph says of a threat. Each list is best supported first and names an entity once. */
export interface ThreatProfile {
  readonly techniques: readonly Tie[];
  readonly malware: readonly Tie[];
  readonly exploitedCves: readonly Tie[];
  /** Of those, the ones in CISA's catalogue. */
  readonly knownExploited: readonly Tie[];
  /** Those who use, run or target the subject. */
  readonly users: readonly Tie[];
  readonly campaigns: readonly Tie[];
  readonly sectors: readonly Tie[];
  readonly countries: readonly Tie[];
  readonly origins: readonly Tie[];
  readonly mitigations: readonly Tie[];
  readonly detections: readonly Tie[];
  /** Every dated sign of activity, newest first. */
  readonly activity: readonly Sign[];
  readonly records: readonly EvidenceRef[];
  readonly sources: readonly string[];
}

export const profileOf = memoised(buildProfile);

function buildProfile(subject: Entity): ThreatProfile {
  const campaigns = ties(edgesTo(subject, 'attributed_to'), 'from', 'campaign');
  // What an actor's campaigns did, the actor did.
  const actingAs = [subject, ...campaigns.map(({ entity }) => entity)];
  const from = (predicate: Predicate, ...types: EntityType[]): Tie[] =>
    ties(
      actingAs.flatMap((entity) => edgesFrom(entity, predicate)),
      'to',
      ...types,
    );
  // A tactic is as widely used as its techniques are.
  const usedAs = [subject, ...edgesTo(subject, 'in_tactic').map((edge) => edge.from)];
  const usage = usedAs.flatMap((entity) => [...edgesTo(entity, 'uses'), ...edgesTo(entity, 'targets')]);
  const exploitedCves = from('exploits', 'cve');
  const edges = [...subject.outgoing, ...subject.incoming, ...usage].filter(({ active }) => active);
  const dated = [
    ...edges
      .filter(({ predicate }) => ACTIVITY_PREDICATES.includes(predicate))
      .flatMap((edge) => edge.links)
      .map(({ evidenceId, body }) => ({
        time: body.lastSeen ?? body.date,
        evidence: { id: evidenceId, type: LINK_EVIDENCE_TYPE },
      })),
    ...subject.entries.map((entry) => ({
      time: entry.body.lastSeen,
      evidence: { id: entry.evidenceId, type: entryEvidenceType(entry) },
    })),
  ];
  return {
    techniques: from('uses', 'technique'),
    malware: from('uses', 'malware'),
    exploitedCves,
    knownExploited: exploitedCves.filter(({ entity }) => kevListingOf(entity)),
    users: [
      ...ties(usage, 'from', 'actor', 'campaign', 'malware'),
      ...ties(edgesFrom(subject, 'attributed_to'), 'to', 'actor'),
    ],
    campaigns,
    sectors: from('targets', 'sector'),
    countries: from('targets', 'country'),
    origins: ties(edgesFrom(subject, 'originates_from'), 'to', 'country'),
    mitigations: ties(edgesTo(subject, 'mitigates'), 'from', 'mitigation'),
    detections: ties(edgesTo(subject, 'detects'), 'from', 'detection_strategy', 'data_component'),
    activity: dated
      .flatMap(({ time, evidence }) => (time === undefined ? [] : [{ day: dayOf(time), evidence }]))
      .sort((a, b) => b.day - a.day || compareText(a.evidence.id, b.evidence.id)),
    records: subject.entries.map((entry) => ({ id: entry.evidenceId, type: entryEvidenceType(entry) })),
    sources: [
      ...new Set([...subject.entries, ...edges.flatMap((edge) => edge.links)].map(({ part }) => part.source.name)),
    ].sort(),
  };
}

function ties(edges: readonly Edge[], end: 'from' | 'to', ...types: EntityType[]): Tie[] {
  const byEntity = new Map<Entity, Tie>();
  for (const edge of edges) {
    const entity = edge[end];
    const [link] = edge.links;
    if (!link || !types.includes(entity.type) || byEntity.has(entity)) continue;
    const day = edge.lastSeen === undefined ? undefined : dayOf(edge.lastSeen);
    byEntity.set(entity, { entity, evidence: { id: link.evidenceId, type: LINK_EVIDENCE_TYPE }, day });
  }
  return [...byEntity.values()];
}
