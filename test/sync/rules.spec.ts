import { mayConnect } from '../../src/sources/sync/download/address-rule.js';
import { retryAfterOf } from '../../src/sources/sync/download/describe-failure.js';
import { maskUrl, Secrets } from '../../src/sources/sync/download/secrets.js';
import { planCveSync } from '../../src/sources/sync/fetchers/cve-releases.js';
import { fetchNvd } from '../../src/sources/sync/fetchers/nvd.js';
import { defaultSubscriptions } from '../../src/sources/sync/kinds/default-subscriptions.js';
import { KINDS } from '../../src/sources/sync/kinds/kinds.js';
import { retryDelayMs } from '../../src/sources/sync/subscription.js';

describe('the address rule', () => {
  const url = new URL('https://feeds.example:8443/');

  it.each([
    ['93.184.215.14', true],
    ['172.32.0.1', true],
    ['2606:4700::1', true],
    ['64:ff9b::5db8:d70e', true], // NAT64 of a public address
    ['127.0.0.1', false],
    ['127.9.9.9', false],
    ['0.0.0.0', false],
    ['10.1.2.3', false],
    ['172.16.0.1', false],
    ['172.31.255.255', false],
    ['192.168.1.1', false],
    ['169.254.10.10', false],
    ['100.64.0.1', false],
    ['198.18.0.1', false],
    ['224.0.0.1', false],
    ['255.255.255.255', false],
    ['::', false],
    ['::1', false],
    ['fe80::1', false],
    ['fe80::1%eth0', false],
    ['fec0::1', false],
    ['fd12::1', false],
    ['::ffff:10.0.0.1', false],
    ['::ffff:7f00:1', false],
    ['::10.0.0.1', false],
    ['64:ff9b::a00:1', false],
    ['2002:a00:1::1', false],
    ['not an address', false],
  ])('%s: %s', (address, permitted) => expect(mayConnect(url, address, [])).toBe(permitted));

  it.each([
    ['feeds.example', '10.0.0.5', true],
    ['feeds.example:8443', '10.0.0.5', true],
    ['feeds.example:443', '10.0.0.5', false],
    ['example', '10.0.0.5', false],
    ['10.0.0.5', '10.0.0.5', true],
    ['10.0.0.5', '::ffff:10.0.0.5', true],
    ['10.0.0.5', '10.0.0.50', false],
    ['10.0.0.0/24', '10.0.0.50', true],
    ['10.0.0.0/24', '10.0.1.1', false],
    ['fd12::/16', 'fd12::7', true],
  ])('allowing %s, %s: %s', (entry, address, permitted) => expect(mayConnect(url, address, [entry])).toBe(permitted));
});

it.each([
  ['/lists/domains.txt', '/lists/domains.txt'],
  ['/v2/files/exports/{key}/recent.csv', '/v2/files/exports/{key}/recent.csv'],
  ['/v2/files/exports/short/recent.csv', '/v2/files/exports/***/recent.csv'],
  ['/f/9f8e7d6c5b4a39281706/list.txt', '/f/***/list.txt'],
  ['/f/9f8e7d6c5b4a39281706.csv', '/f/***.csv'],
  ['/f/91a7b528-80eb-42ed-a74d-c6fbd5a26116/a', '/f/***/a'],
  ['/centre-for-lists-with-very-long-names/a', '/centre-for-lists-with-very-long-names/a'],
  ['/f/blocklist-2026-08.txt', '/f/blocklist-2026-08.txt'],
  ['/api/collections/91a7b528-80eb-42ed-a74d-c6fbd5a26116/', '/api/collections/91a7b528-80eb-42ed-a74d-c6fbd5a26116/'],
  ['/cves?hasKev&apiKey=abc=', '/cves?hasKev&apiKey=***'],
  ['/list?9f8e7d6c5b4a39281706', '/list?***'],
  ['/list#token=abc', '/list'],
])('shows %s as %s', (path, shown) => {
  expect(maskUrl(`https://feeds.example${path}`).masked).toBe(`https://feeds.example${shown}`);
});

it('scrubs a secret in each spelling', () => {
  const secrets = new Secrets('https://feeds.example/a?t=one%2Ftwo', {
    key: 'k/e y+1',
    headers: { Authorization: 'Token header-word' },
  });
  expect(secrets.scrub('one/two one%2Ftwo k/e y+1 k%2Fe%20y%2B1 header-word')).toBe('*** *** *** *** ***');
});

it.each([
  ['rss', null, 1, undefined, 60],
  ['rss', null, 4, undefined, 480],
  ['rss', null, 2000, undefined, 21_600],
  ['rss', 5, 2, undefined, 10],
  ['threatfox', null, 1, undefined, 300],
  ['rss', null, 1, 900_000, 900],
  ['rss', null, 1, 1e15, 86_400],
] as const)(
  '%s every %s s, failure %s, asked for %s ms: waits %s s',
  (kind, interval_seconds, failures, asked, wait) => {
    expect(retryDelayMs({ kind, interval_seconds }, failures, asked)).toBe(wait * 1000);
  },
);

it.each([
  [{ 'retry-after': '7' }, 7000],
  [{ 'retry-after': 'Thu, 01 Jan 1970 00:01:00 GMT' }, 50_000],
  [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '30' }, 20_000],
  [{ 'x-ratelimit-remaining': '3', 'x-ratelimit-reset': '30' }, undefined],
  [{ 'retry-after': 'soon' }, undefined],
])('reads %j as a wait of %s ms', (headers, wait) => {
  expect(retryAfterOf((name) => headers[name], 10_000)).toBe(wait);
});

describe('the plan for the CVE list', () => {
  const full = (day: number) => `2026-08-${day}_all_CVEs_at_midnight.zip.zip`;
  const hourly = (day: number, hour: string) => `2026-08-${day}_delta_CVEs_at_${hour}00Z.zip`;
  const closing = (day: number) => `2026-08-${day}_delta_CVEs_at_end_of_day.zip`;
  const midday = [full(22), hourly(22, '11'), hourly(22, '12'), full(21), closing(21), hourly(21, '23'), closing(20)];
  const justAfterMidnight = [full(22), hourly(22, '00'), full(21), hourly(21, '22'), hourly(21, '23')];

  it.each([
    ['the first time', midday, undefined, [full(22), hourly(22, '12')], 22],
    ['an hour later', midday, { day: '2026-08-22', hourly: hourly(22, '11') }, [hourly(22, '12')], 22],
    ['with nothing new', midday, { day: '2026-08-22', hourly: hourly(22, '12') }, [], undefined],
    ['two days later', midday, { day: '2026-08-20' }, [closing(20), closing(21), hourly(22, '12')], 22],
    ['after a long gap', midday, { day: '2026-08-11' }, [full(22), hourly(22, '12')], 22],
    ['before yesterday is closed', justAfterMidnight, { day: '2026-08-21' }, [hourly(21, '23'), hourly(22, '00')], 21],
  ])('%s', (_, assets, kept, wanted, day) => {
    const steps = planCveSync([...assets, 'release_notes.md'], kept);
    expect(steps.map(({ asset }) => asset)).toEqual(wanted);
    expect(steps.at(-1)?.checkpoint.day).toBe(day && `2026-08-${day}`);
  });

  it.each([undefined, { day: '2026-08-22' }])('fails if no asset is known (%j)', (kept) => {
    expect(() => planCveSync(['everything.tar'], kept)).toThrow('another format');
  });
});

it("resumes NVD's first load at the year that failed", async () => {
  const requested: string[] = [];
  let kept: any;
  const attempt = (failing: string) =>
    fetchNvd({
      context: {
        url: KINDS.nvd.url,
        subscription: {},
        limits: { pages: 9 },
        clock: { realMs: () => Date.parse('2004-06-01') },
        checkpoint: kept,
        keepCheckpoint: async (checkpoint) => void (kept = checkpoint),
      },
      async collect(url: URL) {
        requested.push(url.searchParams.get('lastModStartDate') ?? url.pathname.split('/').at(-1)!);
        if (url.href.includes(failing)) throw new Error('down');
      },
      storeAll: async () => undefined,
    } as any);
  await expect(attempt('2003')).rejects.toThrow('down');
  await expect(attempt('lastMod')).rejects.toThrow('down');
  expect(requested).toEqual([
    ...[2002, 2003, 2003, 2004].map((year) => `nvdcve-2.0-${year}.json.gz`),
    '2004-05-29T23:45:00.000Z',
  ]);
});

it('has a default source for every kind with a URL of its own', () => {
  const kinds = Object.entries(KINDS).flatMap(([name, kind]) => ('url' in kind && kind.url ? name : []));
  const defaults = defaultSubscriptions(false).filter(({ kind }) => kind !== 'rss');
  expect(defaults.map(({ name }) => name).sort()).toEqual(kinds.sort());
});
