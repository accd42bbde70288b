import type { Knowledge } from '../snapshot/knowledge.js';
import type { View } from '../snapshot/view.js';
import { partsHolding } from '../store/source.js';
import { compileGraph } from './compile-graph.js';
import type { Graph } from './graph.js';
import { GraphRepository } from './graph.repository.js';
import { GRAPH_RECORDS } from './records.js';
import { type GraphRecord, standingRecords } from './standing-records.js';

interface PartRecords {
  readonly changedIn: number;
  /** All else that its records carry. */
  readonly terms: string;
  readonly records: GraphRecord[];
}

/** The stored records, of which only those that changed are read again. */
const RECORDS: View<ReadonlyMap<number, PartRecords>> = {
  name: 'graph records',
  tables: [GRAPH_RECORDS.name],
  async build({ database, knowledge, previous }) {
    const repository = new GraphRepository(database);
    const byPart = new Map<number, PartRecords>();
    const unread: number[] = [];
    for (const { id, changedIn, source, licence, format, details } of partsHolding(
      knowledge.parts.values(),
      GRAPH_RECORDS,
    )) {
      const terms = JSON.stringify([source, licence, format, details.standing]);
      const held = previous?.get(id);
      if (held?.terms !== terms || held.changedIn > changedIn) {
        unread.push(id);
        byPart.set(id, { changedIn, terms, records: [] });
      } else if (held.changedIn < changedIn) {
        byPart.set(id, { changedIn, terms, records: await repository.records(knowledge, [id], { held }) });
      } else {
        byPart.set(id, held);
      }
    }
    for (const record of await repository.records(knowledge, unread)) byPart.get(record.part.id)?.records.push(record);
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
