import { termCode } from '../../domain/index.js';
import type { Pause } from '../snapshot/view.js';

/** Values with a line break after each. */
interface HasValues {
  readonly values: string;
}

const NONE: readonly never[] = [];

/** Which lists hold a value. It points into their text, and so takes a quarter of the memory that a Map would. */
export class ValueIndex<List extends HasValues> {
  /** An open-addressed table. A slot is a list's position plus one, then where the value starts in its text. */
  private readonly slots: Uint32Array;
  private readonly mask: number;

  /** It finds nothing until it is filled. */
  constructor(private readonly lists: readonly List[]) {
    let count = 0;
    for (const { values } of lists) for (let at = 0; at < values.length; at = values.indexOf('\n', at) + 1) count++;
    this.mask = 2 ** Math.ceil(Math.log2(2 * count + 1)) - 1;
    this.slots = new Uint32Array(2 * (this.mask + 1));
  }

  async fill(pause: Pause): Promise<this> {
    for (const [position, { values }] of this.lists.entries()) {
      for (let start = 0, end; start < values.length; start = end + 1) {
        end = values.indexOf('\n', start);
        this.add(values.slice(start, end), position, start);
        const paused = pause();
        if (paused) await paused;
      }
    }
    return this;
  }

  /** In the order of the lists. */
  listsWith(value: string): readonly List[] {
    let found: readonly List[] = NONE;
    for (let slot = termCode(value) & this.mask; this.slots[2 * slot]; slot = (slot + 1) & this.mask) {
      const list = this.lists[(this.slots[2 * slot] as number) - 1] as List;
      const start = this.slots[2 * slot + 1] as number;
      if (list.values.startsWith(value, start) && list.values.indexOf('\n', start) === start + value.length)
        found = [...found, list];
    }
    return found;
  }

  private add(value: string, position: number, start: number): void {
    let slot = termCode(value) & this.mask;
    while (this.slots[2 * slot]) slot = (slot + 1) & this.mask;
    this.slots[2 * slot] = position + 1;
    this.slots[2 * slot + 1] = start;
  }
}
