import { Injectable } from '@nestjs/common';
import { compareText, groupBy, memoised } from '../../domain/index.js';
import { type Edge, type Entity, evidenceIdsOf, graphOf, type Inquiry } from '../../knowledge/index.js';
import {
  admits,
  type Pivot,
  type Related,
  type RelatedType,
  relatedTypeOf,
  type RelationshipFinder,
} from '../related.js';
import { mayReach } from './filters.js';

/** The entities one edge away. */
@Injectable()
export class GraphRelationshipFinder implements RelationshipFinder {
  find(pivot: Pivot, inquiry: Inquiry): Related[] {
    const subject = graphOf(inquiry).entity(pivot.subject.id);
    if (!subject) return [];
    const byType = edgesByType(subject);

    const found: Related[] = [];
    for (const type of pivot.types) {
      const seen = new Set<Entity>();
      for (const edge of byType.get(type) ?? []) {
        const { predicate, support: score, lastSeen } = edge;
        const target = otherEnd(edge, subject);
        const direction = target === edge.to ? 'outgoing' : 'incoming';
        if (seen.has(target) || !admits(pivot, predicate, direction) || !mayReach(target, edge, pivot)) continue;
        const metadata = edge.active && target.active ? undefined : { inactive: true };
        found.push({ target, predicate, direction, score, evidenceIds: () => evidenceIdsOf(edge), lastSeen, metadata });
        if (seen.add(target).size === pivot.limit) break;
      }
    }
    return found;
  }
}

function otherEnd({ from, to }: Edge, subject: Entity): Entity {
  return from === subject ? to : from;
}

/** In the order of `byScore`. */
const edgesByType = memoised((subject: Entity): Map<RelatedType, Edge[]> => {
  const edges = [...subject.outgoing, ...subject.incoming].sort(
    (a, b) => b.support - a.support || compareText(otherEnd(a, subject).id, otherEnd(b, subject).id),
  );
  return groupBy(edges, (edge) => relatedTypeOf(otherEnd(edge, subject).type));
});
