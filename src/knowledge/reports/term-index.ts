import type { Pause } from '../snapshot/view.js';
import type { Report } from './report.js';

/** Reports in order of position, each as `position << 2 | prominence`. */
export type Postings = Uint32Array;

export const NO_POSTINGS: Postings = new Uint32Array(0);

/** From a term's code to the reports that hold it. All of it is off the heap, in three arrays. */
export class TermIndex {
  /** An open-addressed table of codes, each with its two lowest bits set so that none is zero. */
  private codes = new Uint32Array(1 << 12);
  /** By slot: first the number of a term's postings, and once they are laid out, where they end. */
  private ends = new Uint32Array(1 << 12);
  private termCount = 0;
  private all = NO_POSTINGS;

  static async of(reports: readonly Report[], pause: Pause): Promise<TermIndex> {
    const index = new TermIndex();
    await eachReport(reports, pause, (terms) => index.count(terms));
    index.layOut();
    await eachReport(reports, pause, (terms, position) => index.post(terms, position));
    return index;
  }

  postings(code: number): Postings {
    const slot = this.slotOf(code);
    return this.codes[slot] ? this.all.subarray(this.ends[slot - 1] ?? 0, this.ends[slot]) : NO_POSTINGS;
  }

  private slotOf(term: number): number {
    const { codes } = this;
    const code = (term | 3) >>> 0;
    const mask = codes.length - 1;
    let slot = (Math.imul(code, 0x9e3779b1) >>> 8) & mask;
    while (codes[slot] !== 0 && codes[slot] !== code) slot = (slot + 1) & mask;
    return slot;
  }

  private count(terms: Uint32Array): void {
    while ((this.termCount + terms.length) * 2 > this.codes.length) this.grow();
    for (const term of terms) {
      const slot = this.slotOf(term);
      if (this.codes[slot] === 0) this.termCount++;
      this.codes[slot] = term | 3;
      this.ends[slot] = (this.ends[slot] ?? 0) + 1;
    }
  }

  private grow(): void {
    const { codes, ends } = this;
    this.codes = new Uint32Array(codes.length * 2);
    this.ends = new Uint32Array(codes.length * 2);
    codes.forEach((code, from) => {
      if (code === 0) return;
      const slot = this.slotOf(code);
      this.codes[slot] = code;
      this.ends[slot] = ends[from] ?? 0;
    });
  }

  /** Turns each count into the place where that term's postings begin; posting then moves it to their end. */
  private layOut(): void {
    let total = 0;
    this.ends.forEach((count, slot) => {
      this.ends[slot] = total;
      total += count;
    });
    this.all = new Uint32Array(total);
  }

  private post(terms: Uint32Array, position: number): void {
    for (const term of terms) {
      const slot = this.slotOf(term);
      const at = this.ends[slot] ?? 0;
      this.all[at] = (position << 2) | (term & 3);
      this.ends[slot] = at + 1;
    }
  }
}

async function eachReport(
  reports: readonly Report[],
  pause: Pause,
  visit: (terms: Uint32Array, position: number) => void,
): Promise<void> {
  for (const report of reports) {
    visit(termsOf(report), report.position);
    if (report.position % 64 === 0) await pause();
  }
}

/** The terms of all copies, each once and at its most prominent. */
function termsOf({ copy, others }: Report): Uint32Array {
  if (!others.length) return copy.terms;
  const sorted = Uint32Array.from(
    [copy, ...others.map((other) => other.copy)].flatMap(({ terms }) => [...terms]),
  ).sort();
  return sorted.filter((term, at) => term >>> 2 !== (sorted[at + 1] ?? -1) >>> 2 || at === sorted.length - 1);
}

/** Where the first posting at or after a position stands, looking from an index onwards. */
export function seek(postings: Postings, position: number, from: number): number {
  let low = from;
  let high = postings.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((postings[middle] ?? 0) >>> 2 < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How prominent a term is in the report at a position, if it is there at all. */
export function prominenceIn(postings: Postings, position: number): number | undefined {
  const posting = postings[seek(postings, position, 0)];
  return posting !== undefined && posting >>> 2 === position ? posting & 3 : undefined;
}
