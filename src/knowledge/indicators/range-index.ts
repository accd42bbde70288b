import type { AddressRange } from '../../domain/index.js';

/** Finds the CIDR range that holds an address, by one binary search. */
export class RangeIndex {
  private readonly ranges: (AddressRange & { readonly entry: string })[] = [];

  constructor(ranges: readonly (AddressRange & { readonly entry: string })[]) {
    const widestFirst = ranges.toSorted((a, b) => compare(a.first, b.first) || compare(b.last, a.last));
    // CIDR ranges nest or lie apart, so keeping the outermost leaves none that overlap.
    for (const range of widestFirst) if (range.first > (this.ranges.at(-1)?.last ?? -1n)) this.ranges.push(range);
  }

  overlaps({ first, last }: AddressRange): boolean {
    return this.ranges.some((range) => range.first <= last && range.last >= first);
  }

  entryHolding(position: bigint): string | undefined {
    let [low, high] = [0, this.ranges.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const range = this.ranges[middle];
      if (!range || position < range.first) high = middle;
      else if (position > range.last) low = middle + 1;
      else return range.entry;
    }
    return undefined;
  }
}

function compare(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
