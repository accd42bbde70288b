import type { View } from '../snapshot/view.js';
import { readRecords, type StoredRow } from '../store/read-records.js';
import { type Part, partsHolding } from '../store/source.js';
import { type EventRecord, INDICATOR_EVENTS, LISTING_NOTES, LISTINGS } from './records.js';
import { type Tally, TallyRepository } from './tally.repository.js';

interface PartTallies {
  readonly changedIn: number;
  readonly tallies: Tally[];
  readonly events: (StoredRow & { readonly body: EventRecord })[];
}

/** Millions of listings as some thousands of tallies. Only the parts that changed are counted again. */
export const TALLIES: View<ReadonlyMap<number, PartTallies>> = {
  name: 'indicator tallies',
  tables: [LISTINGS.name, LISTING_NOTES.name, INDICATOR_EVENTS.name],
  async build({ database, knowledge, previous }) {
    const { version } = knowledge;
    const byPart = new Map<number, PartTallies>();
    const changed: Part[] = [];
    for (const part of partsHolding(knowledge.parts.values(), LISTINGS)) {
      const held = previous?.get(part.id);
      if (held?.changedIn !== part.changedIn) changed.push(part);
      byPart.set(
        part.id,
        held?.changedIn === part.changedIn ? held : { changedIn: part.changedIn, tallies: [], events: [] },
      );
    }
    for await (const page of new TallyRepository(database).tallies(version, changed)) {
      for (const tally of page) byPart.get(tally.part_id)?.tallies.push(tally);
    }
    for await (const page of readRecords(database, INDICATOR_EVENTS, {
      version,
      partIds: changed.map(({ id }) => id),
    })) {
      for (const event of page) byPart.get(event.part_id)?.events.push(event);
    }
    return byPart;
  },
};
