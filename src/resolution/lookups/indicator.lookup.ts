import { Injectable } from '@nestjs/common';
import { type EntityType, OBSERVABLE_TYPES } from '../../domain/index.js';
import {
  indicatorIndexOf,
  Indicators,
  type Inquiry,
  isAttribution,
  listingEvidenceId,
  ListingRepository,
  LISTINGS,
  overallState,
} from '../../knowledge/index.js';
import type { EntityLookup, HeldEntity } from './entity-lookup.js';

const MOST_SHOWN = 10;

type Counts = Partial<Record<EntityType, number>>;

@Injectable()
export class IndicatorLookup implements EntityLookup {
  readonly types = OBSERVABLE_TYPES;
  private counted: { readonly version: number | undefined; readonly counts: Counts } | undefined;

  constructor(
    private readonly indicators: Indicators,
    private readonly repository: ListingRepository,
  ) {}

  async find(id: string, inquiry: Inquiry): Promise<HeldEntity | undefined> {
    const listings = await this.indicators.listings(id, inquiry);
    const [newest] = listings;
    if (!newest) return undefined;
    const evaluation = this.indicators.evaluationOf(inquiry);
    return {
      identity: newest.indicator,
      // Most look-ups only want the identity.
      get metadata() {
        const associations = listings
          .filter(({ standing }) => standing === undefined)
          .flatMap((listing) => indicatorIndexOf(inquiry).associationsOf(listing));
        const names = new Set(associations.filter(isAttribution).map(({ entity, stated }) => entity?.name ?? stated));
        return {
          ioc_state: overallState({ listings, evaluation }),
          sources: [...new Set(listings.map(({ part }) => part.source.name))].sort(),
          last_listed: new Date(newest.freshAt).toISOString(),
          listing_count: listings.length,
          attributions: [...names].slice(0, MOST_SHOWN),
          evidence_ids: listings.slice(0, MOST_SHOWN).map(listingEvidenceId),
          ...(Math.max(names.size, listings.length) > MOST_SHOWN && { truncated: true }),
        };
      },
    };
  }

  async count({ knowledge }: Inquiry): Promise<Counts> {
    const version = knowledge.tableVersions[LISTINGS.name];
    if (!this.counted || this.counted.version !== version)
      this.counted = { version, counts: await this.repository.countByType(knowledge) };
    return this.counted.counts;
  }
}
