import { entityId, type Identity } from '../ids.js';
import { slugOf } from '../names.js';
import { PhraseIndex } from './phrases.js';
import { type Span, type Word, wordsOf } from './words.js';
import { SECTOR_FAMILIES, SECTORS, SELF_EVIDENT } from './sector-tables.js';

export interface SectorMention extends Span {
  readonly sector: Identity;
}

const idOf = (name: string): string => entityId('sector', slugOf(name));
const listOf = (terms = ''): string[] =>
  terms
    .split(',')
    .map((term) => term.trim())
    .filter(Boolean);

const namesById = new Map<string, string[]>();
const phrases = new PhraseIndex<{ sector: Identity; outright: boolean }>();

for (const [name, terms] of Object.entries(SECTORS)) {
  const sector: Identity = { id: idOf(name), type: 'sector', name };
  const [fields = [], members = []] = terms.split('|').map((part) => listOf(part));

  namesById.set(sector.id, [name, ...fields, ...members]);
  phrases.set(name, { sector, outright: SELF_EVIDENT.includes(name) });
  for (const term of fields) phrases.set(term, { sector, outright: false });
  for (const term of members) phrases.set(term, { sector, outright: true });
}

const kindred = new Map<string, string[]>();
for (const family of SECTOR_FAMILIES.map((names) => names.map(idOf)))
  for (const id of family) kindred.set(id, [...new Set([id, ...(kindred.get(id) ?? []), ...family])]);

/** Nouns that turn a field into its organisations: `energy companies`. */
export const ORGANISATIONS =
  'sectors?|industry|industries|verticals?|organi[sz]ations?|entities|entity|company|companies|firms?|institutions?|' +
  'institutes?|agency|agencies|providers?|facilities|businesses|contractors?|operators|bodies|officials|personnel|outlets|' +
  'manufacturers|enterprises|corporations|ministry|targets|victims';
const FILLER = new RegExp(`\\b(?:the|services?|websites?|${ORGANISATIONS})\\b`, 'gi');

/** The sector of which this is exactly a name. */
export function sectorCalled(name: string): Identity | undefined {
  return phrases.get(name)?.sector;
}

/** Reads a sector as people write it. Of several (`Oil & Gas`), the first that is known. */
export function readSector(text: string): Identity | undefined {
  const read = (name: string): Identity | undefined => {
    const bare = name.replace(FILLER, ' ').trim();
    return sectorCalled(name) ?? sectorCalled(bare) ?? sectorCalled(bare.replace(/s$/i, ''));
  };
  return (
    read(text) ??
    read(text.replaceAll('&', 'and')) ??
    text
      .split(/[,;/&()]|\band\b| - /i)
      .map(read)
      .find(Boolean)
  );
}

/** Every sector that a description of a business names: `regional hospital network`, `oil and gas`. */
export function readSectors(text: string): Identity[] {
  const whole = sectorCalled(text);
  const named = whole ? [whole] : [readSector(text), ...phrases.find(text).map(({ value }) => value.sector)];
  return [...new Set(named)].filter((sector) => sector !== undefined);
}

/** A sector's names, its own first. */
export function sectorNames(id: string): readonly string[] {
  return namesById.get(id) ?? [];
}

/** The sector itself, then those that an analyst would count with it. */
export function kindredSectors(id: string): string[] {
  return [...(kindred.get(id) ?? [id])];
}

const BEFORE_ORGANISATIONS = new RegExp(`^(?:-related)?\\s(?:services?\\s)?(?:${ORGANISATIONS})\\b`, 'i');
const LIST_JOINT = /^(?:,\s(?:and\s|or\s)?|\s(?:and|or|&)\s|\/)(?:other\s|the\s)?$/i;
const AMONG_VICTIMS =
  /^(?:-related)?(?:\s?[,;.()/]|$|\s(?:and|or|as|in|across|since|throughout|within|networks|groups|departments|infrastructure|employees)\b)/i;
/** Words that give a field another meaning: `social engineering`, `threat intelligence`. */
const OTHER_MEANING =
  /\b(?:social|reverse|threat|cyber|artificial|removable|malicious|cryptocurrency|crypto|security|remote|cloud|network|management|legitimate|custom|attack|victim|its|their|of|for|data|open.source)[\s-]$/i;
/** Fields that are a sector only beside the very word: `the development sector`, but not `development companies`. */
const VAGUE =
  /^(?:development|environment|infrastructure|individuals|citizens|administration|culture|programming|crypto|auto|audit|press|hosting|gov|ot|power|utility|federal|cybersecurity|information security|infosec)$/i;

/**
 * Sectors named in a text. A field counts when organisations follow it or the list that it stands in;
 * where the text is known to list victims, standing in a list is enough.
 */
export function findSectors(
  text: string,
  words: readonly Word[] = wordsOf(text),
  amongVictims = false,
): SectorMention[] {
  const found: SectorMention[] = [];
  for (const { start, end, value } of phrases.find(text, words).reverse()) {
    const written = text.slice(start, end);
    if (/^it$/i.test(written) && written !== 'IT') continue;
    const after = text.slice(end, end + 32);
    if (/^industrial$/i.test(written) && /^ (?:sectors|verticals)/.test(after)) continue;
    const next = found.at(-1);
    const inList = next !== undefined && next.start - end < 14 && LIST_JOINT.test(text.slice(end, next.start));
    const calledSector = /^\s(?:sector|industr|vertical)/i.test(after);
    const named = VAGUE.test(written)
      ? calledSector
      : inList || BEFORE_ORGANISATIONS.test(after) || (amongVictims && AMONG_VICTIMS.test(after));
    const before = text.slice(Math.max(0, start - 16), start);
    const otherMeaning =
      OTHER_MEANING.test(before) && !(/\b(?:of|for)\s$/i.test(before) && (inList || BEFORE_ORGANISATIONS.test(after)));
    const inProperName =
      amongVictims &&
      /^[A-Z][a-z]/.test(written) &&
      /\b[A-Z][a-z]+ $/.test(before) &&
      !/(?:an|ese|ish|i|ern) $/.test(before);
    if (value.outright || (named && !otherMeaning && !inProperName)) found.push({ start, end, sector: value.sector });
  }
  return found.reverse();
}
