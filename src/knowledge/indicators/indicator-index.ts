import { hash } from 'node:crypto';
import { addTo, compareText } from '../../domain/index.js';
import { GRAPH } from '../graph/graph.view.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import { eachSliced } from '../snapshot/time-slicer.js';
import type { View } from '../snapshot/view.js';
import type { Part } from '../store/source.js';
import { Activity } from './activity.js';
import { isAttributable, type Label, LabelLinker, type Meaning, meaningKey } from './labels.js';
import type { Listing } from './listing.js';
import type { ListingSelection } from './listing.repository.js';
import type { EventRecord } from './records.js';
import { TALLIES } from './tallies.view.js';
import type { Tally } from './tally.repository.js';

export interface IndicatorEvent extends Omit<EventRecord, 'labels'> {
  /** The same on every installation. */
  readonly id: string;
  readonly key: string;
  readonly part: Part;
  /** The actors, malware, campaigns, techniques, sectors and CVEs that it is about. */
  readonly about: readonly Meaning[];
}

/** A listing's tie to an entity or family. */
export interface Association extends Meaning {
  /** listing: said of this value. event: said of its event. mention: one of many things that its event is about. */
  readonly by: 'listing' | 'event' | 'mention';
}

export function isAttribution(association: Association): boolean {
  return isAttributable(association) && association.by !== 'mention';
}

export interface Family extends Meaning {
  /** Its entity's id, else its type and name. */
  readonly key: string;
  readonly activity: Activity;
  readonly selection: ListingSelection;
}

/** An event about more actors or families than this doesn't attribute its indicators to any. */
const MOST_NAMED_BY_AN_EVENT = 3;

/** Which indicators belong to which entities and events, and how many. */
export class IndicatorIndex {
  /** Every actor, malware, campaign, technique and CVE with indicators, by `key`; names that no entity holds too. */
  readonly families = new Map<string, Family>();
  /** The events that hold indicators, in id order. */
  readonly events: (IndicatorEvent & { readonly activity: Activity })[] = [];
  /** The names of the sources that hold listings, sorted. */
  readonly sources: string[] = [];
  readonly eventsByKey = new Map<string, IndicatorEvent>();

  constructor(readonly linker: LabelLinker) {}

  activityOf(entityId: string): Activity | undefined {
    return this.families.get(entityId)?.activity;
  }

  eventsOf({ part, events }: Pick<Listing, 'part' | 'events'>): IndicatorEvent[] {
    return events.flatMap((key) => this.eventsByKey.get(`${part.id} ${key}`) ?? []);
  }

  /** What the listing's own labels name comes first, and outranks what its events name of the same type. */
  associationsOf(listing: Pick<Listing, 'part' | 'events' | 'labels'>): Association[] {
    const own = this.linker.meaningsOf(listing.labels);
    const found = new Map(
      own.map((meaning): [string, Association] => [meaningKey(meaning), { ...meaning, by: 'listing' }]),
    );
    for (const { about } of this.eventsOf(listing)) {
      for (const meaning of about) {
        const ofItsType = ({ type }: Meaning): boolean => type === meaning.type;
        const stated =
          isAttributable(meaning) && !own.some(ofItsType) && about.filter(ofItsType).length <= MOST_NAMED_BY_AN_EVENT;
        const held = found.get(meaningKey(meaning));
        if (!held || (stated && held.by === 'mention'))
          found.set(meaningKey(meaning), { ...meaning, by: stated ? 'event' : 'mention' });
      }
    }
    return [...found.values()];
  }
}

type Tallied = [Tally, Part][];

export const INDICATOR_INDEX: View<IndicatorIndex> = {
  name: 'indicator index',
  tables: [],
  uses: [GRAPH, TALLIES],
  async build({ knowledge, pause }) {
    const index = new IndicatorIndex(new LabelLinker(knowledge.view(GRAPH)));
    indexEvents(index, knowledge);
    const byFamily = new Map<string, { meaning: Meaning; tallied: Tallied }>();
    const byEvent = new Map<IndicatorEvent, Tallied>();
    for (const { tallies } of knowledge.view(TALLIES).values()) {
      for (const tally of tallies) {
        const part = knowledge.partOf(tally);
        if (!part) continue;
        const listing = { part, labels: tally.labels, events: tally.events };
        for (const event of index.eventsOf(listing)) addTo(byEvent, event, [tally, part]);
        for (const { by, ...meaning } of index.associationsOf(listing)) {
          if (by === 'mention' || meaning.type === 'sector') continue;
          const family = byFamily.get(meaningKey(meaning)) ?? { meaning, tallied: [] };
          byFamily.set(meaningKey(meaning), family);
          if (meaning.stated < family.meaning.stated) family.meaning = meaning;
          family.tallied.push([tally, part]);
        }
      }
      await pause();
    }
    for (const [key, { meaning, tallied }] of [...byFamily].sort(([a], [b]) => compareText(a, b))) {
      index.families.set(key, {
        ...meaning,
        key,
        activity: new Activity(tallied),
        selection: selectionOf(key, tallied, index),
      });
      await pause();
    }
    await eachSliced(byEvent, pause, ([event, tallied]) =>
      index.events.push({ ...event, activity: new Activity(tallied) }),
    );
    index.events.sort((a, b) => compareText(a.id, b.id));
    return index;
  },
};

export function indicatorIndexOf({ knowledge }: { readonly knowledge: Knowledge }): IndicatorIndex {
  return knowledge.view(INDICATOR_INDEX);
}

function indexEvents(index: IndicatorIndex, knowledge: Knowledge): void {
  const sources = new Set<string>();
  for (const [partId, { events }] of knowledge.view(TALLIES)) {
    sources.add(knowledge.parts.get(partId)?.source.name ?? '');
    for (const row of events) {
      const part = knowledge.partOf(row);
      if (!part) continue;
      const { labels, ...event } = row.body;
      const id = hash('sha256', `${part.source.name}\n${row.key}`).slice(0, 16);
      index.eventsByKey.set(`${partId} ${row.key}`, {
        ...event,
        id,
        key: row.key,
        part,
        about: index.linker.meaningsOf(labels),
      });
    }
  }
  index.sources.push(...[...sources].sort());
}

function selectionOf(key: string, tallied: Tallied, index: IndicatorIndex): ListingSelection {
  const labels = new Set<Label>();
  const events = new Set<string>();
  for (const [tally] of tallied) {
    const naming = tally.labels.filter((text) =>
      index.linker.meaningsOf([text]).some((meaning) => meaningKey(meaning) === key),
    );
    for (const text of naming) labels.add(text);
    if (naming.length === 0) for (const event of tally.events) events.add(event);
  }
  return { partIds: [...new Set(tallied.map(([, part]) => part.id))], labels: [...labels], events: [...events] };
}
