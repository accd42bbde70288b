import type { Listing } from '../ranges/listing.js';
import type { InstalledName } from './installed-name.js';
import type { ListedName } from './listed-name.js';
import { distinctiveWords, isAmongVendors, isGeneric, type Reading } from './product-name.js';
import { DESCRIPTORS, LANGUAGES, PLUGIN_HOSTS, SERVERS_WITH_CLIENTS } from './vocabulary.js';

/** How an installed product's name stands to a listed one, from the least alike to the most. */
export const Likeness = {
  none: 0,
  /** It shares a word with a product of its vendor, or its whole name with another vendor's. */
  similar: 1,
  /** It says more than the listed name: `BIG-IP APM` to `BIG-IP`. */
  narrower: 2,
  /** It says less: `NetScaler` to `NetScaler ADC`. */
  broader: 3,
  /** The same but for an abbreviation or a word that people leave off. */
  equivalent: 4,
  same: 5,
} as const;
export type Likeness = (typeof Likeness)[keyof typeof Likeness];

/** Compares one installed name with listed ones, each only once however many records repeat it. */
export class NameComparison {
  /** The ways in which a description would name it, between spaces. */
  readonly phrases: readonly { readonly text: string; readonly reading: Reading }[];
  private readonly known = new Map<string, Map<ListedName, Likeness>>();
  private readonly own: readonly string[];

  constructor(private readonly installed: InstalledName) {
    const named = [...installed.readings, ...installed.project].flatMap(({ vendor }) => vendor ?? []);
    this.own = [...new Set([...installed.vendors, ...named])];
    this.phrases = installed.readings
      .filter((reading) => !isGeneric(reading))
      .flatMap((reading) => {
        const names = [reading.words.join(' '), reading.key.replace(/^lib(?=.{3})/, ''), `lib${reading.key}`];
        return [...new Set(names)].map((name) => ({ text: ` ${name} `, reading }));
      });
  }

  /** `vendors` are all that a record names, since its sources seldom agree on one. */
  among(vendors: ReadonlySet<string>): (listed: ListedName, listing: Listing) => Likeness {
    const { installed } = this;
    // The record's vendors count only by which of the installed name's are among them.
    const shared = this.own.filter((vendor) => isAmongVendors(vendor, vendors));
    const key = shared.join();
    const known = this.known.get(key) ?? new Map<ListedName, Likeness>();
    this.known.set(key, known);
    return (listed, listing) => {
      let likeness = known.get(listed);
      if (likeness === undefined) known.set(listed, (likeness = likenessOf(installed, listed, shared)));
      return likeness > Likeness.similar && isNamesake(installed, listing) ? Likeness.similar : likeness;
    };
  }
}

/** `vendors` are those of the installed name that the record names. */
function likenessOf(installed: InstalledName, listed: ListedName, vendors: readonly string[]): Likeness {
  let best: Likeness = Likeness.none;
  const namesVendor = installed.readings.some((reading) => reading.vendor);
  for (const theirs of listed.readings) {
    for (const ours of installed.readings) {
      const likeness = compareReadings(ours, theirs, installed, vendors);
      // Read whole, "Apple iOS" contains Cisco's "IOS".
      if (likeness > best && (likeness >= Likeness.equivalent || ours.vendor || !namesVendor)) best = likeness;
    }
    if (
      best < Likeness.narrower &&
      installed.project.some((ours) => compareReadings(ours, theirs, installed, vendors) >= Likeness.equivalent)
    )
      best = Likeness.narrower;
  }
  return best;
}

function compareReadings(
  ours: Reading,
  theirs: Reading,
  installed: InstalledName,
  vendors: readonly string[],
): Likeness {
  if (theirs.vendor && ours.key === theirs.vendor + theirs.key) return Likeness.same;
  if (theirs.vendor && ours.core === theirs.vendor + theirs.core) return Likeness.equivalent;
  if (ours.vendor && !theirs.vendor && ours.vendor + ours.key === theirs.key) return Likeness.same;
  const isSameVendor = ours.vendor
    ? vendors.includes(ours.vendor)
    : installed.vendors.some((vendor) => vendors.includes(vendor));
  // A project that is its own vendor is listed under whoever hosts or maintains it.
  const isVendorless = !theirs.vendor || theirs.vendor === theirs.key || ours.vendor === ours.key;
  if (ours.vendor ? !isSameVendor && !isVendorless : isGeneric(ours))
    return likenessAcrossVendors(ours, theirs, installed);
  if (ours.key === theirs.key) return Likeness.same;
  if (ours.core === theirs.core && !isOtherSideOf(ours, theirs)) return Likeness.equivalent;

  if (!isSameVendor && installed.isRecognised) return likenessAcrossVendors(ours, theirs, installed);
  if (theirs.acronyms.includes(ours.key) || (isSameVendor && ours.acronyms.includes(theirs.key)))
    return Likeness.equivalent;
  const contains = (whole: Reading, part: Reading): boolean =>
    part.words.every((word) => whole.words.includes(word) || word === whole.vendor || DESCRIPTORS.has(word)) &&
    part.words.some((word) => !DESCRIPTORS.has(word));
  // Exchange is a product of its own, and no short form of "Internet Key Exchange".
  const isStem = !installed.isRecognised || [theirs.words[0], theirs.vendor].includes(ours.words[0]);
  if (contains(theirs, ours) && !installed.isVendorOnly) return isStem ? Likeness.broader : Likeness.similar;
  if (contains(ours, theirs) && (isSameVendor || !isGeneric(theirs)))
    // Every product of a vendor says more than the vendor's bare name.
    return theirs.key === theirs.vendor ? Likeness.similar : Likeness.narrower;
  const theirWords = distinctiveWords(theirs);
  const isAkin =
    distinctiveWords(ours).some((word) => theirWords.includes(word)) ||
    ours.words.slice(-2).join() === theirs.words.slice(-2).join();
  return isSameVendor && isAkin ? Likeness.similar : Likeness.none;
}

/** Products change hands, and plug-ins are listed under an author's name and a slogan, so another vendor proves little. */
function likenessAcrossVendors(ours: Reading, theirs: Reading, { hasLargeVendor }: InstalledName): Likeness {
  const holds = (whole: Reading, part: Reading): boolean =>
    !isGeneric(part) &&
    (part.words.every((word) => whole.words.includes(word)) || (part.core.length > 7 && whole.key.includes(part.core)));
  const isAkin = hasLargeVendor
    ? ours.core.length > 3 &&
      ((ours.core === theirs.core && !isGeneric(ours)) || (ours.words.length > 2 && holds(theirs, ours)))
    : holds(theirs, ours) || holds(ours, theirs) || theirs.words.includes(ours.vendor ?? '');
  return isAkin || ours.vendor === theirs.core || theirs.vendor === ours.core ? Likeness.similar : Likeness.none;
}

/** A vendor's "Server" and its "Firewall" both come down to the vendor's name. */
function isOtherSideOf(ours: Reading, theirs: Reading): boolean {
  const isBare = ({ words }: Reading): boolean => words.every((word) => DESCRIPTORS.has(word));
  return isBare(ours) && isBare(theirs);
}

/** npm's `mysql` isn't MySQL, PyPI's `jquery` isn't npm's, and Jenkins's Git plug-in isn't Git. */
function isNamesake(
  { written, readings, isInDictionary, vendors }: InstalledName,
  { target = '', vendor = '' }: Listing,
): boolean {
  if (written.isPackage && LANGUAGES.has(target)) return target !== written.target;
  if (written.isPackage)
    return (
      PLUGIN_HOSTS.has(target) ||
      (written.target !== 'go' &&
        written.target !== 'java' &&
        readings.some(({ key }) => SERVERS_WITH_CLIENTS.has(key)))
    );
  const isBareName = readings.every((reading) => !reading.vendor && reading.words.length === 1);
  return (
    PLUGIN_HOSTS.has(target) &&
    isBareName &&
    isInDictionary &&
    vendors.length > 1 &&
    !vendor.includes(readings[0]?.key ?? '')
  );
}
