import { CodeTable } from '../snapshot/code-table.js';
import type { Pause } from '../snapshot/view.js';
import { NO_POSTINGS, type Postings } from './postings.js';
import type { Report } from './report.js';

/** From a term's code to the reports that hold it. All of it is off the heap. */
export class TermIndex {
  /** A term's number is first the count of its postings, and once they are laid out, where they end. */
  private table = new CodeTable(2048);
  private termCount = 0;
  private all = NO_POSTINGS;

  static async of(reports: readonly Report[], pause: Pause): Promise<TermIndex> {
    const index = new TermIndex();
    await eachReport(reports, pause, (terms) => index.count(terms));
    index.layOut();
    await eachReport(reports, pause, (terms, position) => index.post(terms, position));
    return index;
  }

  postings(term: number): Postings {
    const { codes, numbers: ends } = this.table;
    const slot = this.table.slotOf(codeOf(term));
    return codes[slot] ? this.all.subarray(ends[slot - 1] ?? 0, ends[slot]) : NO_POSTINGS;
  }

  private count(terms: Uint32Array): void {
    if (this.termCount + terms.length > this.table.capacity) this.grow(this.termCount + terms.length);
    const { table } = this;
    for (const term of terms) {
      const slot = table.slotOf(codeOf(term));
      if (table.codes[slot] === 0) this.termCount++;
      table.set(slot, codeOf(term), (table.numbers[slot] ?? 0) + 1);
    }
  }

  private grow(capacity: number): void {
    const { codes, numbers } = this.table;
    const table = (this.table = new CodeTable(capacity));
    codes.forEach((code, from) => {
      if (code !== 0) table.set(table.slotOf(code), code, numbers[from] ?? 0);
    });
  }

  /** Turns each count into the place where that term's postings begin; posting then moves it to their end. */
  private layOut(): void {
    const { numbers } = this.table;
    let total = 0;
    numbers.forEach((count, slot) => {
      numbers[slot] = total;
      total += count;
    });
    this.all = new Uint32Array(total);
  }

  private post(terms: Uint32Array, position: number): void {
    const { table, all } = this;
    for (const term of terms) {
      const slot = table.slotOf(codeOf(term));
      const at = table.numbers[slot] ?? 0;
      all[at] = (position << 2) | (term & 3);
      table.numbers[slot] = at + 1;
    }
  }
}

/** The same at any prominence, and never zero. */
function codeOf(term: number): number {
  return (term | 3) >>> 0;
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
