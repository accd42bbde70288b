import type { WrittenName } from '../installed-product.js';
import { isPlaceholder } from '../ranges/listing.js';
import type { Holder, ProductCatalogue } from './catalogue.js';
import {
  distinctiveWords,
  isGeneric,
  type Reading,
  qualified,
  readingOf,
  withoutBrackets,
  spellingsOf,
  splitName,
  vendorKey,
  vendorReadings,
} from './product-name.js';

/** An inventory's name for a product, read with the catalogue's help. */
export interface InstalledName {
  readonly written: WrittenName;
  readonly readings: readonly Reading[];
  /** The project that a package is one part of. */
  readonly project: readonly Reading[];
  readonly release: readonly string[];
  readonly editions: readonly string[];
  /** The vendors that it names, or else those that have a product of its name. */
  readonly vendors: readonly string[];
  /** What other sources have called it, as `fullKeyOf` gives them. */
  readonly otherNames: readonly string[];
  /** Some record names this product. */
  readonly isRecognised: boolean;
  /** NVD's dictionary has it, so it is a product and not a family of them. */
  readonly isInDictionary: boolean;
  /** Some CNA lists it by this name. */
  readonly isCnaName: boolean;
  /** Its vendor has many products, so other vendors' names that contain its own are theirs. */
  readonly hasLargeVendor: boolean;
  /** It is nothing but the name of a vendor with many products. */
  readonly isVendorOnly: boolean;
}

/** A vendor with no more names than this is known for one product, which people call by the vendor's name. */
const SMALL_VENDOR = 14;
/** A device's model, then the system that it runs: `PA-3220 PAN-OS`, `Catalyst 9300 IOS XE`. */
const AFTER_MODEL = /(?<!\d)(?!(?:1[5-9]|20)\d\d|365)\d{3,5}[a-z-]{0,3} (?:running |with )?([a-z].*)/i;

export function readInstalledName(written: WrittenName, catalogue: ProductCatalogue): InstalledName {
  const isVendor = (key: string): boolean => catalogue.sizeOf(key) > 0;
  // Only Apple spells it so; Cisco's is IOS.
  const stated = written.vendor ?? (/^iOS$/.test(written.name.trim()) ? 'apple' : undefined);
  const vendor = (!isPlaceholder(stated) && vendorKey(stated ?? '')) || undefined;
  const readingsOf = (words: readonly string[]): Reading[] => {
    if (words.length === 0) return [];
    // A package's namespace needn't be its vendor's name.
    const isVendorFirm = vendor && (!written.isPackage || isVendor(vendor));
    return [
      readingOf(words, isVendorFirm ? vendor : undefined),
      ...vendorReadings(words, (key) => key === vendor || isVendor(key)),
    ];
  };
  const parts = splitName(qualified(withoutBrackets(written.name), vendor && stated));
  const { release, editions } = splitName(qualified(written.name, vendor && stated));
  const afterModel = splitName(AFTER_MODEL.exec(written.name)?.[1] ?? '').words;
  const system = readingOf(afterModel);
  const runsSystem =
    !isGeneric(system) && [system.key, system.core].some((key) => catalogue.holdersOf(system, key).length > 0);
  const direct = [
    ...spellingsOf(parts),
    ...(runsSystem ? [afterModel] : []),
    ...(written.alternatives ?? []).map((other) => splitName(other).words),
  ].flatMap(readingsOf);
  const holdersOf = (reading: Reading): Holder[] =>
    !reading.vendor && isGeneric(reading)
      ? []
      : [...catalogue.holdersOf(reading, reading.key), ...catalogue.holdersOf(reading, reading.core)];
  const holders = direct.flatMap(holdersOf);
  const spelledOut = direct.flatMap((reading) =>
    holdersOf(reading)
      .filter(({ mark }) => mark.startsWith('='))
      .map((holder) => readingOf([holder.mark.slice(1)], holder.vendor || undefined)),
  );
  const named = direct.flatMap((reading) => reading.vendor ?? []);
  const asVendor = vendorKey(parts.words.join(' '));
  const vendors =
    named.length > 0 ? named : [...holders.map((holder) => holder.vendor), isVendor(asVendor) ? asVendor : ''];
  return {
    written,
    readings: [...direct, ...spelledOut],
    project: written.project ? readingsOf(splitName(written.project).words) : [],
    release,
    editions: [...editions, ...(written.editions ?? [])],
    vendors: [...new Set(vendors)].filter(Boolean).sort(),
    otherNames: [...new Set(holders.flatMap(({ mark }) => (mark.startsWith('~') ? mark.slice(1) : [])))],
    isRecognised: holders.length > 0,
    isCnaName: holders.some(({ mark }) => mark === 'cna'),
    hasLargeVendor: vendors.some((key) => catalogue.sizeOf(key) > SMALL_VENDOR),
    isInDictionary: holders.some(({ mark }) => mark === 'cpe'),
    isVendorOnly: named.length === 0 && catalogue.sizeOf(asVendor) > SMALL_VENDOR,
  };
}

/** The terms of every listing that may bear on it: those of its own name, its vendors and its other names. */
export function relatedTermsOf({ readings, project, vendors, otherNames }: InstalledName): string[] {
  const otherKeys = otherNames.map((fullKey) => fullKey.slice(fullKey.lastIndexOf('/') + 1));
  return [...termsOf([...readings, ...project]), ...vendors, ...otherKeys];
}

/** Those of its terms that a listing of the product itself shares. The vendor alone is one only for a generic name. */
export function productTermsOf(readings: readonly Reading[]): string[] {
  const vendors = readings
    .filter((reading) => reading.vendor !== reading.core && distinctiveWords(reading).length > 0)
    .map(({ vendor }) => vendor);
  return termsOf(readings).filter((term) => !vendors.includes(term));
}

/** What a name is indexed and sought by: names that can match share a term. */
export function termsOf(readings: readonly Reading[]): string[] {
  return readings.flatMap((reading) => [
    reading.key,
    reading.core,
    ...reading.acronyms,
    ...distinctiveWords(reading),
    ...(reading.vendor ? [reading.vendor, reading.vendor + reading.key] : []),
  ]);
}
