import type { Knowledge } from '../snapshot/knowledge.js';
import type { View } from '../snapshot/view.js';
import { partsHolding } from '../store/source.js';
import { compileGraph } from './compile-graph.js';
import type { Graph } from './graph.js';
import { GraphRepository, type StoredGraphRow } from './graph.repository.js';
import { GRAPH_RECORDS } from './records.js';
import { standingRecords } from './standing-records.js';

type RowsByPart = ReadonlyMap<number, { readonly changedIn: number; readonly rows: StoredGraphRow[] }>;

/** The stored rows, of which only the parts that changed are read again. */
const GRAPH_ROWS: View<RowsByPart> = {
  name: 'graph rows',
  tables: [GRAPH_RECORDS.name],
  async build({ database, knowledge, previous }) {
    const byPart = new Map<number, { changedIn: number; rows: StoredGraphRow[] }>();
    const changed: number[] = [];
    for (const { id, changedIn } of partsHolding(knowledge.parts.values(), GRAPH_RECORDS)) {
      const held = previous?.get(id);
      if (held?.changedIn !== changedIn) changed.push(id);
      byPart.set(id, held?.changedIn === changedIn ? held : { changedIn, rows: [] });
    }
    for (const row of await new GraphRepository(database).rows(knowledge.version, changed)) {
      byPart.get(row.part_id)?.rows.push(row);
    }
    return byPart;
  },
};

export const GRAPH: View<Graph> = {
  name: 'graph',
  tables: [],
  uses: [GRAPH_ROWS],
  async build({ database, knowledge, pause }) {
    const rows = [...knowledge.view(GRAPH_ROWS).values()].flatMap((part) => part.rows);
    const records = await standingRecords(rows, knowledge, pause);
    return compileGraph({ ...records, servedIds: await new GraphRepository(database).servedIds() }, pause);
  },
};

export function graphOf({ knowledge }: { readonly knowledge: Knowledge }): Graph {
  return knowledge.view(GRAPH);
}
