import { distinctBy, type Identity, memoised } from '../domain/index.js';
import { type Edge, edgesFrom, edgesTo, type Entity, placeOf } from '../knowledge/index.js';
import type { SupportingEvidence } from './prioritize.dto.js';
import { edgeEvidence } from './signal.js';
import { RELEVANCE } from './weights.js';

/** A sector or country that a threat goes after. */
export interface Target {
  readonly target: Identity;
  /** `Kimsuky targets`, `a report on Vidar names`: what is said before the target's name. */
  readonly statement: string;
  /** 0..1: how far the statement is about this threat. */
  readonly share: number;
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

/** A tool that anyone can download, or that more actors than this use, says nothing of who is attacked with it. */
const MOST_OPERATORS = 4;

export const reachOf = memoised(measure);

function measure(threat: Entity): Reach {
  const actingAs = [threat, ...edgesTo(threat, 'attributed_to').map(({ from }) => from)];
  const users = edgesTo(threat, 'uses').map(({ from }) => from);
  const isPublicTool = threat.entries[0]?.body.attributes?.software_type === 'tool';
  const operators = users.length <= MOST_OPERATORS && !isPublicTool ? users : [];
  const techniques = distinct(actingAs.flatMap((entity) => edgesFrom(entity, 'uses'))).filter(
    ({ to }) => to.type === 'technique',
  );
  return {
    targets: [
      ...actingAs.flatMap((entity) => targetsOf(entity, `${entity.name} targets`, 1)),
      ...edgesFrom(threat, 'attributed_to').flatMap(({ to }) =>
        targetsOf(to, `${to.name}, which is behind it, targets`, RELEVANCE.secondHand),
      ),
      ...operators.flatMap((user) =>
        targetsOf(user, `${user.name}, which uses ${threat.name}, targets`, RELEVANCE.secondHand),
      ),
    ],
    techniques,
    entries: techniques.filter(({ to }) => placeOf(to).tactics.some(({ shortname }) => shortname === 'initial-access')),
    exploits: distinct(actingAs.flatMap((entity) => edgesFrom(entity, 'exploits'))),
  };
}

function targetsOf(entity: Entity, statement: string, share: number): Target[] {
  const edges = edgesFrom(entity, 'targets');
  const sectors = edges.filter(({ to }) => to.type === 'sector').length;
  return edges.map((edge) => ({
    target: edge.to,
    statement,
    share,
    among: edge.to.type === 'sector' ? sectors : edges.length - sectors,
    evidence: edgeEvidence(edge),
  }));
}

function distinct(edges: readonly Edge[]): Edge[] {
  return distinctBy(edges, ({ to }) => to);
}
