import { abridge, type Observable, readObservable } from '../../../../domain/index.js';
import type { ListingDetails } from '../../../../knowledge/index.js';
import type { Skipped } from '../../format.js';
import { asObject, type JsonObject } from '../../json-values.js';

export type Fields = JsonObject;

export function isFields(value: unknown): value is Fields {
  return asObject(value) !== undefined;
}

/** The objects of an array. One object alone is a list of one. */
export function objectsIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : isFields(value) ? [value] : [];
}

const NO_VALUE = /^(?:|none|null|n\/a|nan|-)$/i;

/** A field's text, unless it is empty or one of the ways in which exports write that. */
export function textOf(value: unknown): string | undefined {
  const text = typeof value === 'string' ? value.trim() : typeof value === 'number' ? String(value) : '';
  return text.length <= 4 && NO_VALUE.test(text) ? undefined : text;
}

export function textsOf(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).map(textOf).filter((text) => text !== undefined);
}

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
  const text = typeof value === 'boolean' ? String(value) : (textOf(value)?.toLowerCase() ?? '');
  if (/^(?:true|1|yes|y)$/.test(text)) return true;
  return /^(?:false|0|no|n)$/.test(text) ? false : undefined;
}

/** STIX's own figures for the three words. */
const CONFIDENCE_WORDS = new Map(Object.entries({ low: 15, med: 50, medium: 50, moderate: 50, high: 85 }));

/** Points out of 100, from a number, a percentage, a fraction of one, or a word. */
export function confidenceOf(value: unknown): number | undefined {
  const text = textOf(value)?.slice(0, 20).normalize('NFKC').toLowerCase() ?? '';
  const [, figure, percent] = /^(\d*[.,]?\d+(?:e[+-]?\d+)?)\s?(%)?$/.exec(text) ?? [];
  if (figure === undefined) return CONFIDENCE_WORDS.get(text);
  const points = Number(figure.replace(',', '.'));
  if (!percent && points <= 1 && /[.,]/.test(figure)) return Math.round(points * 100);
  return points <= 100 ? points : undefined;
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

export function notAnIndicator(value: string | undefined): Skipped {
  if (value === undefined) return { skipped: 'no value', malformed: true };
  const example = value.slice(0, 120);
  if (/^[\d.:a-f[\]]+\/\d{1,3}$/i.test(value)) return { skipped: 'an address range, not one address', example };
  return { skipped: 'not an address, domain, URL, hash or email', malformed: true, example };
}
