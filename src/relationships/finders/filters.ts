import { type EntityType, nameKey } from '../../domain/index.js';
import { type Edge, edgesFrom, type Entity } from '../../knowledge/index.js';
import type { Pivot } from '../related.js';

const BOUND_TO_PLATFORMS: readonly EntityType[] = ['technique', 'malware', 'analytic'];

/** Whether a step along an edge to an entity passes the pivot's `include_inactive` and `platform`. */
export function mayReach(target: Entity, edge: Edge, { includeInactive, platform }: Pivot): boolean {
  return (
    (includeInactive || (edge.active && target.active)) && (platform === undefined || isOnPlatform(target, platform))
  );
}

function isOnPlatform(entity: Entity, platform: string): boolean {
  if (entity.type === 'detection_strategy')
    return edgesFrom(entity, 'has_analytic').some(({ to }) => isOnPlatform(to, platform));
  return !BOUND_TO_PLATFORMS.includes(entity.type) || entity.platforms.some((name) => nameKey(name) === platform);
}
