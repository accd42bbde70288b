import { type EntityType, type Identity, memoised, nameKey } from '../../domain/index.js';
import {
  type Association,
  edgesFrom,
  type Entity,
  type Graph,
  type IndicatorIndex,
  isAttribution,
  type Listing,
} from '../../knowledge/index.js';

/** In points of confidence. They add up to at most 8. */
export interface BoostBreakdown {
  readonly mitre_breadth: number;
  readonly malware_context: number;
  readonly attribution: number;
  readonly targeting: number;
  readonly source_diversity: number;
}

export interface Enrichment {
  /** The actors, malware and campaigns named, each as the graph and as its source spells it. */
  readonly attributions: readonly string[];
  readonly attributedIds: readonly string[];
  /** ATT&CK ids: those that its events name, then those of what it is attributed to. */
  readonly techniques: readonly string[];
  readonly industries: readonly string[];
  readonly breakdown: BoostBreakdown;
  readonly boost: number;
}

interface Profile {
  readonly techniques: readonly string[];
  readonly industries: readonly string[];
}

const TECHNIQUES_FOR_FULL_BREADTH = 8;

/** What some listings are tied to, and how much that adds to the confidence in them. */
export function enrich(listings: readonly Listing[], index: IndicatorIndex, graph: Graph): Enrichment {
  const associations = listings.flatMap((listing) => index.associationsOf(listing));
  const threats = associations.filter(isAttribution);
  const attributedIds = distinct(threats.map(({ entity }) => entity?.id ?? []));
  const known = attributedIds.flatMap((id) => graph.entity(id) ?? []).map(profileOf);
  const named = (type: EntityType): Association[] => associations.filter((association) => association.type === type);
  const techniques = distinct([
    ...named('technique').map(({ entity, stated }) => (entity ? attackId(entity) : stated)),
    ...known.map((profile) => profile.techniques),
  ]);
  const industries = distinct([
    ...named('sector').map(({ entity, stated }) => entity?.name ?? stated),
    ...known.map((profile) => profile.industries),
  ]);
  const sources = new Set(listings.map(({ part }) => part.source.name)).size;
  const breakdown = {
    mitre_breadth: (2 * Math.min(techniques.length, TECHNIQUES_FOR_FULL_BREADTH)) / TECHNIQUES_FOR_FULL_BREADTH,
    malware_context: threats.some(({ type }) => type === 'malware') ? 1.5 : 0,
    attribution: threats.some(({ type }) => type !== 'malware') ? 1.5 : 0,
    targeting: Math.min(industries.length, 2) / 2,
    source_diversity: Math.min(Math.max(sources - 1, 0), 2),
  };
  const boost = Object.values(breakdown).reduce((sum, points) => sum + points, 0);
  return { attributions: namesOf(threats), attributedIds, techniques, industries, breakdown, boost };
}

function namesOf(threats: readonly Association[]): string[] {
  const names = new Map<string, string>();
  for (const { entity, stated } of threats) {
    // A file name such as "cobaltstrike" adds nothing to "Cobalt Strike".
    const isBareKey =
      entity !== undefined && stated === stated.toLowerCase() && nameKey(stated) === nameKey(entity.name);
    for (const name of [entity?.name ?? stated, ...(isBareKey ? [] : [stated])]) {
      if (!names.has(name.toLowerCase())) names.set(name.toLowerCase(), name);
    }
  }
  return [...names.values()];
}

const profileOf = memoised((entity: Entity): Profile => ({
  techniques: edgesFrom(entity, 'uses').flatMap(({ to }) => (to.type === 'technique' ? attackId(to) : [])),
  industries: edgesFrom(entity, 'targets').flatMap(({ to }) => (to.type === 'sector' ? to.name : [])),
}));

function attackId({ id }: Identity): string {
  return id.slice('technique--'.length).toUpperCase();
}

function distinct(groups: readonly (string | readonly string[])[]): string[] {
  const all = new Set<string>();
  for (const group of groups) {
    if (typeof group === 'string') all.add(group);
    else for (const item of group) all.add(item);
  }
  return [...all];
}
