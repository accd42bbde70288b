import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { compareText, memoised } from '../../domain/index.js';
import type { Inquiry } from '../snapshot/inquiry.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import { type IndicatorEvent, indicatorIndexOf } from './indicator-index.js';
import { Indicators } from './indicators.service.js';
import { meaningKey } from './labels.js';
import { type Listing, listingEvidenceId, type ListingState, stateOf } from './listing.js';
import { ListingRepository, type ListingSelection } from './listing.repository.js';
import { isAboveSuspicion, reputationListsOf, reputationOf } from './reputation.js';
import { weightOf } from './weights.js';

/** One indicator of a family or an event. */
export interface Member {
  /** Its weightiest listing there. */
  readonly listing: Listing;
  readonly state: ListingState;
  readonly score: number;
  /** That listing's first. */
  readonly evidenceIds: string[];
}

interface MemberQuery {
  /** At least so many are returned, if there are as many. */
  readonly limit: number;
  /** Also those withdrawn or expired, and those too widely used or too well known to act on. */
  readonly includeInactive?: boolean;
}

interface Ranking {
  readonly members: readonly Member[];
  readonly isWhole: boolean;
}

const LISTINGS_RANKED = 1000;
const FEWEST_KEPT = 16;
const MEMBERS_KEPT = 20_000;
/** An undated listing is as fresh as its file, but ranks below what was really seen lately. */
const UNDATED_SHARE = 0.6;
const OTHER_REFERENCE_SHARE = 0.5;

/**
 * The indicators of a family or an event, best first. Finding them reads whole parts, which spares the import an index
 * on every row, so the top of each ranking is kept for as long as its snapshot.
 */
@Injectable()
export class IndicatorMembers {
  private readonly rankingsOf = memoised<Knowledge, LRUCache<string, Promise<Ranking>>>(
    () => new LRUCache({ maxSize: MEMBERS_KEPT }),
  );

  constructor(
    private readonly repository: ListingRepository,
    private readonly indicators: Indicators,
  ) {}

  /** By an entity's id, or another `Family.key`. */
  async ofFamily(key: string, query: MemberQuery, inquiry: Inquiry): Promise<readonly Member[]> {
    const index = indicatorIndexOf(inquiry);
    const family = index.families.get(key);
    const belongs = (listing: Listing): boolean =>
      index.associationsOf(listing).some((tie) => tie.by !== 'mention' && meaningKey(tie) === key);
    return family ? this.ranked(key, family.selection, belongs, query, inquiry) : [];
  }

  /** An event can be a whole day of a feed, so those that cite the same reference rank first. */
  ofEvent(event: IndicatorEvent, query: MemberQuery, inquiry: Inquiry, reference?: string): Promise<readonly Member[]> {
    const selection = { partIds: [event.part.id], labels: [], events: [event.key], reference };
    return this.ranked(`${event.part.id} ${event.key} ${reference}`, selection, () => true, query, inquiry);
  }

  private async ranked(
    name: string,
    selection: ListingSelection,
    belongs: (listing: Listing) => boolean,
    { limit, includeInactive = false }: MemberQuery,
    inquiry: Inquiry,
  ): Promise<readonly Member[]> {
    const rankings = this.rankingsOf(inquiry.knowledge);
    const key = `${inquiry.day} ${includeInactive} ${name}`;
    const pending = rankings.get(key);
    const held = pending && (await pending);
    if (held && (held.isWhole || held.members.length >= limit)) return held.members;

    // A caller who needs more than was kept is paging, and will be back for the rest.
    const kept = held ? LISTINGS_RANKED : Math.max(limit, FEWEST_KEPT);
    const ranking = this.repository.newest(inquiry.knowledge, selection, LISTINGS_RANKED).then((listings): Ranking => {
      const members = this.rank(listings.filter(belongs), selection.reference, includeInactive, inquiry);
      return { members: members.slice(0, kept), isWhole: members.length <= kept };
    });
    rankings.set(key, ranking, { size: 1 });
    const { members } = await ranking.finally(() => rankings.delete(key));
    rankings.set(key, ranking, { size: members.length + 1 });
    return members;
  }

  private rank(
    listings: readonly Listing[],
    reference: string | undefined,
    includeInactive: boolean,
    inquiry: Inquiry,
  ): Member[] {
    const evaluation = this.indicators.evaluationOf(inquiry);
    const lists = reputationListsOf(inquiry.knowledge);
    const scored = listings.map((listing) => {
      const share =
        (listing.undated ? UNDATED_SHARE : 1) *
        (reference && listing.reference !== reference ? OTHER_REFERENCE_SHARE : 1);
      return {
        listing,
        state: stateOf(listing, evaluation),
        score: Math.ceil(weightOf(listing, evaluation) * share * 10_000) / 10_000,
      };
    });
    scored.sort((a, b) => b.score - a.score || compareText(a.listing.indicator.id, b.listing.indicator.id));

    const members = new Map<string, Member>();
    for (const member of scored) {
      const { indicator } = member.listing;
      if (!includeInactive) {
        if (member.state === 'withdrawn' || member.state === 'expired') continue;

        if (isAboveSuspicion(reputationOf(indicator, lists, evaluation.now))) continue;
      }
      if (!members.has(indicator.id)) members.set(indicator.id, { ...member, evidenceIds: [] });
      members.get(indicator.id)?.evidenceIds.push(listingEvidenceId(member.listing));
    }
    return [...members.values()];
  }
}
