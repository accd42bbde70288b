import { LRUCache } from 'lru-cache';
import type { Listing } from '../ranges/listing.js';
import {
  isGeneric,
  plainWords,
  qualified,
  withoutBrackets,
  type Reading,
  readingOf,
  splitName,
  vendorKey,
  vendorReadings,
} from './product-name.js';
import { EDITIONS } from './vocabulary.js';

/** A listing's product, in every way that it may be meant. */
export interface ListedName {
  readonly vendor?: string;
  readonly readings: readonly Reading[];
  readonly release: readonly string[];
  readonly editions: readonly string[];
  /** The short forms that it gives in brackets, each with the key that it stands for. */
  readonly abbreviations: readonly (readonly [string, string])[];
}

const ABBREVIATION = /^[A-Za-z]?[A-Z][A-Z\d]{1,6}$/;
const MAX_NAMES = 12;

/** Thousands of records list the same few products, and share one reading of each. */
const READ_LATELY = new LRUCache<string, ListedName>({ max: 4000 });

export function readListedName(listing: Listing): ListedName {
  const key = JSON.stringify([listing.by === 'nvd', listing.vendor, listing.product, listing.edition, listing.aliases]);
  let name = READ_LATELY.get(key);
  if (!name) READ_LATELY.set(key, (name = readAnew(listing)));
  return name;
}

function readAnew(listing: Listing): ListedName {
  const vendor = (listing.vendor && vendorKey(listing.vendor)) || undefined;
  const product = listing.product.slice(0, 300);
  const readings = new Map<string, Reading>();
  const abbreviations: [string, string][] = [];
  const add = (name: string): Reading | undefined => {
    const found = [...new Set([qualified(name, listing.vendor), name])].flatMap((spelling) =>
      readingsOf(spelling, vendor),
    );
    for (const reading of found) readings.set(`${reading.vendor} ${reading.key}`, reading);
    return found[0];
  };

  const whole = add(withoutBrackets(product));
  const pieces = listing.by === 'nvd' ? [] : product.split(/,(?![^(]*\))\s*(?:and )?| (?:and|&) (?![^(]*\))/i);
  for (const piece of pieces.slice(0, MAX_NAMES)) {
    const isElided =
      pieces.length > 1 && piece !== pieces[0] && isGeneric(readingOf(splitName(withoutBrackets(piece)).words));
    const reading =
      pieces.length > 1
        ? add(isElided ? `${whole?.words[0] ?? ''} ${withoutBrackets(piece)}` : withoutBrackets(piece))
        : whole;
    const [, outside = '', inside = ''] = /^([^()]*)\((?:formerly )?([^()]+)\)/i.exec(piece) ?? [];
    if (reading && ABBREVIATION.test(inside)) abbreviations.push([add(inside)?.key ?? '', reading.key]);
    else if (reading && inside && ABBREVIATION.test(outside.trim()))
      abbreviations.push([reading.key, add(inside)?.key ?? '']);
    else if (/\(formerly /i.test(piece)) add(inside);
  }
  for (const alias of listing.aliases ?? []) add(alias);
  // Go's records list a package of the language, with the language's versions.
  if (/^go (?:standard library|toolchain)$/i.test(listing.vendor ?? '')) add('go');
  if (listing.edition) add(`${product} ${listing.edition}`);

  const { release, editions } = splitName(qualified(withoutBrackets(product), listing.vendor));
  const edition = listing.edition && (EDITIONS.get(listing.edition) ?? plainWords(listing.edition).join(''));
  return {
    vendor,
    readings: [...readings.values()],
    release,
    editions: edition ? [...editions, edition] : editions,
    abbreviations,
  };
}

function readingsOf(name: string, vendor: string | undefined): Reading[] {
  const { words } = splitName(name);
  if (words.length === 0) return [];
  if (!vendor)
    return words.length > 1
      ? [readingOf(words), readingOf(words.slice(1), vendorKey(words[0] ?? ''))]
      : [readingOf(words)];
  return [vendorReadings(words, (key) => key === vendor).at(-1) ?? readingOf(words, vendor)];
}
