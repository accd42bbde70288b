import { type Evaluation, type Listing, stateOf } from './listing.js';
import { isHostOfPopularSite, isSharedByMany, type ReputationLists, reputationOf } from './reputation.js';
import { strengthOf } from './strength.js';

/** What keeps one listing out, from the furthest from the feed to the nearest. */
const LISTING_OBSTACLES = [
  'not_listed',
  'source_not_in_feed',
  'withdrawn',
  'restricted',
  'context_only',
  'expired',
  'aged_out',
] as const;
type ListingObstacle = (typeof LISTING_OBSTACLES)[number];

export const FEED_EXCLUSIONS = [...LISTING_OBSTACLES, 'allowlisted', 'known_benign', 'shared_infrastructure'] as const;
type FeedExclusion = (typeof FEED_EXCLUSIONS)[number];

/** A first label that names what a site runs for all its users: mail, DNS, an API, or a public blockchain's node. */
const SERVICE_ROLE =
  /^(?:https?:\/\/)?(?:smtp|imap|pop|mail|mx|dns|ns|api|app|cdn|support|rpc|bsc|ethereum|polygon)\d*(?:-(?:rpc|mainnet|dataseed)\d*)?\./;

type FeedEligibility =
  | { readonly eligible: false; readonly reason: FeedExclusion }
  | {
      readonly eligible: true;
      /** Points out of 100; undefined when no source states one. */
      readonly confidence: number | undefined;
      /** Epoch milliseconds, as is `lastSeen`. */
      readonly freshnessAt: number;
      readonly freshnessBasis: 'last_seen' | 'last_feed_occurrence';
      readonly lastSeen: number | undefined;
    };

/**
 * Whether one value belongs in the feed, given its listings. Only the listings that qualify on their own give the
 * confidence and the times, so nothing is learnt from a source that may not be passed on.
 */
export function feedEligibility(
  listings: readonly Listing[],
  lists: ReputationLists,
  evaluation: Evaluation,
): FeedEligibility {
  let nearest = 0;
  let freshest: Listing | undefined;
  let confidence: number | undefined;
  let lastSeen: number | undefined;
  for (const listing of listings) {
    const obstacle = obstacleOf(listing, evaluation);
    if (obstacle) {
      nearest = Math.max(nearest, LISTING_OBSTACLES.indexOf(obstacle));
      continue;
    }
    if (!freshest || listing.freshAt > freshest.freshAt) freshest = listing;
    confidence = highest(confidence, listing.confidence);
    lastSeen = highest(lastSeen, listing.seenAt);
  }
  if (!freshest) return { eligible: false, reason: LISTING_OBSTACLES[nearest] ?? 'not_listed' };

  const reputation = reputationOf(freshest.indicator, lists, evaluation.now);
  if (reputation.allowed) return { eligible: false, reason: 'allowlisted' };
  if (reputation.local || reputation.benign) return { eligible: false, reason: 'known_benign' };
  if (isSharedByMany(reputation)) return { eligible: false, reason: 'shared_infrastructure' };
  // Posts name the mail servers and APIs that malware used along with its own hosts.
  const isServiceHost = isHostOfPopularSite(reputation) && SERVICE_ROLE.test(freshest.indicator.name);
  if (isServiceHost && !strengthOf(listings.filter((listing) => !obstacleOf(listing, evaluation))))
    return { eligible: false, reason: 'shared_infrastructure' };

  const freshnessAt = freshest.freshAt;
  const freshnessBasis = lastSeen === freshnessAt ? 'last_seen' : 'last_feed_occurrence';
  return { eligible: true, confidence, freshnessAt, freshnessBasis, lastSeen };
}

function obstacleOf(listing: Listing, evaluation: Evaluation): ListingObstacle | undefined {
  if (!listing.part.source.inFeed) return 'source_not_in_feed';
  if (listing.restricted) return 'restricted';
  const state = stateOf(listing, evaluation);
  if (state === 'active') return undefined;
  if (state === 'aged') return 'aged_out';
  return state === 'withdrawn' || state === 'expired' ? state : 'context_only';
}

function highest(held: number | undefined, offered: number | undefined): number | undefined {
  return held === undefined || (offered !== undefined && offered > held) ? offered : held;
}
