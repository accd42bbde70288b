import { compareText } from '../../domain/index.js';
import type { Entry, Stored } from './entity.js';

export const ATTACK_FORMAT = 'attack';
export const GALAXY_FORMAT = 'galaxy';

/** How much a source's word on names counts; lower is more. */
export const Tier = { attack: 0, galaxy: 1, rest: 2 } as const;

/** What a galaxy cluster's part says of its own standing: first among the clusters, or no higher than the rest. */
export type ClusterStanding = 'leading' | 'minor';

export function tierOf({ part }: Stored<unknown>): number {
  if (part.format === ATTACK_FORMAT) return Tier.attack;
  return part.format === GALAXY_FORMAT && part.details.standing !== 'minor' ? Tier.galaxy : Tier.rest;
}

function precedence(entry: Entry): number {
  const yieldsToAnother = entry.body.replacedBy !== undefined;
  const leads = entry.part.details.standing === 'leading';
  return (yieldsToAnother ? 100 : 0) + tierOf(entry) * 10 + (entry.body.status ? 2 : 0) + (leads ? 0 : 1);
}

/** The order in which entries speak for their entity. It never depends on when they were imported. */
export function byRank(a: Entry, b: Entry): number {
  return precedence(a) - precedence(b) || compareText(a.evidenceId, b.evidenceId);
}
