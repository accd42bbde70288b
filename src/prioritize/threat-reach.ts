import type { Identity } from '../domain/index.js';
import { type Edge, edgesFrom, edgesTo, type Entity, placeOf } from '../knowledge/index.js';
import type { SupportingEvidence } from './prioritize.dto.js';
import { edgeEvidence } from './signal.js';

/** A sector or country that a threat goes after. */
export interface Target {
  readonly target: Identity;
  /** `Kimsuky targets`, `a report on Vidar names`: what is said before the target's name. */
  readonly statement: string;
  readonly isSecondHand: boolean;
  /** How many of its kind the same threat or report has. */
  readonly among: number;
  readonly evidence: readonly SupportingEvidence[];
}

/** Whom a threat attacks and how, as the graph has it. */
export interface Reach {
  /** First-hand ones first. */
  readonly targets: readonly Target[];
  readonly techniques: readonly Edge[];
  /** Those of its techniques by which it gets in. */
  readonly entries: readonly Edge[];
  readonly exploits: readonly Edge[];
}

/** A tool that more actors than this use says nothing of who is attacked with it. */
const MOST_OPERATORS = 4;
const reaches = new WeakMap<Entity, Reach>();

export function reachOf(threat: Entity): Reach {
  let reach = reaches.get(threat);
  if (!reach) reaches.set(threat, (reach = measure(threat)));
  return reach;
}

function measure(threat: Entity): Reach {
  const actingAs = [threat, ...edgesTo(threat, 'attributed_to').map(({ from }) => from)];
  const users = edgesTo(threat, 'uses').map(({ from }) => from);
  const behind = [
    ...edgesFrom(threat, 'attributed_to').map(({ to }) => to),
    ...(users.length <= MOST_OPERATORS ? users : []),
  ];
  const techniques = distinct(actingAs.flatMap((entity) => edgesFrom(entity, 'uses'))).filter(
    ({ to }) => to.type === 'technique',
  );
  return {
    targets: [
      ...actingAs.flatMap((entity) => targetsOf(entity, `${entity.name} targets`, false)),
      ...behind.flatMap((entity) => targetsOf(entity, `${entity.name}, which is behind it, targets`, true)),
    ],
    techniques,
    entries: techniques.filter(({ to }) => placeOf(to).tactics.some(({ shortname }) => shortname === 'initial-access')),
    exploits: distinct(actingAs.flatMap((entity) => edgesFrom(entity, 'exploits'))),
  };
}

function targetsOf(entity: Entity, statement: string, isSecondHand: boolean): Target[] {
  const edges = edgesFrom(entity, 'targets');
  const sectors = edges.filter(({ to }) => to.type === 'sector').length;
  return edges.map((edge) => ({
    target: edge.to,
    statement,
    isSecondHand,
    among: edge.to.type === 'sector' ? sectors : edges.length - sectors,
    evidence: edgeEvidence(edge),
  }));
}

function distinct(edges: readonly Edge[]): Edge[] {
  const first = new Map<Entity, Edge>();
  for (const edge of edges) if (!first.has(edge.to)) first.set(edge.to, edge);
  return [...first.values()];
}
