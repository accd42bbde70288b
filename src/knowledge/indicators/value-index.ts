import { termCode } from '../../domain/index.js';
import { CodeTable } from '../snapshot/code-table.js';
import type { Pause } from '../snapshot/view.js';

/** Values with a line break after each. */
interface HasValues {
  readonly values: string;
}

const NONE: readonly never[] = [];

/** Which lists hold a value. It points into their text, and so takes a quarter of the memory that a Map would. */
export class ValueIndex<List extends HasValues> {
  /** From a value's code to where it starts, counting through all the lists' texts in turn. */
  private readonly table: CodeTable;
  private readonly listStarts: number[] = [];

  /** It finds nothing until it is filled. */
  constructor(private readonly lists: readonly List[]) {
    let [count, length] = [0, 0];
    for (const { values } of lists) {
      for (let at = 0; at < values.length; at = values.indexOf('\n', at) + 1) count++;
      this.listStarts.push(length);
      length += values.length;
    }
    this.table = new CodeTable(count);
  }

  async fill(pause: Pause): Promise<this> {
    for (const [position, { values }] of this.lists.entries()) {
      for (let start = 0, end; start < values.length; start = end + 1) {
        end = values.indexOf('\n', start);
        this.add(codeOf(values.slice(start, end)), (this.listStarts[position] as number) + start);
        const paused = pause();
        if (paused) await paused;
      }
    }
    return this;
  }

  /** In the order of the lists. */
  listsWith(value: string): readonly List[] {
    const { table, listStarts } = this;
    const code = codeOf(value);
    let found: readonly List[] = NONE;
    let position = 0;
    for (let slot = table.slotOf(code); table.codes[slot]; slot = table.nextSlotOf(code, slot)) {
      const offset = table.numbers[slot] as number;
      while ((listStarts[position + 1] ?? Infinity) <= offset) position++;
      const list = this.lists[position] as List;
      const start = offset - (listStarts[position] as number);
      if (list.values.startsWith(value, start) && list.values.indexOf('\n', start) === start + value.length)
        found = [...found, list];
    }
    return found;
  }

  private add(code: number, offset: number): void {
    const { table } = this;
    let slot = table.slotOf(code);
    while (table.codes[slot]) slot = table.nextSlotOf(code, slot);
    table.set(slot, code, offset);
  }
}

function codeOf(value: string): number {
  return termCode(value) || 1;
}
