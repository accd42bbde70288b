import { LRUCache } from 'lru-cache';
import { termsOf } from './names/installed-name.js';
import { type ListedName, readListedName } from './names/listed-name.js';
import { respellVersion } from './names/vocabulary.js';
import type { Listing } from './ranges/listing.js';
import { VersionRanges } from './ranges/version-ranges.js';

const CHARACTERS_KEPT = 2_000_000;

/** A listing, read. The CVEs that one update fixes repeat the same listings, and share one reading of each. */
export class ListedProduct {
  private static readonly lately = new LRUCache<string, ListedProduct>({
    maxSize: CHARACTERS_KEPT,
    sizeCalculation: (_, key) => key.length,
  });
  private static count = 0;

  readonly serial = ListedProduct.count++;
  readonly name: ListedName;
  /** What its versions are respelt by. */
  readonly key: string;
  private compiled?: VersionRanges;

  private constructor(readonly listing: Listing) {
    this.name = readListedName(listing);
    this.key = this.name.readings[0]?.key ?? '';
  }

  static of(listing: Listing): ListedProduct {
    const text = JSON.stringify(listing);
    let product = this.lately.get(text);
    if (!product) this.lately.set(text, (product = new ListedProduct(listing)));
    return product;
  }

  get ranges(): VersionRanges {
    return (this.compiled ??= new VersionRanges(this.listing, (version) => respellVersion(this.key, version)));
  }
}

export function termsOfListings(listings: readonly Listing[]): string[] {
  return [...new Set([...new Set(listings.map(readListedName))].flatMap(({ readings }) => termsOf(readings)))];
}
