import { dateOf, dayOf } from '../../src/domain/index.js';
import { namesToHold } from '../../src/knowledge/vulnerabilities/recent-cves.js';

const TODAY = dayOf('2026-08-22');
const published = (count: number, eachDay: number) =>
  Array.from({ length: count }, (_, at) => ({ name: `${at}`, published: dateOf(TODAY - Math.floor(at / eachDay)) }));

it.each([
  ['all of a few', published(50, 1), 50],
  ['8,000 of a sparse list', published(9000, 10), 8000],
  ['180 days and today of a dense one', published(50_000, 200), 181 * 200],
  [
    'the same beside a mistyped date',
    [{ name: 'typo', published: '2062-08-22' }, ...published(50_000, 200)],
    181 * 200 + 1,
  ],
])('holds %s', (_, latest, count) => {
  expect(namesToHold(latest)).toEqual(latest.slice(0, count).map(({ name }) => name));
});
