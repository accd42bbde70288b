import {
  findCountries,
  findCves,
  findObservables,
  findSectors,
  ORGANISATIONS,
  type ValueMention,
  withoutOverlaps,
  type Word,
} from '../../domain/index.js';

/** After `Ukrainian`, these show that the country is meant rather than its language. */
const OF_A_COUNTRY = new RegExp(
  `^(?:[ -](?:based|linked|nexus|backed|aligned)|(?: [a-z-]+)? (?:${ORGANISATIONS}|governments?|military|state|banks?|hackers|actors?|groups?|APTs?|users|citizens|authorities|infrastructure|power|intelligence|cyber|espionage|cyberespionage|universities|embassy|diplomats|activists))\\b`,
  'i',
);

const LIST_JOINT = /^(?:,|,? (?:and|or)) $/;

/** The entities that a text spells out, which need no graph: observables, CVE ids, sectors and countries. */
export function findValues(text: string, words: readonly Word[]): ValueMention[] {
  const countries = countriesIn(text, words);
  const sectors = findSectors(text, words).map(({ start, end, sector }) => ({ start, end, entity: sector }));
  // A CVE id counts inside a link too, so it alone may overlap another value.
  return [...withoutOverlaps([...findObservables(text), ...countries, ...sectors]), ...findCves(text)];
}

/** Read from the last, since in `Polish and Ukrainian banks` one noun speaks for both. */
function countriesIn(text: string, words: readonly Word[]): ValueMention[] {
  const found: ValueMention[] = [];
  let nextAdjective = -1;
  for (const { start, end, country, adjective } of findCountries(text, words).reverse()) {
    const isListed = nextAdjective > end && nextAdjective - end < 7 && LIST_JOINT.test(text.slice(end, nextAdjective));
    if (adjective && !isListed && !OF_A_COUNTRY.test(text.slice(end, end + 40))) continue;
    found.push({ start, end, entity: country });
    if (adjective) nextAdjective = start;
  }
  return found;
}
