import type { Listing } from './listing.js';

export type ListingStrength = 'high_confidence_listing' | 'trusted_source' | 'corroborated';

const HIGH_CONFIDENCE = 75;
/** An aggregator's count of blocklists at which they back one another. */
const CORROBORATING_LISTS = 5;

/** Why some active listings are enough for `malicious`, if they are. */
export function strengthOf(active: readonly Listing[]): ListingStrength | undefined {
  if (active.some(({ confidence = 0 }) => confidence >= HIGH_CONFIDENCE)) return 'high_confidence_listing';
  if (active.some(({ part }) => part.source.trust !== 'community')) return 'trusted_source';
  const isBacked = new Set(active.map(({ part }) => part.source.name)).size > 1;
  return isBacked || active.some(({ details }) => (details.lists ?? 0) >= CORROBORATING_LISTS)
    ? 'corroborated'
    : undefined;
}
