import { createHash } from 'node:crypto';
import { addTo, entityId, slugOf } from '../../domain/index.js';
import type { Entry } from './entity.js';
import { type Cluster, nameOf } from './merge.js';
import { tierOf } from './rank.js';

const LONGEST_SLUG = 80;

/** Gives each entity its id. Where slugs collide, one that outranks the others keeps it; the rest append their external id. */
export function assignIds(clusters: readonly Cluster[]): Map<string, Cluster> {
  const rivalsByPlainId = new Map<string, Cluster[]>();
  for (const cluster of clusters) {
    const [entry] = cluster;
    const { type, slug } = entry.body;
    const id = entityId(type, slug ?? (slugOf(nameOf(cluster)).slice(0, LONGEST_SLUG) || distinction(entry)));
    addTo(rivalsByPlainId, id, cluster);
  }

  const assigned = new Map<string, Cluster>();
  for (const [plainId, rivals] of rivalsByPlainId) {
    const best = Math.min(...rivals.map(standing));
    const keeper = rivals.filter((rival) => standing(rival) === best).length === 1 ? best : undefined;
    for (const rival of rivals) {
      let id = standing(rival) === keeper ? plainId : `${plainId}-${distinction(rival[0])}`;
      if (id !== plainId && (rivalsByPlainId.has(id) || assigned.has(id))) id = `${plainId}-${digest(rival[0])}`;
      assigned.set(id, rival);
    }
  }
  return assigned;
}

function standing([entry]: Cluster): number {
  return (entry.body.status ? 10 : 0) + tierOf(entry);
}

function distinction(entry: Entry): string {
  return slugOf(entry.body.externalId ?? '') || digest(entry);
}

function digest(entry: Entry): string {
  return createHash('sha256').update(entry.evidenceId).digest('hex').slice(0, 8);
}
