import {
  type Edge,
  type Entity,
  type Entry,
  KEV_FORMAT,
  type KevListing,
  type Link,
  type Predicate,
  provenanceOf,
} from '../../knowledge/index.js';
import type { Evidence } from '../evidence.js';

const VERBS: Record<Predicate, string> = {
  uses: 'uses',
  attributed_to: 'is attributed to',
  targets: 'targets',
  originates_from: 'originates from',
  exploits: 'exploits',
  indicates: 'indicates',
  mitigates: 'mitigates',
  subtechnique_of: 'is a sub-technique of',
  related_to: 'is related to',
  in_tactic: 'serves the tactic',
  detects: 'detects',
  has_analytic: 'has the analytic',
  requires_data: 'requires',
  provided_by: 'is provided by',
};

export const LINK_EVIDENCE_TYPE = 'relationship';

export function entryEvidenceType({ part }: Entry): string {
  return part.format === KEV_FORMAT ? 'kev_listing' : 'profile';
}

export function describeEntry(entry: Entry, entity: Entity): Evidence {
  const { body, part, restricted } = entry;
  const listing = part.format === KEV_FORMAT ? (body.attributes as KevListing) : undefined;
  const { publisher } = part.source;
  return {
    type: entryEvidenceType(entry),
    stance: 'supports',
    title: listing
      ? `${body.name} is known to be exploited: ${listing.vulnerability_name}`
      : `${publisher} on ${body.name}`,
    summary: body.description ?? `${publisher} lists ${body.name}.`,
    url: body.url ?? part.source.homepage ?? undefined,
    publishedAt: body.modifiedAt,
    attributes: { ...body.attributes, canonical_id: entity.id, external_id: body.externalId, status: body.status },
    details: { aliases: body.aliases, platforms: body.platforms, first_seen: body.firstSeen, last_seen: body.lastSeen },
    provenance: provenanceOf(part),
    restricted,
  };
}

export function describeLink({ body, part, restricted }: Link, { from, predicate, to }: Edge): Evidence {
  // A mapped technique may be the exploit's effect as well as its means.
  const verb =
    predicate === 'exploits' && from.type === 'technique' ? 'is part of the exploitation of' : VERBS[predicate];
  const title = `${labelOf(from)} ${verb} ${labelOf(to)}`;
  const ownEntry = [...from.entries, ...to.entries].find(
    (entry) => entry.part.source.name === part.source.name && entry.body.url,
  );
  return {
    type: LINK_EVIDENCE_TYPE,
    stance: predicate === 'related_to' ? 'contextual' : 'supports',
    title,
    summary: body.description ?? `${part.source.publisher} states that ${title}.`,
    url: body.url ?? body.citations?.[0]?.url ?? ownEntry?.body.url ?? part.source.homepage ?? undefined,
    publishedAt: body.date,
    attributes: {
      ...body.attributes,
      from: from.id,
      predicate,
      to: to.id,
      inferred: body.inferred,
      status: body.status,
    },
    details: { citations: body.citations },
    provenance: provenanceOf(part),
    restricted,
  };
}

function labelOf({ type, name, externalIds: [externalId] }: Entity): string {
  return type === 'technique' && externalId ? `${name} (${externalId})` : name;
}
