import { type RecordKey, REPORTS, type StoredPart, type WriteSession } from '../../knowledge/index.js';
import type { ParsedPart } from '../formats/format.js';

/** Of the parts that other files of the same name brought, this many are compared with a new file. */
const MOST_COMPARED = 8;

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
  size: number;
  /** Those from before this import, that no file of it has taken. */
  readonly free: Map<string, StoredPart>;
  readonly byPath: Map<string | undefined, StoredPart>;
}

/**
 * Every team has many files called iocs.txt. One replaces another only if it is at the same path, or is plainly a newer
 * copy of it.
 */
export class Namesakes {
  private readonly families = new Map<string, Family>();

  constructor(private readonly session: WriteSession) {}

  async place(part: ParsedPart, source: string, path: string | undefined): Promise<Placement> {
    const family = this.familyOf(source, part.name);
    const same = path === undefined ? undefined : family.byPath.get(path);
    if (same && family.free.delete(same.name)) return { name: same.name };

    const others = likeliestFirst([...family.free.values()], path).slice(0, MOST_COMPARED);
    const replaces = others.length > 0 ? await this.earlierCopy(part, others) : undefined;
    if (replaces && family.free.delete(replaces.name)) return { name: replaces.name, replaces };
    return { name: numbered(part.name, ++family.size), beside: others[0] };
  }

  /** For a file that could not be read, so that the numbers in use have no gap. */
  release(source: string, part: ParsedPart, { name }: Placement): void {
    if (!this.session.part(source, name)) this.familyOf(source, part.name).size--;
  }

  /** Removes all but the first part of a name, and returns how many records that withdraws. */
  async removeOthers(source: string, name: string): Promise<number> {
    let withdrawn = 0;
    for (let number = 2, held; (held = this.session.part(source, numbered(name, number))); number++)
      withdrawn += await this.session.removePart(held);
    return withdrawn;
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
    let family = this.families.get(`${source}\n${name}`);
    if (family) return family;
    family = { size: 0, free: new Map(), byPath: new Map() };
    for (let held; (held = this.session.part(source, numbered(name, family.size + 1))); family.size++) {
      family.free.set(held.name, held);
      family.byPath.set(held.path, held);
    }
    this.families.set(`${source}\n${name}`, family);
    return family;
  }
}

/** No file's name has two slashes in it. */
function numbered(name: string, number: number): string {
  return number === 1 ? name : `${name}//${number}`;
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
  return new Set((values.length > 0 ? values : keys).map(({ key }) => key.split(' ', 1)[0] ?? key));
}
