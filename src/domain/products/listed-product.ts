import { LRUCache } from 'lru-cache';
import { termsOf } from './names/installed-name.js';
import { type ListedName, readListedName } from './names/listed-name.js';
import { type Respelling, respellingOf } from './names/vocabulary.js';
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
  readonly key: string;
  readonly respell: Respelling;
  private compiled?: VersionRanges;

  private constructor(readonly listing: Listing) {
    this.name = readListedName(listing);
    this.key = this.name.readings[0]?.key ?? '';
    this.respell = respellingOf(this.key);
  }

  static of(listing: Listing): ListedProduct {
    const text = JSON.stringify(listing);
    let product = this.lately.get(text);
    if (!product) this.lately.set(text, (product = new ListedProduct(listing)));
    return product;
  }

  get ranges(): VersionRanges {
    return (this.compiled ??= VersionRanges.of(this.listing, this.respell));
  }
}

export function termsOfListings(listings: readonly Listing[]): string[] {
  return [...new Set([...new Set(listings.map(readListedName))].flatMap(({ readings }) => termsOf(readings)))];
}
