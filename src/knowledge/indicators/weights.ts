import { decay, toScore } from '../../domain/index.js';
import type { Trust } from '../store/source.js';
import { type Evaluation, lifetimesOld, type Listing, type ListingState, stateOf } from './listing.js';

const BY_TRUST: Readonly<Record<Trust, number>> = { vendor: 0.85, curated: 0.8, community: 0.5 };
const BY_STATE: Readonly<Record<ListingState, number>> = {
  active: 1,
  weak: 0.5,
  aged: 0.6,
  expired: 0.25,
  context: 0.2,
  withdrawn: 0.1,
  benign: 1,
};
const STATED_SHARE = 0.75;
const PER_FURTHER_LIST = 0.06;
const HALF_LIFE_IN_LIFETIMES = 3;

/** 0..1: how far one listing can be relied on today, by its source, its stated confidence, its state and its age. */
export function weightOf(listing: Listing, evaluation: Evaluation): number {
  const { part, confidence, details } = listing;
  const trusted = Math.min(0.9, BY_TRUST[part.source.trust] + PER_FURTHER_LIST * Math.max(0, (details.lists ?? 0) - 2));
  const believed =
    confidence === undefined ? trusted : (STATED_SHARE * confidence) / 100 + (1 - STATED_SHARE) * trusted;
  const remaining = decay(lifetimesOld(listing, evaluation), HALF_LIFE_IN_LIFETIMES);
  return toScore(Math.max(0.01, believed * BY_STATE[stateOf(listing, evaluation)] * remaining));
}
