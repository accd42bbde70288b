import { Injectable } from '@nestjs/common';
import { groupBy, type Identity, isObservableType, nameKey, observableFromId, toScore } from '../../domain/index.js';
import {
  graphOf,
  indicatorIndexOf,
  IndicatorMembers,
  Indicators,
  type Inquiry,
  type Listing,
  listingEvidenceId,
  type Member,
  stateOf,
  weightOf,
} from '../../knowledge/index.js';
import { admits, type Pivot, type Related, type RelatedType, type RelationshipFinder } from '../related.js';

/** A tie that isn't stated of the value itself counts for less. */
const SHARE = { listing: 1, event: 0.85, mention: 0.4 } as const;
const MOST_EVENTS = 5;

/** From a family to its indicators, and from a value to what it indicates and to the values listed with it. */
@Injectable()
export class IndicatorRelationshipFinder implements RelationshipFinder {
  constructor(
    private readonly indicators: Indicators,
    private readonly members: IndicatorMembers,
  ) {}

  find(pivot: Pivot, inquiry: Inquiry): Related[] | Promise<Related[]> {
    if (isObservableType(pivot.subject.type)) return this.ofValue(pivot, inquiry);
    const isWanted = pivot.types.has('ioc') && admits(pivot, 'indicates', 'incoming');
    return isWanted && indicatorIndexOf(inquiry).families.has(pivot.subject.id) ? this.ofFamily(pivot, inquiry) : [];
  }

  private async ofFamily(pivot: Pivot, inquiry: Inquiry): Promise<Related[]> {
    const members = await this.members.ofFamily(pivot.subject.id, pivot, inquiry);
    return members
      .slice(0, pivot.limit)
      .map((member) =>
        relatedIndicator(member, { predicate: 'indicates', direction: 'incoming', score: member.score }),
      );
  }

  private async ofValue(pivot: Pivot, inquiry: Inquiry): Promise<Related[]> {
    const { listings, evaluation } = await this.indicators.dossier(pivot.subject, inquiry);
    const standing = listings.filter(
      (listing) => pivot.includeInactive || !['withdrawn', 'expired'].includes(stateOf(listing, evaluation)),
    );
    const related = standing.flatMap((listing) => entitiesOf(listing, weightOf(listing, evaluation), pivot, inquiry));
    if (pivot.types.has('ioc') && admits(pivot, 'related_to', 'outgoing'))
      related.push(...(await this.companionsOf(standing, pivot, inquiry)));
    return onePerTarget(related.filter(({ target }) => target.id !== pivot.subject.id));
  }

  /** The same file's other hashes, and the indicators of the same events. */
  private async companionsOf(listings: readonly Listing[], pivot: Pivot, inquiry: Inquiry): Promise<Related[]> {
    const index = indicatorIndexOf(inquiry);
    const events = listings
      .flatMap((listing) => index.eventsOf(listing).map((event) => ({ event, listing })))
      .slice(0, MOST_EVENTS);
    // An indicator in several of the events must show the same evidence on a page of any size.
    const query = { limit: events.length > 1 ? Infinity : pivot.limit + 1, includeInactive: pivot.includeInactive };
    const ofEvents = await Promise.all(
      events.map(async ({ event, listing }) =>
        (await this.members.ofEvent(event, query, inquiry, listing.reference)).slice(0, query.limit).map((member) => {
          const related = relatedIndicator(member, {
            predicate: 'related_to',
            direction: 'outgoing',
            score: member.score,
          });
          return { ...related, metadata: { ...related.metadata, event: event.title } };
        }),
      ),
    );
    const hashes = listings.flatMap((listing) =>
      (listing.details.same_file ?? [])
        .flatMap((id) => observableFromId(id) ?? [])
        .map((target) => relatedBy(listing, target, 'related_to', 1, { same_file: true })),
    );
    return [...hashes, ...ofEvents.flat()];
  }
}

function entitiesOf(listing: Listing, weight: number, pivot: Pivot, inquiry: Inquiry): Related[] {
  return indicatorIndexOf(inquiry)
    .associationsOf(listing)
    .flatMap(({ entity, by }) => {
      const predicate =
        by === 'mention' || (listing.standing ?? 'withdrawn') !== 'withdrawn' ? 'related_to' : 'indicates';
      if (!entity || !pivot.types.has(entity.type as RelatedType) || !admits(pivot, predicate, 'outgoing')) return [];
      const { active = true, platforms = [] } = graphOf(inquiry).entity(entity.id) ?? {};
      const fitsPlatform = !pivot.platform || platforms.length === 0 || platforms.map(nameKey).includes(pivot.platform);
      if (!(active || pivot.includeInactive) || !fitsPlatform) return [];
      return relatedBy(listing, entity, predicate, toScore(weight * SHARE[by]));
    });
}

function relatedBy(
  listing: Listing,
  target: Identity,
  predicate: Related['predicate'],
  score: number,
  metadata?: Related['metadata'],
): Related {
  return {
    target,
    predicate,
    direction: 'outgoing',
    score,
    evidenceIds: () => [listingEvidenceId(listing)],
    lastSeen: lastSeenOf(listing),
    metadata,
  };
}

function relatedIndicator(
  { listing, state, evidenceIds }: Member,
  { predicate, direction, score }: Pick<Related, 'predicate' | 'direction' | 'score'>,
): Related {
  return {
    target: listing.indicator,
    predicate,
    direction,
    score,
    evidenceIds: () => evidenceIds,
    lastSeen: lastSeenOf(listing),
    metadata: { ioc_state: state },
  };
}

function lastSeenOf({ undated, freshAt }: Listing): string | undefined {
  return undated ? undefined : new Date(freshAt).toISOString();
}

/** The best-scored tie speaks for a target, with the evidence of all. */
function onePerTarget(related: readonly Related[]): Related[] {
  const ranked = related.toSorted((a, b) => b.score - a.score);
  return [...groupBy(ranked, ({ target }) => target.id).values()].map((ties) => {
    const best = ties[0] as Related;
    if (ties.length === 1) return best;
    return { ...best, evidenceIds: () => [...new Set(ties.flatMap((tie) => tie.evidenceIds()))] };
  });
}
