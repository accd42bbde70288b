import { nameKey } from '../../names.js';
import { COMPANY_WORDS, DESCRIPTORS, EDITIONS, GENERIC, NOISE, RESPELLINGS, VENDOR_KIN } from './vocabulary.js';

/** One way to read a name: whose product it is, and the words that are left. */
export interface Reading {
  readonly vendor?: string;
  readonly words: readonly string[];
  /** The words, run together. */
  readonly key: string;
  /** The key without the words that people leave off. */
  readonly core: string;
  /** The key with words cut to their initials: `netscaleradc`, `ics`. */
  readonly acronyms: readonly string[];
}

interface NameParts {
  readonly words: string[];
  /** `2019`, `cu14`, `22h2`: which release of the product. */
  readonly release: string[];
  readonly editions: string[];
}

const MAX_WORDS = 16;
const VENDOR_ENDING = /^(?:io|js|ai|dev|org|tech|sas|hq|app|api)$/;
const RELEASE = /^(?:\d+|\d\dh[12]|r2|(?:cu|sp)\d+)$/;

/** Equal for `Palo Alto`, `Palo Alto Networks, Inc.` and `paloaltonetworks`. */
export function vendorKey(vendor: string): string {
  const plain = vendor
    .slice(0, 100)
    .replace(/\(.*|\.(?:com|org|net|io|fr|de)$|[ ,]+(?:se|ag|sa|k\.k\.?|s\.r\.o\.?)$/i, '');
  const whole = nameKey(plain).replaceAll('.', '');
  const key = whole.replace(COMPANY_WORDS, '');
  return VENDOR_KIN.get(whole) ?? VENDOR_KIN.get(key) ?? key;
}

/** Records spell one vendor in longer and shorter ways: `litespeed`, `litespeedtech`. */
export function isAmongVendors(vendor: string, vendors: ReadonlySet<string>): boolean {
  if (vendors.has(vendor)) return true;
  for (const other of vendors) {
    const [short, long] = other.length < vendor.length ? [other, vendor] : [vendor, other];
    if (long.startsWith(short) && (short.length > 5 || VENDOR_ENDING.test(long.slice(short.length)))) return true;
  }
  return false;
}

export function plainWords(text: string): string[] {
  return (
    text
      .normalize('NFKD')
      .toLowerCase()
      .replace(/\p{M}|[™®]/gu, '')
      .replaceAll('++', ' plus plus ')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

export function splitName(name: string): NameParts {
  // A dotted number in a name (".NET 8.0") repeats what the versions say; a hyphenated one (DIR-859) is a model.
  const joined = name
    .slice(0, 300)
    .replace(/(?<=[\s_])\d+\.[\d.x]+(?![a-z])/gi, ' ')
    .replace(/(?<=\d{3})-x\b/gi, '')
    .replace(/(?<=[a-z])-(?=\d)/gi, '')
    .replace(/(^|[\s_])\.(?=net)/i, '$1dot');
  let text = plainWords(joined).join(' ');
  for (const [pattern, spelling] of RESPELLINGS) text = text.replace(pattern, spelling);
  const parts: NameParts = { words: [], release: [], editions: [] };
  for (const word of text.split(' ').slice(0, MAX_WORDS)) {
    const edition = parts.words.length > 0 ? EDITIONS.get(word) : undefined;
    if (!word || NOISE.has(word) || word === parts.words.at(-1)) continue;
    if (edition) parts.editions.push(edition);
    else if (parts.words.length > 0 && RELEASE.test(word) && word !== '365') parts.release.push(word);
    else parts.words.push(word);
  }
  return parts;
}

/** Some products' names mean something else without their vendor's: `Enterprise Linux`, `Kernel`. */
export function qualified(name: string, vendor: string | undefined): string {
  return vendor && /^(?:linux|kernel|apache)$|^(?:enterprise|community)(?![a-z])/i.test(name.trim())
    ? `${vendor} ${name}`
    : name;
}

export function withoutBrackets(name: string): string {
  return name.replace(/\([^()]*\)/g, ' ');
}

/** A number apart from the name may be a model's: `SMA 1000` is `SMA1000`. */
export function spellingsOf({ words, release: [number = ''] }: NameParts): string[][] {
  const isModel = /^\d{3,5}$/.test(number) && !/^(?:1[5-9]|20)\d\d$/.test(number);
  return isModel ? [words, [...words.slice(0, -1), `${words.at(-1)}${number}`]] : [words];
}

export function readingOf(words: readonly string[], vendor?: string): Reading {
  const essential = words
    .filter((word) => !DESCRIPTORS.has(word))
    .map((word) => word.replace(/(?<=[a-z\d]{3}[a-z])\d$/, ''));
  const initials = (some: readonly string[]): string => some.map((word) => word[0]).join('');
  const acronyms = words.slice(2).map((_, at) => words.slice(0, at).join('') + initials(words.slice(at)));
  if (words.length > 3) acronyms.push(initials(words.slice(-3)));
  if (vendor && words.length > 1) acronyms.push(vendor[0] + initials(words));
  return { vendor, words, key: words.join(''), core: essential.join('') || (vendor ?? words.join('')), acronyms };
}

/** The readings in which a name starts with a vendor, or with two (`Broadcom VMware vCenter`). */
export function vendorReadings(words: readonly string[], isVendor: (key: string) => boolean): Reading[] {
  for (let length = Math.min(4, words.length - 1); length > 0; length--) {
    const vendor = vendorKey(words.slice(0, length).join(' '));
    if (!isVendor(vendor)) continue;
    const rest = words.slice(length);
    return [readingOf(rest, vendor), ...vendorReadings(rest, isVendor)];
  }
  return [];
}

export function distinctiveWords({ words }: Reading): string[] {
  return words.filter((word) => word.length > 1 && !GENERIC.has(word));
}

export function isGeneric({ words }: Reading): boolean {
  return words.length < 3 && words.every((word) => GENERIC.has(word));
}
