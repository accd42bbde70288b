import { addressNumber, compareText, type Identity, OBSERVABLE_TYPES, parentDomains } from '../../domain/index.js';
import type { View } from '../snapshot/view.js';
import { readRecords } from '../store/read-records.js';
import { partsHolding } from '../store/source.js';
import type { Indicator } from './listing.js';
import { WARNING_ENTRIES } from './records.js';
import { ValueIndex } from './value-index.js';
import { WarningList } from './warning-list.js';

export interface WarningHit {
  readonly list: WarningList;
  /** The value, range or pattern that matched. */
  readonly entry: string;
  /** The domain above the value that matched, where the value itself didn't. */
  readonly parent?: string;
}

/** All the warning lists of a snapshot. */
export class WarningLists {
  static readonly NONE = new WarningLists([], new ValueIndex([]));

  private readonly withRanges: readonly WarningList[];
  private readonly byFirstOctet: (readonly WarningList[] | undefined)[] = [];
  private readonly withPatterns: ReadonlyMap<Identity['type'], readonly WarningList[]>;

  constructor(
    readonly lists: readonly WarningList[],
    private readonly values: ValueIndex<WarningList>,
  ) {
    this.withRanges = lists.filter((list) => list.ranges);
    this.withPatterns = new Map(
      OBSERVABLE_TYPES.map((type) => [type, lists.filter((list) => list.patterns.length > 0 && list.isMeantFor(type))]),
    );
  }

  /** The list of this name, if it has the entry. */
  holding(name: string, entry: string): WarningList | undefined {
    const withValue = this.values.listsWith(entry);
    return this.lists.find((list) => list.name === name && (withValue.includes(list) || list.hasRangeOrPattern(entry)));
  }

  /** One hit for each list that holds the value, by its nearest entry. A URL's host is a value of its own. */
  hits({ type, name }: Pick<Indicator, 'type' | 'name'>): WarningHit[] {
    const hits: WarningHit[] = [];
    const add = (hit: WarningHit): void => {
      if (!hits.some(({ list }) => list === hit.list)) hits.push(hit);
    };
    for (const list of this.values.listsWith(name)) add({ list, entry: name });
    if (type === 'domain') {
      for (const list of this.values.listsWith(`.${name}`)) add({ list, entry: `.${name}` });
      for (const parent of parentDomains(name)) {
        for (const list of this.values.listsWith(`.${parent}`)) add({ list, entry: `.${parent}`, parent });
        for (const list of this.values.listsWith(parent)) {
          if (list.kind !== 'suffix' && (list.coversSubdomains || name === `www.${parent}`))
            add({ list, entry: parent, parent });
        }
      }
    } else if (type === 'ip' && this.withRanges.length > 0) {
      const position = addressNumber(name);
      for (const list of this.withRangesNear(name)) {
        const entry = list.ranges?.entryHolding(position);
        if (entry !== undefined) add({ list, entry });
      }
    }
    for (const list of this.withPatterns.get(type) ?? []) {
      const entry = list.patterns.find((pattern) => pattern.test(name))?.entry;
      if (entry !== undefined) add({ list, entry });
    }
    return hits;
  }

  /** Most lists have no range in a given /8. */
  private withRangesNear(address: string): readonly WarningList[] {
    if (address.includes(':')) return this.withRanges;
    const octet = parseInt(address, 10);
    return (this.byFirstOctet[octet] ??= this.withRanges.filter(({ ranges }) =>
      ranges?.overlaps({ first: addressNumber(`${octet}.0.0.0`), last: addressNumber(`${octet}.255.255.255`) }),
    ));
  }
}

export const WARNING_LISTS: View<WarningLists> = {
  name: 'warning lists',
  tables: [WARNING_ENTRIES.name],
  async build({ database, knowledge, previous, pause }) {
    const parts = [...partsHolding(knowledge.parts.values(), WARNING_ENTRIES)].sort(
      (a, b) => compareText(a.name, b.name) || compareText(a.source.name, b.source.name),
    );
    const lists: WarningList[] = [];
    for (const part of parts) {
      const held = previous?.lists.find((list) => list.part.id === part.id && list.part.changedIn === part.changedIn);
      const list = held ?? new WarningList(part);
      lists.push(list);
      if (held) continue;
      const selection = { version: knowledge.version, partIds: [part.id] };
      for await (const page of readRecords(database, WARNING_ENTRIES, selection)) {
        for (const { entry } of page) list.add(entry);
      }
      list.seal();
    }
    return new WarningLists(lists, await new ValueIndex(lists).fill(pause));
  },
};
