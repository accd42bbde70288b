import {
  countryNames,
  isOrdinaryWord,
  kindredSectors,
  readCountry,
  readGeography,
  readSector,
  readSectors,
  readTargeting,
} from '../../src/domain/index.js';
import { SECTORS } from '../../src/domain/text/sector-tables.js';

it.each([
  ['Korea (Republic of)', 'country--kr', 'South Korea'],
  ["Korea (Democratic People's Republic of)", 'country--kp', 'North Korea'],
  ['the U.S.', 'country--us', 'United States'],
  ['uk', 'country--gb', 'United Kingdom'],
  ['DEU', 'country--de', 'Germany'],
  ['Türkiye', 'country--tr', 'Turkey'],
  ['Russian Federation', 'country--ru', 'Russia'],
  ['Trinidad & Tobago', 'country--tt', 'Trinidad and Tobago'],
])('reads the country %s', (text, id, name) => expect(readCountry(text)).toEqual({ id, name, type: 'country' }));

it.each(['Korea', 'Europe', 'Bank of America', 'constructor', ''])('%j is no country', (text) =>
  expect(readCountry(text)).toBeUndefined(),
);

it('leaves two-letter codes out of the names of a country', () => {
  expect(countryNames('country--us')).toContain('USA');
  expect(countryNames('country--us')).not.toContain('US');
});

it.each([
  ['DE', 'de', 'fr'],
  ['EMEA', 'za', 'us'],
  ['the Middle East', 'sa', 'de'],
  ['eu', 'fr', 'gb'],
  ['Nordic countries', 'fi', 'de'],
  ['US and Canada', 'ca', 'mx'],
  ['Bosnia and Herzegovina', 'ba', 'hr'],
])('%s holds %s and not %s', (text, inside, outside) => {
  expect(readGeography(text)).toContain(`country--${inside}`);
  expect(readGeography(text)).not.toContain(`country--${outside}`);
});

it.each([
  ['banking', 'Bank'],
  ['Financial Services', 'Finance'],
  ['health care', 'Health'],
  ['Government agencies', 'Government, Administration'],
  ['Oil & Gas', 'Oil'],
  ['utilities', 'Energy'],
  ['SaaS', 'Technology'],
  ['Semiconductor Industry', 'Semi-conductors'],
  ['Private sector', undefined],
  ['Russia', undefined],
])('reads the sector %s as %s', (text, name) => expect(readSector(text)?.name).toBe(name));

it('reads every sector in a description of a business', () => {
  expect(readSectors('regional hospital network').map(({ name }) => name)).toEqual(['Health']);
  expect(readSectors('oil and gas').map(({ name }) => name)).toEqual(['Oil', 'Gas']);
});

it('counts sectors together both ways, and only sectors that exist', () => {
  const ids = Object.keys(SECTORS).map((name) => readSector(name)!.id);
  expect(kindredSectors('sector--bank')).toContain('sector--finance');
  for (const id of ids)
    for (const kin of kindredSectors(id)) {
      expect(ids).toContain(kin);
      expect(kindredSectors(kin)).toContain(id);
    }
});

it.each([
  [
    'Moth is a Chinese espionage group that has targeted energy and defense firms in Japan.',
    'cn',
    'jp',
    'energy defense',
  ],
  ['Moth is a Russian-speaking group targeting banks on behalf of Belarus.', 'by', '', 'bank'],
  [
    'Moth is an Iranian group. It targets dissidents in Iran and the U.S. Its tools are simple.',
    'ir',
    'ir us',
    'dissidents',
  ],
  ['Moth has targeted German, Italian, and Japanese speakers for financial gain.', '', '', ''],
  ['Moth does not target Russia. It was indicted in the United States.', '', '', ''],
  ['Moth targets sectors including but not limited to retail, using social engineering.', '', '', 'retail'],
  ['Moth has targeted people of interest to China.', '', '', ''],
])('reads targeting from: %s', (description, origin, countries, sectors) => {
  const slugs = (stated) => stated.map(({ id }) => id.split('--')[1]).join(' ');
  const read = readTargeting(description);
  expect([slugs(read.origin), slugs(read.countries), slugs(read.sectors)]).toEqual([origin, countries, sectors]);
});

it.each([
  ['Play', true],
  ['at', true],
  ['Hunters', true],
  ['Kevin', true],
  ['Google Drive', true],
  ['Emotet', false],
  ['Cozy Bear', false],
])('%s is an ordinary word: %s', (word, ordinary) => expect(isOrdinaryWord(word)).toBe(ordinary));
