import type { Applicability } from './ranges/listing.js';

/** Every reason for a product's status, with the status that it gives. */
export const REASONS = {
  in_affected_range: 'affected',
  affected_by_default: 'affected',
  release_listed: 'affected',

  fixed_version: 'unaffected',
  past_fix: 'unaffected',
  stated_unaffected: 'unaffected',
  outside_ranges: 'unaffected',
  not_listed: 'unaffected',

  sources_disagree: 'unknown',
  no_version: 'unknown',
  imprecise_version: 'unknown',
  distribution_build: 'unknown',
  incomparable_version: 'unknown',
  version_not_assessed: 'unknown',
  other_edition: 'unknown',
  other_release: 'unknown',
  unreadable_range: 'unknown',
  no_range: 'unknown',
  related_product: 'unknown',
  vendor_listed: 'unknown',
  no_product_data: 'unknown',
  unrecognised_product: 'unknown',
  cve_rejected: 'unknown',
} as const satisfies Record<string, Applicability>;

export type Reason = keyof typeof REASONS;

const RANKS = new Map(Object.keys(REASONS).map((reason, at) => [reason, at]));

/** Lower for the reason that tells more, among those of one status. */
export function rankOf(reason: Reason): number {
  return RANKS.get(reason) ?? 0;
}

/** What one listing, or one source, makes of an installed version. */
export interface Opinion {
  readonly reason: Reason;
  readonly range?: string;
  readonly fixedIn?: string;
  /** What must be true for the opinion to hold. */
  readonly condition?: string;
  /** Rests on a blanket statement ("all versions"), which another source's fix overrules. */
  readonly isBlanket?: boolean;
}

export function statusOf(opinion: Pick<Opinion, 'reason'>): Applicability {
  return REASONS[opinion.reason];
}

/** Of some opinions, the first whose reason tells most. */
export function mostTelling<Held extends Opinion>(opinions: readonly Held[]): Held {
  return opinions.reduce((best, next) =>
    next.reason !== best.reason && rankOf(next.reason) < rankOf(best.reason) ? next : best,
  );
}
