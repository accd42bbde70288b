import { hash } from 'node:crypto';
import { DAY_MS, type Identity, type ObservableType } from '../../domain/index.js';
import type { Part } from '../store/source.js';
import type { Label } from './labels.js';
import type { ListingDetails, Standing } from './records.js';

export interface Indicator extends Identity {
  readonly type: ObservableType;
}

/** One source's record of one value. Times are epoch milliseconds. */
export interface Listing {
  readonly indicator: Indicator;
  readonly part: Part;
  readonly key: string;
  /** Marked above TLP:CLEAR. */
  readonly restricted: boolean;
  readonly standing: Standing | undefined;
  /** Points out of 100: as the record states, else as the operator set for its source. */
  readonly confidence: number | undefined;
  /** When the source last observed it, if it says. */
  readonly seenAt: number | undefined;
  /** The time from which it ages: the observation, else when it was listed, else the date of its file. */
  readonly freshAt: number;
  /** It has no date of its own. */
  readonly undated: boolean;
  readonly validUntil: number | undefined;
  readonly labels: readonly Label[];
  /** The keys of the events of its part that hold it. */
  readonly events: readonly string[];
  readonly reference: string | undefined;
  readonly details: ListingDetails;
}

/** In days, for each type. */
type Lifetimes = Readonly<Record<ObservableType, number>>;

/** A moment at which listings are judged. */
export interface Evaluation {
  /** Epoch milliseconds. */
  readonly now: number;
  readonly lifetimes: Lifetimes;
}

/** From the most to the least telling. */
export const LISTING_STATES = ['active', 'weak', 'aged', 'expired', 'context', 'withdrawn', 'benign'] as const;
export type ListingState = (typeof LISTING_STATES)[number];

export function stateOf(listing: Listing, evaluation: Evaluation): ListingState {
  const { standing, validUntil } = listing;
  if (standing !== undefined && standing !== 'weak') return standing;
  if (validUntil !== undefined && validUntil <= evaluation.now) return 'expired';
  if (lifetimesOld(listing, evaluation) < 1) return standing ?? 'active';
  return standing === 'weak' ? 'context' : 'aged';
}

/** The most telling state among a value's listings. */
export function overallState({
  listings,
  evaluation,
}: {
  listings: readonly Listing[];
  evaluation: Evaluation;
}): ListingState | undefined {
  const states = new Set(listings.map((listing) => stateOf(listing, evaluation)));
  return LISTING_STATES.find((state) => states.has(state));
}

/** Its age, in lifetimes of its type. */
export function lifetimesOld({ indicator, freshAt }: Listing, { now, lifetimes }: Evaluation): number {
  return Math.max(0, now - freshAt) / (lifetimes[indicator.type] * DAY_MS);
}

const LISTING_EVIDENCE = 'listing';
const DIGEST_LENGTH = 10;

/** It carries the indicator's id, so hydration needs no index of its own. */
export function listingEvidenceId({
  indicator,
  part,
  key,
}: Pick<Listing, 'part' | 'key'> & { indicator: { id: string } }): string {
  const digest = hash('sha256', `${part.source.name}\n${part.name}\n${key}`).slice(0, DIGEST_LENGTH);
  return `${LISTING_EVIDENCE}--${indicator.id}--${digest}`;
}

export function indicatorIdOfEvidence(evidenceId: string): string {
  return evidenceId.slice(`${LISTING_EVIDENCE}--`.length, -DIGEST_LENGTH - '--'.length);
}

export function typeOfIndicatorId(id: string): ObservableType {
  return id.slice(0, id.indexOf('-')) as ObservableType;
}
