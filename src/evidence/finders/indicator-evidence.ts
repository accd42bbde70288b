import { abridge, dateOf, dayOf, toScore } from '../../domain/index.js';
import {
  type AllowlistEntry,
  type Evaluation,
  INDICATOR_EVIDENCE_TYPES,
  indicatorIndexOf,
  type Inquiry,
  isAttribution,
  type Listing,
  type ListingState,
  provenanceOf,
  stateOf,
  type WarningClass,
  type WarningHit,
} from '../../knowledge/index.js';
import type { Evidence, Stance } from '../evidence.js';

/** Towards the claim that the value was seen in an attack. An old listing still says so. */
export const STANCE_OF_STATE: Readonly<Record<ListingState, Stance>> = {
  active: 'supports',
  aged: 'supports',
  expired: 'supports',
  weak: 'contextual',
  context: 'contextual',
  withdrawn: 'contradicts',
  benign: 'contradicts',
};

const VERB_OF_STATE: Readonly<Record<ListingState, string>> = {
  active: 'lists',
  aged: 'listed',
  expired: 'listed, for a time now past,',
  weak: 'has a few reports of',
  context: 'names, as context only,',
  withdrawn: 'has withdrawn its listing of',
  benign: 'marks as benign',
};

const LONGEST_VALUE_IN_A_LIST = 1000;

const isoTime = (time: number | undefined): string | undefined =>
  time === undefined ? undefined : new Date(time).toISOString();

export function describeListing(listing: Listing, evaluation: Evaluation, inquiry: Inquiry): Evidence {
  const index = indicatorIndexOf(inquiry);
  const { indicator, part, details, confidence } = listing;
  const state = stateOf(listing, evaluation);
  const [event] = index.eventsOf(listing);
  const threats = index.associationsOf(listing).filter(isAttribution);
  const names = threats.map(({ entity, stated }) => entity?.name ?? stated);
  const facts = [
    names.length > 0 && `tied to ${names.join(', ')}`,
    details.threat_type && `as ${details.threat_type.replaceAll('_', ' ')}`,
    details.port && `on port ${details.port}`,
    details.lists && `on ${details.lists} blocklist${details.lists === 1 ? '' : 's'}`,
    confidence !== undefined && `with confidence ${confidence}%`,
    `${listing.seenAt === undefined ? 'dated' : 'seen'} ${dateOf(dayOf(listing.freshAt))}`,
    event && `in "${event.title}"`,
  ];
  const shown = abridge(indicator.name, inquiry.longestName ?? LONGEST_VALUE_IN_A_LIST);
  const title = `${part.source.name} ${VERB_OF_STATE[state]} ${shown}`;
  return {
    type: INDICATOR_EVIDENCE_TYPES.listing,
    stance: STANCE_OF_STATE[state],
    title,
    summary: `${[title, ...facts].filter(Boolean).join(', ')}. ${details.comment ?? ''}`.trim(),
    url: listing.reference ?? event?.url ?? part.source.homepage ?? undefined,
    publishedAt: isoTime(listing.freshAt),
    attributes: {
      ...details,
      indicator_id: indicator.id,
      indicator_type: indicator.type,
      value: shown,
      ioc_state: state,
      trust: part.source.trust,
      confidence: confidence === undefined ? undefined : toScore(confidence / 100),
      last_seen: isoTime(listing.seenAt),
      valid_until: isoTime(listing.validUntil),
      attributions: names,
      event: event?.title,
    },
    details: { value: indicator.name },
    provenance: provenanceOf(part),
    restricted: listing.restricted,
  };
}

const MEANING_OF_CLASS: Readonly<Record<WarningClass, string>> = {
  benign: 'It lists values that are harmless, or too widely used to block.',
  shared: 'It lists infrastructure that many parties share, which neither clears nor condemns any one of them.',
  context: 'It gives context, and neither clears nor condemns.',
};

export function describeWarning({ list, entry }: WarningHit): Evidence {
  return {
    type: INDICATOR_EVIDENCE_TYPES.warninglist,
    stance: list.class === 'benign' ? 'contradicts' : 'contextual',
    title: list.details.title,
    summary: `The warning list ${list.name} holds ${entry}. ${MEANING_OF_CLASS[list.class]}`,
    url: list.part.source.homepage ?? undefined,
    attributes: { warning_list: list.name, class: list.class, entry, match_type: list.details.match },
    provenance: provenanceOf(list.part),
  };
}

export function describeAllowance({ value, reason, expiresAt, createdAt }: AllowlistEntry): Evidence {
  return {
    type: INDICATOR_EVIDENCE_TYPES.allowlist,
    stance: 'contradicts',
    title: `The operator's allowlist holds ${value}`,
    summary: reason || 'No reason was given.',
    publishedAt: createdAt.toISOString(),
    attributes: { value, expires_at: expiresAt?.toISOString() },
    provenance: { source: 'allowlist', publisher: "This service's operator", licence: "The operator's own" },
  };
}
