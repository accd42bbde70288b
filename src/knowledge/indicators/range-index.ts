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
    const range = this.firstReaching(first);
    return range !== undefined && range.first <= last;
  }

  entryHolding(position: bigint): string | undefined {
    const range = this.firstReaching(position);
    return range && range.first <= position ? range.entry : undefined;
  }

  private firstReaching(position: bigint): (typeof this.ranges)[number] | undefined {
    let [low, high] = [0, this.ranges.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.ranges[middle]?.last ?? position) < position) low = middle + 1;
      else high = middle;
    }
    return this.ranges[low];
  }
}

function compare(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
