import type { Knowledge } from '../snapshot/knowledge.js';
import type { View } from '../snapshot/view.js';
import { SETTINGS } from '../store/manifest.js';
import { partsHolding } from '../store/source.js';
import { compileGraph } from './compile-graph.js';
import type { Graph } from './graph.js';
import { GraphRepository } from './graph.repository.js';
import { GRAPH_RECORDS } from './records.js';
import { type GraphRecord, standingRecords } from './standing-records.js';

type RecordsByPart = ReadonlyMap<number, { readonly state: string; readonly records: GraphRecord[] }>;

/** The stored records, of which only the parts that changed are read again. */
const RECORDS: View<RecordsByPart> = {
  name: 'graph records',
  tables: [GRAPH_RECORDS.name],
  async build({ database, knowledge, previous }) {
    const byPart = new Map<number, { state: string; records: GraphRecord[] }>();
    const changed: number[] = [];
    for (const { id, changedIn, licence } of partsHolding(knowledge.parts.values(), GRAPH_RECORDS)) {
      const state = [changedIn, knowledge.tableVersions[SETTINGS], licence].join(' ');
      const held = previous?.get(id);
      if (held?.state !== state) changed.push(id);
      byPart.set(id, held?.state === state ? held : { state, records: [] });
    }
    for (const record of await new GraphRepository(database).records(knowledge, changed))
      byPart.get(record.part.id)?.records.push(record);
    return byPart;
  },
};

export const GRAPH: View<Graph> = {
  name: 'graph',
  tables: [],
  uses: [RECORDS],
  async build({ database, knowledge, pause }) {
    const records = [...knowledge.view(RECORDS).values()].flatMap((part) => part.records);
    const servedIds = await new GraphRepository(database).servedIds();
    return compileGraph({ ...(await standingRecords(records, pause)), servedIds }, pause);
  },
};

export function graphOf({ knowledge }: { readonly knowledge: Knowledge }): Graph {
  return knowledge.view(GRAPH);
}
