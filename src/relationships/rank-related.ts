import { distinctBy, toScore } from '../domain/index.js';
import { edgesFrom, type Graph } from '../knowledge/index.js';
import { byScore, type Related, type RelatedType, relatedTypeOf } from './related.js';

/** Each type's best in turn, so that the first page shows them all. A target found twice keeps its better finding. */
export function takeTypesInTurn(found: readonly Related[], types: readonly RelatedType[]): Related[] {
  const queues = new Map(types.map((type) => [type, [] as Related[]]));
  for (const related of distinctBy(found.toSorted(byScore), ({ target }) => target.id)) {
    queues.get(relatedTypeOf(related.target.type))?.push(related);
  }
  const ranked: Related[] = [];
  for (let turn = 0, waiting = [...queues.values()]; waiting.length > 0; turn++) {
    waiting = waiting.filter(({ length }) => length > turn);
    for (const queue of waiting) ranked.push(queue[turn] as Related);
  }
  return ranked;
}

const SECTOR_BOUND = new Set(['sector', 'actor', 'campaign']);

/** Moves those sectors, and the threats that target them, into the upper half of the scores, and their peers into the lower. */
export function favourSectors(found: readonly Related[], sectorIds: ReadonlySet<string>, graph: Graph): Related[] {
  return found.map((related) => {
    const entity = SECTOR_BOUND.has(related.target.type) ? graph.entity(related.target.id) : undefined;
    if (!entity) return related;
    const matches = sectorIds.has(entity.id) || edgesFrom(entity, 'targets').some(({ to }) => sectorIds.has(to.id));
    return {
      ...related,
      score: toScore((related.score + Number(matches)) / 2),
      metadata: { ...related.metadata, sector_match: matches },
    };
  });
}
