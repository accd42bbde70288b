import type { Relevance } from '../relevance.js';
import type { Sightings } from '../sightings.js';
import { activityOf, type Factors, freshnessOf, levelOf, type SignalDetails } from '../signal.js';
import { NO_MATCH } from './situation.js';

export function factorsOf({ volume, lastDay }: Sightings, { value }: Relevance, today: number, share: number): Factors {
  return { relevance: value, activity: share * activityOf(volume), freshness: freshnessOf(lastDay, today) };
}

/** What is said alike of a threat and of a cluster of indicators. */
export function commonDetails(
  sightings: Sightings,
  { matches, isElsewhere }: Relevance,
  factors: Factors,
): Omit<SignalDetails, 'title' | 'subject' | 'action' | 'advice'> {
  const explained = matches.map((match) => match.explain());
  return {
    confidence: sightings.confidence,
    freshness: factors.freshness,
    level: levelOf(sightings.volume),
    reasons: explained.map(({ reason }) => reason),
    suppressions: [
      ...(matches.length === 0 ? [NO_MATCH] : []),
      ...(isElsewhere ? ['other_platform: it runs only on platforms that you did not list'] : []),
    ],
    evidence: [...sightings.evidence.slice(0, 3), ...explained.flatMap(({ evidence }) => evidence)],
    firstDay: sightings.firstDay,
    lastDay: sightings.lastDay,
    factors,
  };
}
