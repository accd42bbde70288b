import { readCitation, REPORT_FORMATS } from '../../src/sources/formats/reports/index.js';
import { rss } from './fixtures.js';
import { readLeadingDate } from '../../src/sources/formats/reading/times.js';
import { fileOf, parse } from '../sources/parse.js';

const formatOf = (name: string, text: string) => REPORT_FORMATS.find((format) => format.recognises(fileOf(name, text)));

async function read(name: string, text: string) {
  return (await parse(name, text)).rows.map(({ row, skipped }) =>
    skipped
      ? skipped
      : { ...row.card, ...JSON.parse(row.details), date: new Date(row.card.publishedAt).toJSON()?.slice(0, 10) },
  );
}

it.each([
  ['Tue, 25 Aug 2026 23:00:00 -0500', '2026-08-26'],
  ['25 August 2026', '2026-08-25'],
  ['Aug 25th, 2026', '2026-08-25'],
  ['25-Aug-26', '2026-08-25'],
  ['2026/8/5', '2026-08-05'],
  ['05.08.2026', '2026-08-05'],
  ['8/25/26', '2026-08-25'],
  ['05/08/2026', undefined],
  ['31 February 2026', undefined],
])('reads the date %s', (text, date) => expect(readLeadingDate(text)?.slice(0, 10)).toBe(date));

it.each([
  ['Doe, J. (2021, May 7). On Moths (2020). Retrieved June 1, 2021.', 'On Moths (2020)', '2021-05-07'],
  ['Acme. (2021, May). Why moths?. Retrieved June 1, 2021.', 'Why moths?', '2021-05-01'],
  ['Acme. (n.d.). On Moths. Retrieved June 1, 2021.', 'On Moths', undefined],
  ['Jo Doe 2019, April 10 Moths in Plants Retrieved. 2019/10/27 ', 'Moths in Plants', '2019-04-10'],
  ['Acme   Moths in Plants Retrieved. 2019/10/27 ', 'Moths in Plants', undefined],
])('reads the citation %s', (text, title, date) => {
  const work = readCitation(text);
  expect([work.title, work.date?.slice(0, 10)]).toEqual([title, date]);
});

it('reads Atom', async () => {
  const entry =
    '<title type="html">A &amp;amp; B</title><link href="/a"/><updated>2026-08-01T00:00:00Z</updated><content>Text.</content>';
  const feed = `<feed xmlns="http://www.w3.org/2005/Atom"><title>Lab</title><link href="https://lab.example/"/><entry>${entry}</entry></feed>`;
  expect(await read('feed', feed)).toMatchObject([
    { title: 'A & B', url: 'https://lab.example/a', date: '2026-08-01', abstract: 'Text.', publisher: 'Lab' },
  ]);
});

it('refuses a feed that is cut off', () =>
  expect(read('a.xml', rss('Lab', [{ title: 'One' }]).slice(0, -10))).rejects.toThrow(/cut off/));

const ROW = { title: 'On Moths', publisher: 'Acme', url: 'https://acme.example/m', date: '2020-03-04' };

it.each([
  'Filename,Title,Source,Link,SHA-1,Date,Year\nm,On Moths,Acme,https://acme.example/m,,03/04/2020,2020\n',
  'Our index\r\n\r\nDATE;filename;title;source;link\r\n;;;;\r\n04.03.2020;m;On Moths;Acme;https://acme.example/m',
  'Title,Source,Link,Date\nOn Moths,Acme,https://acme.example/m,2020-03-04\n',
  '[{"Filename":"m","Title":"On Moths","Source":"Acme","Link":"https://acme.example/m","Date":"03/04/2020"}]',
])('reads the APTnotes index %j', async (text) => expect(await read('index', text)).toMatchObject([ROW]));

it('titles a SecAI-Lab row by its file, and guesses no date', async () => {
  const index = 'Date,Filename,Title,Download Url\n2020-03-04,Moths_ A study _ Acme,,https://a.example/m\n';
  expect(await read('i.csv', index)).toMatchObject([{ title: 'Moths: A study', date: '2020-03-04' }]);
  await expect(read('i.csv', `${index}03/04/2020,b,,\n`)).rejects.toThrow('day first or month first');
});

it.each([
  ['a.md', '---\ntitle: On Moths\ndate: 2020-03-04\n---\nThey **fly** at [night](https://a.example/n).'],
  ['2020-03-04-moths.md', '# On Moths\n\nThey fly at night.'],
  ['a.txt', 'On Moths\r\nDate: 4 March 2020\r\n\r\nThey fly at night.\r\n'],
  [
    'a.html',
    '<html><head><title>On Moths | Acme</title><meta content="2020-03-04" name="date"></head><body><nav>Home</nav><h1>On Moths</h1><p>They <constructor>fly</constructor> at night.</p></body></html>',
  ],
])('reads the document %s', async (name, text) =>
  expect(await read(name, text)).toMatchObject([
    { title: 'On Moths', date: '2020-03-04', abstract: 'They fly at night.' },
  ]),
);

it('takes Markdown with prose for a report, however many values it lists', () =>
  expect(formatOf('a.md', 'They came in by the gateway.\n- 192.0.2.1\n- 192.0.2.2\n- 192.0.2.3\n')?.name).toBe(
    'report',
  ));

it.each([
  ['a.txt', 'Seen this week on the mail gateway, all of them bad:\n192.0.2.1\nbad.example\n192.0.2.2 # scanner\n'],
  ['a.md', '# Block these\n- 192.0.2.1\n- bad.example\n'],
  ['a.txt', 'not a report'],
  ['a.csv', 'indicator,title,source,link,date\n192.0.2.1,On Moths,Acme,https://acme.example/m,2020-03-04\n'],
  ['a.json', '<html><body><p>The server is down for maintenance.</p></body></html>'],
])('leaves %s %j to other formats', (name, text) => expect(formatOf(name, text)).toBeUndefined());
