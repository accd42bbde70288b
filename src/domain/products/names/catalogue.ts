import type { Listing } from '../ranges/listing.js';
import { readListedName } from './listed-name.js';
import type { Reading } from './product-name.js';

/**
 * That some record names a product: `<vendor> <key> <mark>`. The mark is `cpe` for a name of NVD's dictionary,
 * `short` for such a name cut short, `=<key>` for an abbreviation, and otherwise who listed it.
 */
export type CatalogueEntry = string;

export function catalogueEntriesOf(listings: readonly Listing[]): CatalogueEntry[] {
  const entries = new Set<CatalogueEntry>();
  for (const listing of listings) {
    if (listing.kind === 'hardware' || listing.kind === 'build') continue;
    const { vendor = '', readings, abbreviations } = readListedName(listing);
    const mark = listing.by === 'nvd' ? 'cpe' : listing.by === 'kev' ? 'kev' : 'cna';
    for (const { key, core } of readings) {
      entries.add(`${vendor} ${key} ${mark}`);
      if (core !== key) entries.add(`${vendor} ${core} ${mark === 'cpe' ? 'short' : mark}`);
    }
    for (const [short, long] of abbreviations)
      entries.add(`${vendor} ${short} =${long}`).add(`${vendor} ${long} =${short}`);
  }
  return [...entries];
}

/** Some of the catalogue. Hundreds of thousands of names fit, since each key holds one string. */
export class CatalogueLayer {
  readonly holdersByKey = new Map<string, string>();
  readonly entriesByVendor = new Map<string, number>();

  add(entry: CatalogueEntry): void {
    const [vendor = '', key = '', mark = ''] = entry.split(' ');
    const earlier = this.holdersByKey.get(key);
    this.holdersByKey.set(key, [...(earlier ? [earlier] : []), vendor, mark].join(' '));
    if (vendor) this.entriesByVendor.set(vendor, (this.entriesByVendor.get(vendor) ?? 0) + 1);
  }
}

export interface Holder {
  /** Empty where the record names none. */
  readonly vendor: string;
  readonly mark: string;
}

/** The products and vendors that the records name. */
export class ProductCatalogue {
  constructor(private readonly layers: readonly CatalogueLayer[]) {}

  static of(listings: readonly Listing[]): ProductCatalogue {
    const layer = new CatalogueLayer();
    for (const entry of catalogueEntriesOf(listings)) layer.add(entry);
    return new ProductCatalogue([layer]);
  }

  /** How many names it holds for a vendor; 0 for what is no vendor. */
  sizeOf(vendor: string): number {
    return this.layers.reduce((size, layer) => size + (layer.entriesByVendor.get(vendor) ?? 0), 0);
  }

  /** Who has a product of this name. A reading with a vendor finds only that vendor's. */
  holdersOf({ vendor }: Reading, key: string): Holder[] {
    const holders: Holder[] = [];
    for (const layer of this.layers) {
      const fields = layer.holdersByKey.get(key)?.split(' ') ?? [];
      for (let at = 0; at < fields.length; at += 2)
        holders.push({ vendor: fields[at] ?? '', mark: fields[at + 1] ?? '' });
    }
    return vendor ? holders.filter((holder) => holder.vendor === vendor || holder.vendor === '') : holders;
  }
}
