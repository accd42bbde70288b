import { distance } from 'fastest-levenshtein';

export interface NearKey {
  readonly key: string;
  readonly edits: number;
}

const MOST_EDITS = 2;

/** Finds the keys within two typing errors of a given one. Their digits must be the same. */
export class NearNames {
  private readonly buckets = new Map<string, { keys: string[]; letters: number[] }>();

  add(key: string): void {
    const id = `${digitsOf(key)} ${key.length}`;
    const bucket = this.buckets.get(id) ?? { keys: [], letters: [] };
    bucket.keys.push(key);
    bucket.letters.push(letterSet(key));
    this.buckets.set(id, bucket);
  }

  near(key: string): NearKey[] {
    const found: NearKey[] = [];
    const digits = digitsOf(key);
    const letters = letterSet(key);
    for (let length = key.length - MOST_EDITS; length <= key.length + MOST_EDITS; length++) {
      const bucket = this.buckets.get(`${digits} ${length}`);
      if (!bucket) continue;
      for (let position = 0; position < bucket.letters.length; position++) {
        // An edit brings in at most one new letter and takes away at most one, which rules out nearly every key.
        const others = bucket.letters[position] ?? 0;
        if (!hasAtMostTwoBits(letters & ~others) || !hasAtMostTwoBits(others & ~letters)) continue;
        const other = bucket.keys[position] ?? '';
        const edits = typingErrors(key, other);
        if (edits <= MOST_EDITS) found.push({ key: other, edits });
      }
    }
    return found;
  }
}

/** Levenshtein's distance, except that two swapped neighbours are one error when they are the only one. */
export function typingErrors(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let first = 0;
  while (a[first] === b[first]) first++;
  return a[first] === b[first + 1] && a[first + 1] === b[first] && a.slice(first + 2) === b.slice(first + 2) ? 1 : 2;
}

function digitsOf(key: string): string {
  return key.match(/\p{N}+/gu)?.join('.') ?? '';
}

function letterSet(key: string): number {
  let set = 0;
  for (let position = 0; position < key.length; position++) set |= 1 << (key.charCodeAt(position) % 30);
  return set;
}

function hasAtMostTwoBits(bits: number): boolean {
  const withoutOne = bits & (bits - 1);
  return (withoutOne & (withoutOne - 1)) === 0;
}
