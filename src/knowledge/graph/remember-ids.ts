import type { Queryable } from '../../platform/index.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import { timeSlicer } from '../snapshot/time-slicer.js';
import { partsHolding } from '../store/source.js';
import { assignIds } from './assign-ids.js';
import { GraphRepository } from './graph.repository.js';
import { mergeEntries } from './merge.js';
import { GRAPH_RECORDS } from './records.js';
import { standingRecords } from './standing-records.js';

/** Notes which entries each id of a new version stands for, so that it leads to them after a rename or a merge. */
export async function rememberIds(database: Queryable, knowledge: Knowledge): Promise<void> {
  const repository = new GraphRepository(database);
  const pause = timeSlicer();
  const partIds = partsHolding(knowledge.parts.values(), GRAPH_RECORDS).map(({ id }) => id);
  const { entries } = await standingRecords(await repository.records(knowledge, partIds, { only: 'entry' }), pause);
  const assigned = [...assignIds(await mergeEntries(entries, pause))];
  await repository.rememberIds(
    assigned
      // An id made of an external id or a code can always be read back from the records.
      .filter(([, [entry]]) => entry.body.slug === undefined)
      .map(([id, cluster]) => ({ id, entries: cluster.map(({ evidenceId }) => evidenceId) })),
  );
}
