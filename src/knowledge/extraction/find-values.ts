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

/** The entities that a text spells out, which need no graph: observables, CVE ids, sectors and countries. */
export function findValues(text: string, words: readonly Word[]): ValueMention[] {
  const countries = findCountries(text, words)
    .filter(({ adjective, end }) => !adjective || OF_A_COUNTRY.test(text.slice(end, end + 40)))
    .map(({ start, end, country }) => ({ start, end, entity: country }));
  const sectors = findSectors(text, words).map(({ start, end, sector }) => ({ start, end, entity: sector }));
  // A CVE id counts inside a link too, so it alone may overlap another value.
  return [...withoutOverlaps([...findObservables(text), ...countries, ...sectors]), ...findCves(text)];
}
