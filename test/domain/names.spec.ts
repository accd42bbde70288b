import { abridge, nameKey, readCve, readTlp, slugOf } from '../../src/domain/index.js';

it.each([
  ['APT 29', 'apt29'],
  ['ＡＰＴ２８', 'apt28'],
  ['Volt\u00a0Ty\u200bphoon', 'volttyphoon'],
  ['Côte d’Ivoire', 'cotedivoire'],
  ['t1059/001', 't1059.001'],
  ['APT 2 9', 'apt2.9'],
  ['海莲花', '海莲花'],
  ['?!', ''],
])('the key of %j is %j', (name, key) => expect(nameKey(name)).toBe(key));

it.each([
  ['Cobalt Strike', 'cobalt-strike'],
  ['admin@338', 'admin-338'],
  ['WinEventLog:Sysmon', 'wineventlog-sysmon'],
  ['海莲花', ''],
])('the slug of %j is %j', (name, slug) => expect(slugOf(name)).toBe(slug));

it.each([
  ['cve 2024 3400', 'CVE-2024-3400'],
  ['CVE\u20112021\u201144228', 'CVE-2021-44228'],
  ['CVE-2014\u20130160', 'CVE-2014-0160'],
  ['CVE-2024-340', undefined],
  ['CVE-20243400', undefined],
])('%j is the CVE %s', (text, name) => expect(readCve(text)?.name).toBe(name));

it.each([
  ['TLP:WHITE', 'clear'],
  ['tlp:amber+strict', 'amber+strict'],
  ['Amber Strict', 'amber+strict'],
  ['purple', undefined],
])('%j is TLP %s', (text, level) => expect(readTlp(text)).toBe(level));

it('abridges at a word and never past the limit', () => {
  expect(abridge('alpha  beta\ngamma', 13)).toBe('alpha beta…');
  expect(abridge('x'.repeat(40), 10)).toHaveLength(10);
});
