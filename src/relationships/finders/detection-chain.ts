import { type EntityType, THREAT_TYPES } from '../../domain/index.js';
import type { Predicate } from '../../knowledge/index.js';
import type { Direction } from '../related.js';

export interface Step {
  readonly predicate: Predicate;
  readonly direction: Direction;
  readonly arrivesAt: EntityType;
}

/** The way from a technique to each type that the chain joins it with. */
const FROM_TECHNIQUE = new Map<EntityType, readonly Step[]>([
  ['technique', []],
  ['tactic', [{ predicate: 'in_tactic', direction: 'outgoing', arrivesAt: 'tactic' }]],
  ...[...THREAT_TYPES].map((type): [EntityType, Step[]] => [
    type,
    [{ predicate: 'uses', direction: 'incoming', arrivesAt: type }],
  ]),
  ...(
    [
      { predicate: 'detects', direction: 'incoming', arrivesAt: 'detection_strategy' },
      { predicate: 'has_analytic', direction: 'outgoing', arrivesAt: 'analytic' },
      { predicate: 'requires_data', direction: 'outgoing', arrivesAt: 'data_component' },
      { predicate: 'provided_by', direction: 'outgoing', arrivesAt: 'data_source' },
    ] as const
  ).map((step, position, steps): [EntityType, Step[]] => [step.arrivesAt, steps.slice(0, position + 1)]),
]);

/** The steps from one type to another. The chain is a tree with techniques at its root, so there is one way or none. */
export function routeBetween(from: EntityType, to: EntityType): Step[] {
  const [back, forth] = [FROM_TECHNIQUE.get(from), FROM_TECHNIQUE.get(to)];
  if (!back || !forth || (THREAT_TYPES.has(from) && THREAT_TYPES.has(to))) return [];
  let shared = 0;
  while (shared < back.length && back[shared] === forth[shared]) shared++;
  const retraced = back.map(({ predicate, direction }, position): Step => ({
    predicate,
    direction: direction === 'outgoing' ? 'incoming' : 'outgoing',
    arrivesAt: back[position - 1]?.arrivesAt ?? 'technique',
  }));
  return [...retraced.slice(shared).reverse(), ...forth.slice(shared)];
}
