import { Injectable } from '@nestjs/common';
import { type Edge, type Entity, evidenceIdsOf, graphOf, type Inquiry } from '../../knowledge/index.js';
import {
  admits,
  byScore,
  type Direction,
  type Pivot,
  type Related,
  type RelatedType,
  relatedTypeOf,
  type RelationshipFinder,
} from '../related.js';
import { mayReach } from './filters.js';

interface Neighbour extends Related {
  readonly target: Entity;
  readonly edge: Edge;
}

/** The entities one edge away. */
@Injectable()
export class GraphRelationshipFinder implements RelationshipFinder {
  private readonly ranked = new WeakMap<Entity, Map<RelatedType, Neighbour[]>>();

  find(pivot: Pivot, inquiry: Inquiry): Related[] {
    const subject = graphOf(inquiry).entity(pivot.subject.id);
    if (!subject) return [];
    let byType = this.ranked.get(subject);
    if (!byType) this.ranked.set(subject, (byType = neighboursOf(subject)));

    const found: Related[] = [];
    for (const type of pivot.types) {
      const seen = new Set<Entity>();
      for (const neighbour of byType.get(type) ?? []) {
        const { target, edge, direction } = neighbour;
        if (seen.has(target) || !admits(pivot, edge.predicate, direction) || !mayReach(target, edge, pivot)) continue;
        found.push(neighbour);
        if (seen.add(target).size === pivot.limit) break;
      }
    }
    return found;
  }
}

function neighboursOf(subject: Entity): Map<RelatedType, Neighbour[]> {
  const along = (edge: Edge, target: Entity, direction: Direction): Neighbour => ({
    target,
    edge,
    predicate: edge.predicate,
    direction,
    score: edge.support,
    evidenceIds: evidenceIdsOf(edge),
    lastSeen: edge.lastSeen,
    metadata: edge.active && target.active ? undefined : { inactive: true },
  });
  const neighbours = [
    ...subject.outgoing.map((edge) => along(edge, edge.to, 'outgoing')),
    ...subject.incoming.map((edge) => along(edge, edge.from, 'incoming')),
  ];
  const byType = new Map<RelatedType, Neighbour[]>();
  for (const neighbour of neighbours.sort(byScore)) {
    const type = relatedTypeOf(neighbour.target.type);
    if (!byType.get(type)?.push(neighbour)) byType.set(type, [neighbour]);
  }
  return byType;
}
