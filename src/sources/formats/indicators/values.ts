import { abridge, type Observable, readObservable } from '../../../domain/index.js';
import type { ListingDetails } from '../../../knowledge/index.js';
import type { Skipped } from '../format.js';
import { textOf, textsOf } from '../reading/json-values.js';
import { readFigure } from '../reading/figures.js';

const MAX_TAGS = 20;
const MAX_REMARK_LENGTH = 300;

/** Tags as an array, a list in one field, or hashtags. */
export function tagsOf(value: unknown): string[] {
  const written = typeof value === 'string' ? value.split(/[,;|#]/) : value;
  return [...new Set(textsOf(written).map((tag) => tag.slice(0, 80)))].slice(0, MAX_TAGS);
}

export function remarkOf(value: unknown): string | undefined {
  const text = textOf(value);
  return text && abridge(text.slice(0, 4 * MAX_REMARK_LENGTH), MAX_REMARK_LENGTH);
}

export function flagOf(value: unknown): boolean | undefined {
  if (typeof value === 'boolean' || value === undefined) return value;
  const text = textOf(value) ?? '';
  if (/^(?:true|1(?:[.,]0+)?|yes|y)\.?$/i.test(text)) return true;
  return /^(?:false|0(?:[.,]0+)?|no|n)\.?$/i.test(text) ? false : undefined;
}

/** STIX's own figures for the three words. */
const CONFIDENCE_WORDS = new Map(Object.entries({ low: 15, med: 50, medium: 50, moderate: 50, high: 85 }));

const OUT_OF = /^(\d{1,3}) ?\/ ?(\d{1,3})$/;
const CONFIDENCE_WORD = /^(?:very )?([a-z]+)(?: confidence| \(.*\))?$/;

/** Points out of 100, from a number, a percentage, a fraction, or a word. */
export function confidenceOf(value: unknown, isShare = false): number | undefined {
  const text = textOf(value)?.toLowerCase();
  if (text === undefined) return undefined;
  const [, part, whole] = OUT_OF.exec(text) ?? [];
  const figure = whole ? Number(part) / Number(whole) : readFigure(text);
  const isOfOne = whole || figure < 1 || text.endsWith('%') || (figure === 1 && (isShare || /[.,]/.test(text)));
  const points = isOfOne ? Math.round(figure * 100) : figure;
  return points <= 100 ? points : CONFIDENCE_WORDS.get(CONFIDENCE_WORD.exec(text)?.[1] ?? '');
}

/** Leaves out what is empty, and is undefined if all is. */
export function detailsOf(facts: ListingDetails): ListingDetails | undefined {
  let stated: Record<string, unknown> | undefined;
  for (const name in facts) {
    const fact = facts[name];
    if (fact !== undefined && !(Array.isArray(fact) && fact.length === 0)) (stated ??= {})[name] = fact;
  }
  return stated;
}

const MOST_HASHES_OF_A_FILE = 8;

/** The ids by which one hash of a file shares the listings of the others. Two of one kind are not one file. */
export function otherHashes(own: Observable, all: readonly Observable[]): string[] {
  if (!own.hashKind || all.length > MOST_HASHES_OF_A_FILE) return [];
  const hashes = all.filter(({ hashKind }) => hashKind);
  if (new Set(hashes.map(({ hashKind }) => hashKind)).size < hashes.length) return [];
  return hashes.filter(({ id, hashKind }) => id !== own.id && hashKind !== 'ssdeep').map(({ id }) => id);
}

export function readWithPort(value: string, port: unknown): Observable | undefined {
  const observable = readObservable(value);
  const number = Number(textOf(port));
  const hasPort = (observable?.type === 'ip' || observable?.type === 'domain') && Number.isInteger(number);
  return hasPort && number > 0 && number <= 65_535 ? { ...observable, port: number } : observable;
}

/** A field that its source says is a URL. It may lack the scheme, and then look like a host or a range. */
export function readStatedUrl(value: string): Observable | undefined {
  const observable = readObservable(value);
  return observable ?? (value.includes('://') ? undefined : readObservable(`http://${value}`));
}

const IPV4 = String.raw`\d{1,3}(?:\[?\.\]?\d{1,3}){3}`;
const PREFIXED = /^[\d.:a-f[\]]{2,60}\/(?:\d{1,3}|255[\d.]{6,12})(?!\S)/i;
const FROM_TO = new RegExp(String.raw`^${IPV4}\s?[-–]\s?${IPV4}(?!\S)`);
const MASKED = new RegExp(String.raw`^${IPV4}\s+(?!255\.255\.255\.255)(?:255|0\.0)\.[\d.]+(?!\S)`);

/** Two addresses that stand for a range: its ends, or a network and its mask. */
export function spansAddresses(text: string): boolean {
  return FROM_TO.test(text) || MASKED.test(text);
}

export function notAnIndicator(value: string | undefined): Skipped {
  if (value === undefined) return { skipped: 'no value', malformed: true };
  const example = value.slice(0, 120);
  if (PREFIXED.test(value) || spansAddresses(value)) return { skipped: 'an address range, not one address', example };
  return { skipped: 'not an address, domain, URL, hash or email', malformed: true, example };
}
