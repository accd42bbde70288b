import { abridge, type EntityType, isObservableType, latestOf, memoised } from '../domain/index.js';
import {
  edgesFrom,
  type Entity,
  indicatorIndexOf,
  type Inquiry,
  kevListingOf,
  provenanceOf,
} from '../knowledge/index.js';

const LONGEST_DESCRIPTION = 1500;
const MOST_RECORDS = 12;

/** The sources or formats that each type of entity mainly comes from. */
export function sourcesOfType(type: EntityType | undefined): readonly string[] {
  switch (type) {
    case undefined:
    case 'actor':
    case 'malware':
      return ['attack', 'galaxy'];
    case 'sector':
    case 'country':
      return ['galaxy'];
    case 'cve':
      return ['kev'];
    case 'ip':
    case 'domain':
    case 'url':
    case 'hash':
    case 'email':
      return [];
    default:
      return ['attack'];
  }
}

/** The same for what is said about an entity. An observable needs some list of indicators, and no one in particular. */
export function sourcesAbout(type: EntityType, inquiry: Inquiry): readonly string[] {
  return isObservableType(type) && indicatorIndexOf(inquiry).sources.length === 0
    ? ['indicators']
    : sourcesOfType(type);
}

/** An entity's facts, spelt as replies show them. Of two sources' values for a fact, the higher-ranking one's stands. */
export const describeEntity = memoised(describe);

function describe(entity: Entity): Record<string, unknown> {
  const standing = entity.entries.filter(({ body }) => body.replacedBy === undefined).map(({ body }) => body);
  const origins = edgesFrom(entity, 'originates_from').map(({ to }) => to.id);
  const facts: [string, unknown][] = [
    ...standing.toReversed().flatMap(({ attributes }) => Object.entries(attributes ?? {})),
    ['description', entity.description && abridge(entity.description, LONGEST_DESCRIPTION)],
    ['external_ids', entity.externalIds],
    ['url', standing.find(({ url }) => url)?.url],
    ['platforms', entity.platforms],
    ['origin_countries', origins],
    ['first_seen', standing.find(({ firstSeen }) => firstSeen)?.firstSeen],
    ['last_seen', latestOf(standing.map(({ lastSeen }) => lastSeen))],
    ['known_exploited', entity.type === 'cve' ? kevListingOf(entity) !== undefined : undefined],
    [
      'replaces',
      entity.entries.flatMap(({ body }) => (body.replacedBy === undefined ? [] : (body.externalId ?? body.name))),
    ],
  ];
  return {
    ...Object.fromEntries(
      facts.filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0)),
    ),
    known: entity.entries.length + entity.incoming.length + entity.outgoing.length > 0,
    active: entity.active,
    sources: [...new Set(entity.entries.map(({ part }) => part.source.name))],
    records: entity.entries.slice(0, MOST_RECORDS).map(({ evidenceId, part, body, restricted }) => ({
      evidence_id: evidenceId,
      name: body.name,
      ...provenanceOf(part),
      access_level: restricted ? 'restricted' : 'public',
    })),
    truncated: entity.entries.length > MOST_RECORDS,
  };
}
