import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { memoised, nameKey, saturate, THREAT_TYPES, toScore } from '../../domain/index.js';
import { type Edge, type Entity, evidenceIdsOf, type Graph, graphOf, type Inquiry } from '../../knowledge/index.js';
import { byScore, type Pivot, type Related, type RelationshipFinder } from '../related.js';
import { routeBetween, type Step } from './detection-chain.js';
import { mayReach } from './filters.js';

/** A walk is ranked whole before any page is cut, so it is kept for the pages that follow. Counted in targets. */
const KEPT_TARGETS = 20_000;

/** The entities several steps along the detection chain, in either direction. */
@Injectable()
export class DetectionFinder implements RelationshipFinder {
  private readonly walksIn = memoised<Graph, LRUCache<string, Related[]>>(
    () => new LRUCache({ maxSize: KEPT_TARGETS, sizeCalculation: ({ length }) => length + 1 }),
  );

  find(pivot: Pivot, inquiry: Inquiry): Related[] {
    const graph = graphOf(inquiry);
    const subject = graph.entity(pivot.subject.id);
    if (!subject) return [];
    const walks = this.walksIn(graph);
    return [...pivot.types].flatMap((type) => {
      const route = type === 'ioc' ? [] : routeBetween(subject.type, type);
      if (route.length < 2 || !takes(route, pivot)) return [];
      const key = [subject.id, type, pivot.platform, pivot.includeInactive].join(' ');
      let ranked = walks.get(key);
      if (!ranked) walks.set(key, (ranked = walk(subject, route, pivot)));
      return ranked.slice(0, pivot.limit);
    });
  }
}

/** A route's predicate and direction are those of its last step. Naming any predicate on it is asking for it. */
function takes(route: readonly Step[], { predicates, direction }: Pivot): boolean {
  return (
    (direction === undefined || direction === route.at(-1)?.direction) &&
    route.some(({ predicate }) => predicates?.has(predicate) ?? true)
  );
}

interface Arrival {
  /** The first way found, which is along the best-supported edges. */
  readonly path: readonly string[];
  readonly edges: readonly Edge[];
  /** What it is ranked by: the subject's techniques that it covers, or else the analytics that lead to it. */
  readonly through: Set<Entity>;
}

function walk(subject: Entity, route: readonly Step[], pivot: Pivot): Related[] {
  const isThreat = THREAT_TYPES.has(subject.type);
  const counted = route.findIndex(
    ({ arrivesAt }, position) => position < route.length - 1 && arrivesAt === (isThreat ? 'technique' : 'analytic'),
  );
  const arrivals = new Map<Entity, Arrival>();
  const entities: Entity[] = [];
  const edges: Edge[] = [];
  const techniques = new Set<Entity>();

  const advance = (from: Entity, depth: number): void => {
    const step = route[depth];
    if (!step) {
      const arrival = arrivals.get(from) ?? {
        path: [subject, ...entities].map(({ id }) => id),
        edges: [...edges],
        through: new Set(),
      };
      arrivals.set(from, arrival);
      arrival.through.add(entities[counted >= 0 ? counted : depth - 2] ?? from);
      return;
    }
    for (const edge of from[step.direction]) {
      const next = step.direction === 'outgoing' ? edge.to : edge.from;
      if (edge.predicate !== step.predicate || next.type !== step.arrivesAt) continue;
      if (!agreeOnLogSource(edges[depth - 1], edge) || !mayReach(next, edge, pivot)) continue;
      if (depth === 0) techniques.add(next);
      entities[depth] = next;
      edges[depth] = edge;
      advance(next, depth + 1);
    }
  };
  advance(subject, 0);

  const last = route.at(-1);
  if (!last) return [];
  return [...arrivals]
    .map(([target, { path, edges: way, through }]): Related => ({
      target,
      predicate: last.predicate,
      direction: last.direction,
      score: toScore(isThreat ? through.size / techniques.size : saturate(through.size, 0.5)),
      evidenceIds: evidenceAlong(way),
      path,
      metadata: isThreat ? { techniques_covered: through.size } : undefined,
    }))
    .sort(byScore);
}

/** Apart from `walk`, or each kept result would hold all of its working. */
function evidenceAlong(way: readonly Edge[]): Related['evidenceIds'] {
  return () => way.flatMap(evidenceIdsOf);
}

const logSourcesNamedBy = memoised(({ links }: Edge): ReadonlySet<string> => {
  const logSources = links.flatMap(({ body }) => (body.attributes?.log_sources ?? []) as { name?: string }[]);
  return new Set(logSources.flatMap(({ name }) => (name ? nameKey(name) : [])));
});
const keyOf = memoised(({ name }: Entity): string => nameKey(name));

/** A component has many log sources, and an analytic reads only those that it names. */
function agreeOnLogSource(previous: Edge | undefined, edge: Edge): boolean {
  const [requires, provided] = edge.predicate === 'provided_by' ? [previous, edge] : [edge, previous];
  if (requires?.predicate !== 'requires_data' || provided?.predicate !== 'provided_by') return true;
  if (provided.to.externalIds.length > 0) return true;
  const named = logSourcesNamedBy(requires);
  return named.size === 0 || named.has(keyOf(provided.to));
}
