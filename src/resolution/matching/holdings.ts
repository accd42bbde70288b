import { distinctBy, toScore } from '../../domain/index.js';
import { type Holding, soleStrongest, Strength } from '../../knowledge/index.js';
import type { Match, MatchType, Outcome } from './match.js';

/** How sure each way of matching is, for a name that its entity holds most strongly. */
const CERTAINTY = { written: 1, respelt: 0.98, shortened: 0.9, fuzzy: 0.8 } as const;
export type Reading = keyof typeof CERTAINTY;

const COST_PER_STRENGTH = 0.025;
const RETIRED_STRENGTH = 6;
/** No candidate of a tie is likelier than not. */
const TIED_SHARE = 0.5;

export function matchOf(holding: Holding, reading: Reading): Match {
  const weakness = Math.min(Math.max(0, holding.strength - Strength.attackName), RETIRED_STRENGTH);
  return {
    identity: holding.entity,
    type: matchTypeOf(holding, reading),
    matchedOn: holding.name,
    score: toScore(CERTAINTY[reading] - weakness * COST_PER_STRENGTH),
  };
}

function matchTypeOf({ kind }: Holding, reading: Reading): MatchType {
  if (reading === 'fuzzy') return 'fuzzy';
  if (kind === 'external_id') return 'external_id';
  if (reading !== 'written') return 'normalized';
  return kind === 'name' ? 'exact' : 'alias';
}

/** Of holdings sorted strongest first: resolved when one is stronger than all others. */
export function outcomeOf(holdings: readonly Holding[], readingOf: (holding: Holding) => Reading): Outcome {
  const candidates = holdings.map((holding) => matchOf(holding, readingOf(holding)));
  return soleStrongest(holdings) ? resolvedAmong(candidates) : ambiguousAmong(candidates);
}

/** The first is the answer; the others score below it. */
export function resolvedAmong(candidates: readonly Match[]): Outcome {
  let ceiling = 1;
  const capped = candidates.map((match, position) => {
    const score = position === 0 ? match.score : Math.min(ceiling, toScore(match.score * TIED_SHARE));
    ceiling = score;
    return { ...match, score };
  });
  return { status: 'resolved', candidates: capped };
}

export function ambiguousAmong(candidates: readonly Match[]): Outcome {
  const distinct = distinctBy(candidates, ({ identity }) => identity.id);
  const halved = distinct.map((match) => ({ ...match, score: toScore(match.score * TIED_SHARE) }));
  return { status: 'ambiguous', candidates: halved.sort((a, b) => b.score - a.score) };
}
