import { LRUCache } from 'lru-cache';
import { memoised } from '../collections.js';
import { termsOf } from './names/installed-name.js';
import { type ListedName, readListedName } from './names/listed-name.js';
import { type Respelling, respellingOf } from './names/vocabulary.js';
import type { Listing } from './ranges/listing.js';
import { VersionRanges } from './ranges/version-ranges.js';

const CHARACTERS_KEPT = 500_000;
const lately = new LRUCache<string, Listing>({ maxSize: CHARACTERS_KEPT, sizeCalculation: (_, key) => key.length });

/** The CVEs that one update fixes repeat the same listings. As one object, they are held and read only once. */
export function sharedListing(listing: Listing): Listing {
  const text = JSON.stringify(listing);
  const shared = lately.get(text);
  if (!shared) lately.set(text, listing);
  return shared ?? listing;
}

/** A listing, read. */
export class ListedProduct {
  static readonly of = memoised((listing: Listing) => new ListedProduct(listing));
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

  get ranges(): VersionRanges {
    return (this.compiled ??= VersionRanges.of(this.listing, this.respell));
  }
}

export function termsOfListings(listings: readonly Listing[]): string[] {
  return [...new Set([...new Set(listings.map(readListedName))].flatMap(({ readings }) => termsOf(readings)))];
}
