import { groupBy } from '../../domain/index.js';
import {
  LISTINGS,
  numberedPartName,
  type RecordKey,
  REPORTS,
  type StoredPart,
  unnumberedPartName,
  type WriteSession,
} from '../../knowledge/index.js';
import type { ParsedPart } from '../formats/format.js';

/** Of the parts that other files of the same name brought, this many are compared with a new file. */
const MOST_COMPARED = 8;

/** How a file is known again. An upload has neither. */
export type Home = Pick<StoredPart, 'path' | 'identity'>;

export interface Placement {
  /** The part that the file is to be. */
  readonly name: string;
  /** The part of another file that it replaces. */
  readonly replaces?: StoredPart;
  /** The part of another file of its name, which it leaves alone. */
  readonly beside?: StoredPart;
}

/** The parts that files of one name have in one source. */
interface Family {
  lastNumber: number;
  /** Those from before this import, that no file of it has taken. */
  readonly free: Map<string, StoredPart>;
  /** Their names, by identity or path. */
  readonly byHome: Map<string | undefined, string>;
}

/**
 * Every team has many files called iocs.txt. One replaces another only if it has the same home, or is plainly a newer
 * copy of it.
 */
export class Namesakes {
  private readonly families = new Map<string, Family>();
  private readonly stored: Map<string, StoredPart[]>;

  constructor(private readonly session: WriteSession) {
    this.stored = groupBy(session.allParts, ({ source, name }) => familyKey(source, unnumberedPartName(name)));
  }

  async place(part: ParsedPart, source: string, { path, identity }: Home): Promise<Placement> {
    const family = this.familyOf(source, part.name);
    const home = identity ?? path;
    const same = home === undefined ? undefined : family.byHome.get(home);
    const placement = same === undefined ? await this.placeByContent(part, source, path) : { name: same };
    family.free.delete(placement.name);
    family.byHome.delete(placement.replaces?.identity ?? placement.replaces?.path);
    family.byHome.set(home, placement.name);
    return placement;
  }

  /** Removes the parts of a name that this import did not bring, and returns how many records that withdraws. */
  async removeOthers(source: string, name: string): Promise<number> {
    const key = familyKey(source, name);
    let withdrawn = 0;
    for (const held of this.familyOf(source, name).free.values())
      if (held.name !== name) withdrawn += await this.session.removePart(held);
    this.stored.delete(key);
    this.families.delete(key);
    return withdrawn;
  }

  private async placeByContent(part: ParsedPart, source: string, path: string | undefined): Promise<Placement> {
    const family = this.familyOf(source, part.name);
    const others = likeliestFirst([...family.free.values()], path).slice(0, MOST_COMPARED);
    const replaces = others.length > 0 ? await this.earlierCopy(part, others) : undefined;
    if (replaces) return { name: replaces.name, replaces };
    let name: string;
    do name = numberedPartName(part.name, ++family.lastNumber);
    while (this.session.part(source, name));
    return { name, beside: others[0] };
  }

  /** The one that it shares most with, if that is half of the shorter of the two and not just a few values. */
  private async earlierCopy(part: ParsedPart, others: readonly StoredPart[]): Promise<StoredPart | undefined> {
    const incoming = subjectsOf(await keysOf(part));
    let [best, most]: [StoredPart | undefined, number] = [undefined, -1];
    for (const other of others) {
      const held = subjectsOf(await this.session.keysOf(other));
      const shared = [...held].filter((subject) => incoming.has(subject)).length;
      const least = Math.max(Math.min(held.size, incoming.size) / 2, held.size / 4);
      if (shared >= least && shared > most) [best, most] = [other, shared];
    }
    return best;
  }

  private familyOf(source: string, name: string): Family {
    const key = familyKey(source, name);
    let family = this.families.get(key);
    if (family) return family;
    const parts = this.stored.get(key) ?? [];
    family = {
      lastNumber: 0,
      free: new Map(parts.map((part) => [part.name, part])),
      byHome: new Map(parts.map((part) => [part.identity ?? part.path, part.name])),
    };
    this.families.set(key, family);
    return family;
  }
}

function familyKey(source: string, name: string): string {
  return `${source}\n${name}`;
}

/** Those in a folder of the same name, and then the newest. */
function likeliestFirst(parts: readonly StoredPart[], path: string | undefined): StoredPart[] {
  const ending = path
    ?.split(/(?=[\\/])/)
    .slice(-2)
    .join('');
  const isAlike = (part: StoredPart): number => Number(ending !== undefined && part.path?.endsWith(ending) === true);
  return parts.toSorted((a, b) => isAlike(b) - isAlike(a) || b.changedIn - a.changedIn);
}

async function keysOf({ rows }: ParsedPart): Promise<RecordKey[]> {
  const keys: RecordKey[] = [];
  for await (const batch of Symbol.asyncIterator in rows ? rows : [rows]) {
    for (const row of batch) if ('key' in row && !row.companion) keys.push({ table: row.table.name, key: row.key });
  }
  return keys;
}

/** What a part is about. A listing's key goes on to its port and date, which a newer copy may change. */
function subjectsOf(keys: readonly RecordKey[]): Set<string> {
  const values = keys.filter(({ table }) => table !== REPORTS.name);
  const subjectOf = ({ table, key }: RecordKey): string => (table === LISTINGS.name && key.split(' ', 1)[0]) || key;
  return new Set((values.length > 0 ? values : keys).map(subjectOf));
}
