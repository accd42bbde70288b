import { createRequire } from 'node:module';
import iso, { type LocaleData } from 'i18n-iso-countries/index.js';
import { entityId, type Identity } from '../ids.js';
import { nameKey } from '../names.js';
import { COUNTRY_NAMES, DEMONYMS, NOT_COUNTRIES, REGIONS } from './country-tables.js';
import { PhraseIndex } from './phrases.js';
import { type Span, type Word } from './words.js';

export interface CountryMention extends Span {
  readonly country: Identity;
  /** `Ukrainian` rather than `Ukraine`: it may name a language as well as a place. */
  readonly adjective: boolean;
}

// The package's main entry would load every language.
iso.registerLocale(createRequire(import.meta.url)('i18n-iso-countries/langs/en.json') as LocaleData);

const idOf = (code: string): string => entityId('country', code.toLowerCase());
const listOf = (table: string): string[] => table.split(/,\s*/);

const byCode = new Map<string, Identity>();
const namesById = new Map<string, string[]>();
const phrases = new PhraseIndex<{ country?: Identity; adjective: boolean }>();

for (const [code, isoNames] of Object.entries(iso.getNames('en', { select: 'all' }))) {
  const names = [...new Set([...(COUNTRY_NAMES[code] ?? []), ...isoNames])];
  const country: Identity = { id: idOf(code), type: 'country', name: names[0] ?? code };
  byCode.set(code, country).set(iso.alpha2ToAlpha3(code) ?? code, country);
  const own = names.filter((name) => !phrases.get(name) && !name.startsWith('The '));
  for (const name of own) phrases.set(name, { country, adjective: false });
  namesById.set(
    country.id,
    own.filter((name) => nameKey(name).length > 2),
  );
}
for (const entry of listOf(DEMONYMS))
  phrases.set(entry.slice(3), { country: byCode.get(entry.slice(0, 2)), adjective: true });
for (const phrase of listOf(NOT_COUNTRIES)) phrases.set(phrase, { adjective: false });

const regions = new Map(
  REGIONS.flatMap(([names, codes]) => {
    const ids = [...new Set(codes.split(' '))].map(idOf).sort();
    return listOf(names).map((name) => [nameKey(name), ids] as const);
  }),
);

/** Reads a country's name, its adjective, or its two- or three-letter ISO code. */
export function readCountry(text: string): Identity | undefined {
  const name = text.trim().replace(/^the\s+/i, '');
  return (phrases.get(name) ?? phrases.get(name.replaceAll('&', 'and')))?.country ?? byCode.get(name.toUpperCase());
}

/** A country's names, the everyday one first. Two-letter codes are left out: most are also words. */
export function countryNames(id: string): readonly string[] {
  return namesById.get(id) ?? [];
}

/** The ids of the countries that a country, a region or a list of them stands for; none for `global`. */
export function readGeography(text: string): string[] {
  const whole = readPlace(text);
  if (whole.length) return [...whole];
  return [...new Set(text.split(/[,;/&+()|]|\band\b/i).flatMap(readPlace))].sort();
}

function readPlace(text: string): readonly string[] {
  const name = text.replace(/\b(?:the|region|countries)\b/gi, '');
  const region =
    regions.get(nameKey(name)) ?? regions.get(nameKey(name.replace(/\bstates\b/i, '').replaceAll('&', 'and')));
  const country = readCountry(text);
  return region ?? (country ? [country.id] : []);
}

/** Countries whose names are as often a person's or a thing's: they count after a preposition or in a list. */
const SHARED_NAME = /^(?:Chad|Georgia|Guinea|Holland|Jersey|Jordan|Reunion|Wales)$/i;
const BEFORE_A_PLACE = /(?:\b(?:in|of|and|or|across|against|targets|targeting|targeted|including)|,)\s$/i;

export function findCountries(text: string, words?: readonly Word[]): CountryMention[] {
  return phrases.find(text, words).flatMap(({ start, end, value: { country, adjective } }) => {
    const written = text.slice(start, end);
    const isCode = written.replaceAll('.', '').length <= 3;
    if (!country || !(isCode ? /^[A-Z.]+$/ : /^\p{Lu}/u).test(written) || text[end] === '$') return [];
    if (SHARED_NAME.test(written)) {
      const beforeSurname = /^ \p{Lu}\p{Ll}/u.test(text.slice(end, end + 3));
      const isUsState = /^, U\.?S\.?A?\b(?!,| and)/.test(text.slice(end, end + 12));
      if (beforeSurname || isUsState || !BEFORE_A_PLACE.test(text.slice(Math.max(0, start - 12), start))) return [];
    }
    return [{ start, end: written.includes('.') && text[end] === '.' ? end + 1 : end, country, adjective }];
  });
}
