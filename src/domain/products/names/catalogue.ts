import { distinctBy } from '../../collections.js';
import type { Lister, Listing } from '../ranges/listing.js';
import { readListedName } from './listed-name.js';
import type { Reading } from './product-name.js';

/**
 * That some record names a product: `<vendor> <key> <mark>`. The mark is `cpe` for a name of NVD's dictionary,
 * `short` for such a name cut short, `=<key>` for an abbreviation, `~<key>` for another source's name for the
 * same product, and otherwise who listed it.
 */
type CatalogueEntry = string;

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
  return [...entries, ...otherNamesIn(listings)];
}

const MOST_CNA_NAMES = 3;

/** Where NVD lists one product, the few that the CNA lists are that product under other names, or parts of it. */
function otherNamesIn(listings: readonly Listing[]): Set<CatalogueEntry> {
  const readingsBy = (lister: Lister): Reading[] => {
    const own = listings.filter(({ by, kind }) => by === lister && kind !== 'hardware' && kind !== 'build');
    return distinctBy(
      own.flatMap((listing) => readListedName(listing).readings.at(0) ?? []),
      ({ key }) => key,
    );
  };
  const [[dictionary, ...more], stated] = [readingsBy('nvd'), readingsBy('cna')];
  const entries = new Set<CatalogueEntry>();
  if (!dictionary || more.length > 0 || stated.length > MOST_CNA_NAMES) return entries;
  if (stated.some(({ core }) => core === dictionary.core)) return entries;
  for (const reading of stated) {
    entries.add(`${reading.vendor ?? ''} ${reading.key} ~${fullKeyOf(dictionary)}`);
    entries.add(`${dictionary.vendor ?? ''} ${dictionary.key} ~${fullKeyOf(reading)}`);
  }
  return entries;
}

export function fullKeyOf({ vendor = '', key }: Reading): string {
  return `${vendor}/${key}`;
}

/** Some of the catalogue. Hundreds of thousands of names fit, since each key holds one string. */
export class CatalogueLayer {
  readonly holdersByKey = new Map<string, string>();
  readonly entriesByVendor = new Map<string, number>();

  add(entry: CatalogueEntry): void {
    const [vendor = '', key = '', mark = ''] = entry.split(' ');
    const earlier = this.holdersByKey.get(key);
    this.holdersByKey.set(key, [...(earlier ? [earlier] : []), vendor, mark].join(' '));
    if (vendor && !mark.startsWith('~')) this.entriesByVendor.set(vendor, (this.entriesByVendor.get(vendor) ?? 0) + 1);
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
