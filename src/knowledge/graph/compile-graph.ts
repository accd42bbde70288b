import { addTo, compareText, type EntityType, VOCABULARIES } from '../../domain/index.js';
import { eachSliced } from '../snapshot/time-slicer.js';
import type { Pause } from '../snapshot/view.js';
import { assignIds } from './assign-ids.js';
import { buildEdges, sortEdges } from './build-edges.js';
import { type DraftEntity, EntityBuilder } from './build-entities.js';
import type { Entity, Entry, Link } from './entity.js';
import { Graph, type GraphEvidence } from './graph.js';
import { mergeEntries } from './merge.js';
import { Tier, tierOf } from './rank.js';
import type { Reference } from './records.js';

export interface GraphInput {
  readonly entries: readonly Entry[];
  readonly links: readonly Link[];
  /** Every id ever assigned, with the evidence ids of the entries that it stood for. */
  readonly servedIds: readonly { readonly id: string; readonly entries: readonly string[] }[];
}

const UUID_LENGTH = 36;

/** The same records give the same graph, in whatever order they come. */
export async function compileGraph({ entries, links, servedIds }: GraphInput, pause: Pause): Promise<Graph> {
  const builder = new EntityBuilder();
  const byEvidenceId = new Map<string, GraphEvidence>();
  const bySource = new Map<string, Map<string, DraftEntity>>();
  const byEntryKey = new Map<string, DraftEntity>();
  const clusters = await mergeEntries(entries, pause);
  await pause();
  await eachSliced(assignIds(clusters), pause, ([id, cluster]) => {
    const entity = builder.addCluster(id, cluster);
    for (const entry of cluster) {
      byEvidenceId.set(entry.evidenceId, { entry, entity });
      const { name } = entry.part.source;
      bySource.set(name, (bySource.get(name) ?? new Map<string, DraftEntity>()).set(entry.key, entity));
      // The galaxy refers to ATT&CK's objects by the bare UUID of their STIX id.
      for (const key of tierOf(entry) === Tier.attack ? [entry.key, entry.key.slice(-UUID_LENGTH)] : [entry.key]) {
        if (!byEntryKey.has(key)) byEntryKey.set(key, entity);
      }
    }
  });
  builder.addCveNicknames();

  const entityOf = (reference: Reference, link: Link): DraftEntity | undefined => {
    if ('key' in reference) {
      return bySource.get(link.part.source.name)?.get(reference.key) ?? byEntryKey.get(reference.key);
    }
    const identity = VOCABULARIES[reference.type]?.(reference.name);
    if (identity) return builder.ensure(identity);
    const named = builder.names.entityNamed(reference.name, new Set([reference.type]));
    return named && builder.byId.get(named.id);
  };
  await eachSliced(await buildEdges(links, entityOf, pause), pause, (edge) => {
    for (const link of edge.links) byEvidenceId.set(link.evidenceId, { link, edge });
  });

  const byType = new Map<EntityType, Entity[]>();
  const inIdOrder = [...builder.byId.values()].sort((a, b) => compareText(a.id, b.id));
  await eachSliced(inIdOrder, pause, (entity) => {
    sortEdges(entity);
    addTo(byType, entity.type, entity);
  });

  const byFormerId = new Map<string, Entity>();
  for (const { id, entries: formerEntries } of servedIds) {
    if (builder.byId.has(id)) continue;
    const survivor = formerEntries.map((evidenceId) => byEvidenceId.get(evidenceId)).find(Boolean);
    if (survivor && 'entity' in survivor) byFormerId.set(id, survivor.entity);
  }
  return new Graph(builder.names, { byId: builder.byId, byFormerId, byEntryKey, byType, byEvidenceId });
}
