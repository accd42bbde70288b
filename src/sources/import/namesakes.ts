import type { StoredPart, WriteSession } from '../../knowledge/index.js';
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
    const subjects = others.length > 0 ? await subjectsOf(part) : new Set<string>();
    for (const other of others) {
      if (!isNewerCopy(subjects, new Set((await this.session.keysOf(other)).map(subjectOf)))) continue;
      family.free.delete(other.name);
      return { name: other.name, replaces: other };
    }
    return { name: numbered(part.name, ++family.size), beside: others[0] };
  }

  /** For a file that could not be read, so that the numbers in use have no gap. */
  release(source: string, part: ParsedPart, { name }: Placement): void {
    if (!this.session.part(source, name)) this.familyOf(source, part.name).size--;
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

/** A listing's key goes on to its port and date, which a newer copy may change. */
function subjectOf(key: string): string {
  return key.split(' ', 1)[0] ?? key;
}

async function subjectsOf({ rows }: ParsedPart): Promise<Set<string>> {
  const subjects = new Set<string>();
  for await (const batch of Symbol.asyncIterator in rows ? rows : [rows]) {
    for (const row of batch) if ('key' in row && !row.companion) subjects.add(subjectOf(row.key));
  }
  return subjects;
}

/** They share half of the shorter one, and the new one is not just a few values out of the old. */
function isNewerCopy(incoming: ReadonlySet<string>, held: ReadonlySet<string>): boolean {
  const shared = [...held].filter((subject) => incoming.has(subject)).length;
  return shared >= Math.min(held.size, incoming.size) / 2 && shared >= held.size / 4;
}
