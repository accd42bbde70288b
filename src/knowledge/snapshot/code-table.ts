/** An open-addressed table from 32-bit codes to 32-bit numbers, off the heap. Code zero marks a free slot. */
export class CodeTable {
  readonly codes: Uint32Array;
  readonly numbers: Uint32Array;
  /** How many slots may be filled. */
  readonly capacity: number;
  private readonly mask: number;

  constructor(leastCapacity: number) {
    this.capacity = 2 ** Math.ceil(Math.log2(Math.max(1, leastCapacity)));
    this.codes = new Uint32Array(2 * this.capacity);
    this.numbers = new Uint32Array(2 * this.capacity);
    this.mask = 2 * this.capacity - 1;
  }

  /** The first slot that holds the code, else the free one where it belongs. */
  slotOf(code: number): number {
    return this.nextSlotOf(code, Math.imul(code, 0x9e3779b1) >>> 8);
  }

  /** The same past a slot, for a code that is held several times. They come in the order in which they were set. */
  nextSlotOf(code: number, after: number): number {
    const { codes, mask } = this;
    let slot = (after + 1) & mask;
    while (codes[slot] !== 0 && codes[slot] !== code) slot = (slot + 1) & mask;
    return slot;
  }

  set(slot: number, code: number, number: number): void {
    this.codes[slot] = code;
    this.numbers[slot] = number;
  }
}
