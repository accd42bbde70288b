import { SyncLimits } from '../../src/sources/index.js';
import { assess, mispEvent, stix, stixId, threatFox } from '../indicators/fixtures.js';
import { galaxyCluster, kevCatalogue, WORLD_OBJECTS, attackBundle } from '../support/graph-files.js';
import { startService, type TestService } from '../support/index.js';
import { zipOf } from '../support/zip.js';
import {
  addAndSync,
  isListed,
  listOf,
  type Publisher,
  type Route,
  SOURCES,
  startPublisher,
  sync,
} from './publisher.js';

let service: TestService;
let publisher: Publisher;

beforeAll(async () => {
  publisher = await startPublisher();
  service = await startService({ env: { TIS_SYNC_ALLOW_HOSTS: publisher.host } });
  Object.assign(service.get(SyncLimits), { nvdPauseMs: 0, batchFiles: 2, pages: 6 });
});
afterAll(async () => {
  await service.stop();
  publisher.stop();
});

const version = async () => (await service.client.ok('/v2/health')).knowledge_version;
const listed = (...names: string[]) => Promise.all(names.map((name) => isListed(service, `${name}.example`)));

/** Points a default source at the mock publisher, and syncs it. */
async function syncFrom(name: string, url: string, changes = {}) {
  expect((await service.operator.patch(`${SOURCES}/${name}`, { url, ...changes })).body.url).toContain(
    publisher.origin,
  );
  return sync(service, name);
}

const withEtag =
  (etag: string, body: unknown): Route =>
  ({ headers }, response) =>
    headers['if-none-match'] === etag ? response.writeHead(304).end() : (response.setHeader('ETag', etag), body);

describe('files', () => {
  it('replace the last download from their address, though they have nothing in common with it', async () => {
    const cluster = (name: string) => ({ ...galaxyCluster('rat', { [name]: {} }), uuid: undefined });
    publisher.serve('/galaxy/rat.json', cluster('First Rat'));
    expect((await syncFrom('galaxy', `${publisher.origin}/galaxy/{part}.json`)).counts.records).toBe(1);
    publisher.serve('/galaxy/rat.json', cluster('Second Rat'));
    expect((await sync(service, 'galaxy')).counts.records).toBe(1);
    const { resolution } = await service.client.ok('/v2/entity-resolution', { query: 'Second Rat' });
    expect(resolution.status).toBe('resolved');
  });

  it('are requested conditionally, but only once they are stored', async () => {
    const catalogue = kevCatalogue(['CVE-2026-0001']);
    const url = publisher.serve('/kev.json', withEtag('"1"', JSON.stringify(catalogue).slice(0, -9)));
    expect((await syncFrom('kev', url)).last_error).toContain('invalid JSON');
    publisher.serve('/kev.json', withEtag('"1"', catalogue));
    expect(await sync(service, 'kev')).toMatchObject({ status: 'ok', counts: { records: 1 } });
    const before = await version();
    expect(await sync(service, 'kev')).toMatchObject({ status: 'ok', counts: { records: 1 } });
    expect(await version()).toBe(before);
    expect(publisher.requests('/kev.json').map(({ headers }) => headers['if-none-match'])).toEqual([
      undefined,
      undefined,
      '"1"',
    ]);
  });

  it('are read again when the TLP limit is raised', async () => {
    const url = publisher.serve('/amber', withEtag('"1"', `# TLP:AMBER\n${listOf('amber-one')}`));
    await addAndSync(service, { name: 'amber', kind: 'list', url });
    expect(await listed('amber-one')).toEqual([false]);
    await service.operator.patch(`${SOURCES}/amber`, { max_tlp: 'amber' });
    await sync(service, 'amber');
    expect(await listed('amber-one')).toEqual([true]);
  });

  it('withdraw nothing as a window', async () => {
    await addAndSync(service, {
      name: 'recent',
      kind: 'list',
      mode: 'window',
      url: publisher.serve('/w', listOf('older')),
    });
    publisher.serve('/w', listOf('newer'));
    await sync(service, 'recent');
    expect(await listed('older', 'newer')).toEqual([true, true]);
  });

  it('of one source land even if another is missing', async () => {
    publisher.serve('/attack/enterprise.json', attackBundle(WORLD_OBJECTS));
    const attack = await syncFrom('attack', `${publisher.origin}/attack/{part}.json`);
    expect(attack.last_error).toMatch(/^mobile: .* 404 .*\(and 1 more\)/);
    expect(attack.counts.records).toBeGreaterThan(5);
  });

  it('need their key, which goes into the URL', async () => {
    publisher.serve('/exports/k3y/recent.json', threatFox({ 1: { ioc_value: 'fox.example' } }));
    expect((await syncFrom('threatfox', `${publisher.origin}/exports/{key}/recent.json`)).last_error).toContain(
      'needs a key',
    );
    await service.operator.patch(`${SOURCES}/threatfox`, { credentials: 'k3y' });
    await sync(service, 'threatfox');
    expect(await listed('fox')).toEqual([true]);
  });

  it('that leave an archive are withdrawn, and its other folders are not read', async () => {
    const trails = (...names: string[]) =>
      zipOf({
        'trails-main/README.md': 'About these trails',
        'trails-main/suspicious/other.txt': listOf('other'),
        ...Object.fromEntries(names.map((name) => [`trails-main/malware/${name}.txt`, listOf(name)])),
      });
    expect(await syncFrom('maltrail', publisher.serve('/trails.zip', trails('stays', 'leaves')))).toMatchObject({
      status: 'ok',
      warnings: [],
    });
    publisher.serve('/trails.zip', trails());
    expect((await sync(service, 'maltrail')).last_error).toContain('holds no file');
    expect(await listed('stays', 'leaves', 'other')).toEqual([true, true, false]);
    publisher.serve('/trails.zip', trails('stays'));
    await sync(service, 'maltrail');
    expect(await listed('stays', 'leaves')).toEqual([true, false]);
  });
});

describe('a TAXII collection', () => {
  const PATH = '/root/collections/one/objects/';
  const indicator = (number: number, more = {}) =>
    stix('indicator', number, {
      pattern: `[domain-name:value = 'taxii-${number}.example']`,
      pattern_type: 'stix',
      ...more,
    });
  const revoked = (number: number) => indicator(number, { revoked: true, modified: '2026-08-21T00:00:00Z' });
  const at = (second: number) => `2026-08-21T00:00:0${second}.000001+00:00`;

  /** Serves these pages in turn, the last for ever, and gives what each request asked for. */
  async function poll(...pages: (object | ((count: number) => object))[]) {
    const asked: (string | null)[][] = [];
    publisher.serve(PATH, ({ url }, response) => {
      const page = pages[Math.min(asked.length, pages.length - 1)];
      asked.push([url.searchParams.get('added_after'), url.searchParams.get('next')]);
      const { last, ...envelope } = typeof page === 'function' ? page(asked.length) : page;
      if (last) response.setHeader('X-TAXII-Date-Added-Last', last);
      return envelope;
    });
    return { ...(await sync(service, 'partner')), asked };
  }

  beforeAll(() =>
    service.operator.ok(SOURCES, {
      name: 'partner',
      kind: 'taxii',
      url: `${publisher.origin}/root/collections/one`,
      credentials: { username: 'ann', password: 'pässword' },
    }),
  );

  it('is paged by next, or by the date header, and links hold across pages', async () => {
    const link = {
      relationship_type: 'indicates',
      source_ref: stixId('indicator', 1),
      target_ref: stixId('malware', 1),
    };
    const { status, asked } = await poll(
      { more: true, next: 'a b', last: at(1), objects: [indicator(1), stix('malware', 1, { name: 'Quillfish' })] },
      { more: true, last: at(2), objects: [indicator(2)] },
      { last: at(3), objects: [indicator(3), stix('relationship', 1, link)] },
    );
    expect([status, asked]).toEqual([
      'ok',
      [
        [null, null],
        [null, 'a b'],
        [at(2), null],
      ],
    ]);
    expect(publisher.requests(PATH)[0].headers).toMatchObject({
      accept: 'application/taxii+json;version=2.1',
      authorization: `Basic ${Buffer.from('ann:pässword').toString('base64')}`,
    });
    expect(await listed('taxii-1', 'taxii-2', 'taxii-3')).toEqual([true, true, true]);
    expect((await assess(service, 'taxii-1.example')).metadata.attributions).toEqual(['Quillfish']);
  });

  it.each<[string, any[], RegExp]>([
    ['repeats a page', [{ more: true, next: 'same', last: at(4), objects: [revoked(1)] }], /loop/],
    [
      'repeats it under new cursors',
      [(count) => ({ more: true, next: count, last: at(4), objects: [revoked(1)] })],
      /loop/,
    ],
    ['sends empty pages for ever', [(count) => ({ more: true, next: count })], /does not end/],
    ['gives no way to page on', [{ more: true, objects: [revoked(1)] }], /no way to page/],
    ['changes format', [{ title: 'Discovery', api_roots: [] }], /another format/],
  ])('that %s withdraws nothing and keeps its checkpoint', async (_, pages, cause) => {
    const { last_error, asked } = await poll(...pages);
    expect([last_error, asked[0]]).toEqual([expect.stringMatching(cause), [at(3), null]]);
    expect(await listed('taxii-1')).toEqual([true]);
  });

  it('keeps its checkpoint over an empty reply, and follows a revocation', async () => {
    expect(await poll({})).toMatchObject({ status: 'ok', asked: [[at(3), null]] });
    expect((await poll({ last: at(4), objects: [revoked(1)] })).asked).toEqual([[at(3), null]]);
    expect(await listed('taxii-1')).toEqual([false]);
  });

  it('resumes before objects that may share their time with a page that failed', async () => {
    const page = (number: number) => ({ more: true, next: number, last: at(number), objects: [indicator(number)] });
    expect((await poll(page(5), page(6), { objects: 'broken' })).status).toBe('error');
    expect((await poll({})).asked).toEqual([[at(5), null]]);
  });

  it('applies a marking that an earlier sync defined', async () => {
    const marking = stix('marking-definition', 1, { definition_type: 'tlp', definition: { tlp: 'red' } });
    await poll({ last: at(7), objects: [marking] });
    await poll({ last: at(8), objects: [indicator(8, { object_marking_refs: [marking.id] }), indicator(9)] });
    expect(await listed('taxii-8', 'taxii-9')).toEqual([false, true]);
  });
});

describe('a MISP feed', () => {
  const idOf = (number: number) => mispEvent(number, []).Event.uuid;
  const serveEvent = (number: number, timestamp: number, ...names: string[]) =>
    publisher.serve(
      `/misp/${idOf(number)}.json`,
      mispEvent(
        number,
        names.map((name) => ({ type: 'domain', value: `${name}.example` })),
        { timestamp },
      ),
    );

  async function poll(timestamps: Record<number, number>) {
    const manifest = Object.entries(timestamps).map(([number, timestamp]) => [idOf(+number), { timestamp }]);
    publisher.serve('/misp/manifest.json', withEtag(JSON.stringify(timestamps), Object.fromEntries(manifest)));
    const before = publisher.requests('/misp/0').length;
    const source = await sync(service, 'circle');
    return {
      ...source,
      fetched: publisher
        .requests('/misp/0')
        .slice(before)
        .map(({ url }) => +url.pathname.slice(-8, -5)),
    };
  }

  beforeAll(() => service.operator.ok(SOURCES, { name: 'circle', kind: 'misp-feed', url: `${publisher.origin}/misp` }));
  const [OLD, NEW] = [1_787_200_000, 1_787_300_000];

  it('is read whole at first; an event with no file is a warning', async () => {
    serveEvent(1, OLD, 'misp-a', 'misp-b');
    serveEvent(2, OLD, 'misp-c');
    expect(await poll({ 1: OLD, 2: OLD, 3: OLD })).toMatchObject({
      status: 'ok',
      fetched: [1, 2, 3],
      warnings: [expect.stringContaining(idOf(3))],
    });
  });

  it('keeps an event whose new version is broken, and asks for it again', async () => {
    publisher.serve(`/misp/${idOf(1)}.json`, '{"Event": {"info": "cut');
    expect(await poll({ 1: NEW, 2: OLD })).toMatchObject({
      last_error: expect.stringContaining('invalid JSON'),
      fetched: [1],
    });
    expect(await listed('misp-b')).toEqual([true]);
    serveEvent(1, NEW, 'misp-a');
    expect(await poll({ 1: NEW, 2: OLD })).toMatchObject({ status: 'ok', fetched: [1] });
    expect(await listed('misp-a', 'misp-b')).toEqual([true, false]);
  });

  it('withdraws nothing when its manifest shrinks or changes format', async () => {
    expect(await poll({ 1: NEW })).toMatchObject({ status: 'ok', fetched: [] });
    publisher.serve('/misp/manifest.json', { error: 'Gone', status: 410 });
    expect((await sync(service, 'circle')).last_error).toContain('another format');
    expect(await listed('misp-a', 'misp-c')).toEqual([true, true]);
  });
});

describe('NVD', () => {
  const page = (totalResults: number, ...numbers: number[]) => ({
    totalResults,
    format: 'NVD_CVE',
    vulnerabilities: numbers.map((number) => ({ cve: { id: `CVE-2026-100${number}` } })),
  });

  async function poll(route: (startIndex: number) => object) {
    const before = publisher.requests('/nvd').length;
    publisher.serve('/nvd', ({ url }) => route(Number(url.searchParams.get('startIndex'))));
    const source = await sync(service, 'nvd');
    return { ...source, asked: publisher.requests('/nvd').slice(before) };
  }

  beforeAll(async () => {
    const { body } = await service.operator.patch(`${SOURCES}/nvd`, {
      url: `${publisher.origin}/nvd`,
      credentials: 'nvd-key',
    });
    if (body.url !== `${publisher.origin}/nvd`) throw new Error('nvd does not point at the mock');
  });

  it.each<[string, (startIndex: number) => object, RegExp]>([
    ['ignores startIndex', () => page(900, 1), /loop/],
    ['stops short', (start) => (start === 0 ? page(3, 1) : page(3)), /cut off/],
    ['changes format', () => ({ result: { CVE_Items: [] } }), /another format/],
  ])('fails if it %s', async (_, route, cause) => {
    expect(await poll(route)).toMatchObject({ last_error: expect.stringMatching(cause), counts: { records: 0 } });
  });

  it('is paged with its key, then asked for changes in ranges of at most 120 days', async () => {
    const first = await poll((start) => (start === 0 ? page(3, 1, 2) : page(3, 3)));
    expect(first.asked.map(({ url, headers }) => [url.search, headers.apikey])).toEqual([
      ['?resultsPerPage=2000&startIndex=0', 'nvd-key'],
      ['?resultsPerPage=2000&startIndex=2', 'nvd-key'],
    ]);
    expect((await service.client.get('/v2/entities/cve--2026-1003')).status).toBe(200);

    await service.database.query(
      `UPDATE subscriptions SET checkpoint = jsonb_set(checkpoint::jsonb, '{position,through}', $1) WHERE name = 'nvd'`,
      [Date.now() - 130 * 86_400_000],
    );
    const { status, asked } = await poll(() => page(0));
    const days = ({ url }) =>
      (Date.parse(url.searchParams.get('lastModEndDate')) - Date.parse(url.searchParams.get('lastModStartDate'))) /
      86_400_000;
    expect([status, ...asked.map(days).map(Math.round)]).toEqual(['ok', 120, 10]);
  });
});

it('the CVE list is loaded once, then follows its deltas', async () => {
  const records = (...numbers: number[]) =>
    Object.fromEntries(
      numbers.map((number) => [
        `cves/CVE-2026-200${number}.json`,
        JSON.stringify({ dataType: 'CVE_RECORD', cveMetadata: { cveId: `CVE-2026-200${number}`, state: 'PUBLISHED' } }),
      ]),
    );
  const assets: object[] = [];
  const release = (name: string, files: Record<string, string | Buffer>) =>
    assets.push({ name, browser_download_url: publisher.serve(`/asset/${name}`, zipOf(files)) });
  release('2026-08-22_all_CVEs_at_midnight.zip.zip', {
    'cves.zip': zipOf({ ...records(1, 2), 'cves/notes.txt': '?' }),
  });
  release('2026-08-22_delta_CVEs_at_0000Z.zip', {});
  const first = await syncFrom('cve', publisher.serve('/releases', [{ assets }]));
  expect(first).toMatchObject({ status: 'ok', warnings: [] });

  release('2026-08-22_delta_CVEs_at_0100Z.zip', records(3));
  expect((await sync(service, 'cve')).counts.records).toBe(first.counts.records * 1.5);
  expect(publisher.requests('/asset/')).toHaveLength(3);
});
