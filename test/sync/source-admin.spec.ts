import { gzipSync } from 'node:zlib';
import { KnowledgeWriter } from '../../src/knowledge/index.js';
import { importFiles } from '../support/imports.js';
import { eventually, startService, type TestService } from '../support/index.js';
import { isListed, listOf, sourceOf, SOURCES } from './publisher.js';

let service: TestService;
beforeAll(async () => void (service = await startService()));
afterAll(() => service.stop());

const version = async () => (await service.client.ok('/v2/health')).knowledge_version;
const auditOf = async (target: string) =>
  (await service.operator.ok('/v2/admin/audit')).entries.filter((entry) => entry.target === target);

it('lists the default sources, with the two largest held back on the embedded database', async () => {
  const { sources } = await service.operator.ok(SOURCES);
  const byName = Object.fromEntries(sources.map((source) => [source.name, source]));
  const { embedded } = service.database;
  expect(byName.kev).toMatchObject({ enabled: true, interval: 3600, licence: 'CC0-1.0', status: 'empty' });
  expect(byName.ipsum).toMatchObject({ enabled: true, in_feed: true, trust: 'community', next_sync_at: null });
  expect(byName.threatfox).toMatchObject({ enabled: false, url: expect.stringContaining('/{key}/') });
  expect(byName['talos-blog']).toMatchObject({ kind: 'rss', enabled: true, trust: 'vendor', publisher: 'Talos' });
  expect(byName.cve.enabled).toBe(!embedded);
  expect(byName.nvd.url.endsWith('?hasKev')).toBe(embedded);
  expect(sources.filter(({ kind }) => kind === 'rss')).toHaveLength(11);
});

it('keeps a deleted default source deleted after a restart, until it is added again', async () => {
  expect((await service.operator.delete(`${SOURCES}/aptnotes`)).status).toBe(200);
  await (await service.replica()).stop();
  expect((await service.operator.get(`${SOURCES}/aptnotes`)).status).toBe(404);
  const { status, body } = await service.operator.post(SOURCES, { name: 'aptnotes', kind: 'aptnotes', enabled: false });
  expect([status, body.interval, body.publisher]).toEqual([201, 604_800, 'APTnotes']);
});

it('lists, changes and deletes a source that was only imported from files', async () => {
  await importFiles(service, { 'a.txt': listOf('filed-one', 'filed-two') }, { source: 'casework' });
  expect(await sourceOf(service, 'casework')).toMatchObject({
    kind: 'file',
    url: null,
    status: 'ok',
    trust: 'curated',
  });
  expect((await service.operator.post(SOURCES, { name: 'casework' })).status).toBe(409);
  expect((await service.operator.post(`${SOURCES}/casework/sync`)).status).toBe(409);

  const before = await version();
  const settings = { trust: 'vendor', confidence: 90, in_feed: true, max_tlp: 'amber' };
  expect((await service.operator.patch(`${SOURCES}/casework`, settings)).body).toMatchObject(settings);
  expect(await version()).toBe(before + 1);
  await service.operator.patch(`${SOURCES}/casework`, settings);
  expect(await version()).toBe(before + 1);
  expect((await service.operator.patch(`${SOURCES}/casework`, { confidence: null })).body.confidence).toBeNull();

  expect(await isListed(service, 'filed-one.example')).toBe(true);
  await service.operator.delete(`${SOURCES}/casework`);
  expect(await isListed(service, 'filed-one.example')).toBe(false);
  expect((await service.operator.patch(`${SOURCES}/casework`, {})).status).toBe(404);
  expect((await auditOf('casework')).map(({ action }) => action)).toEqual([
    'source.delete',
    ...Array(3).fill('source.change'),
  ]);
});

it('shows no secret in a reply or the audit log, and keeps credentials to their host', async () => {
  const url = 'https://ann:pass-in-url@feeds.example/exports/path-key/a.txt?token=query-key';
  const created = await service.operator.post(SOURCES, {
    name: 'paid',
    kind: 'list',
    url,
    interval: '6h',
    credentials: 'bearer-key',
  });
  expect(created.body).toMatchObject({
    url: 'https://***:***@feeds.example/exports/***/a.txt?token=***',
    interval: 21_600,
    enabled: true,
    has_credentials: true,
  });
  const resent = await service.operator.patch(`${SOURCES}/paid`, { url: created.body.url, mode: 'window' });
  expect(resent.body).toMatchObject({ mode: 'window', has_credentials: true });
  expect(await service.database.query("SELECT url FROM subscriptions WHERE name = 'paid'")).toEqual([{ url }]);
  expect(JSON.stringify([await service.operator.ok(SOURCES), await auditOf('paid')])).not.toMatch(/-key|pass-in/);
  const moved = await service.operator.patch(`${SOURCES}/paid`, { url: 'https://other.example/a.txt' });
  expect(moved.body.has_credentials).toBe(false);
});

it.each([
  [{ name: 'a--b' }, 'name'],
  [{ name: '../up' }, 'name'],
  [{ name: 'starter' }, 'name'],
  [{ url: 'https://feeds.example/a' }, 'kind'],
  [{ kind: 'list', url: 'file:///tmp/list.txt' }, 'url'],
  [{ kind: 'list', url: 'https://feeds.example/a?key=***' }, 'url'],
  [{ kind: 'rss', mode: 'snapshot' }, 'mode'],
  [{ kind: 'list', interval: 'daily' }, 'interval'],
  [{ kind: 'list', interval: -5 }, 'interval'],
  [{ kind: 'threatfox', interval: '1m' }, 'interval'],
  [{ kind: 'list', credentials: { key: 'nowhere to go' } }, 'credentials'],
  [{ kind: 'list', credentials: { headers: { Host: 'other.example' } } }, 'credentials'],
  [{ kind: 'list', credentials: { token: 'two\r\nlines' } }, 'credentials'],
])('refuses %j', async (fields, field) => {
  const { status, body } = await service.operator.post(SOURCES, { name: 'refused', ...fields });
  expect([status, body.detail[0].loc]).toEqual([422, ['body', field]]);
});

it('applies a change of settings after the import in progress, and holds up nothing else meanwhile', async () => {
  await service.operator.ok(SOURCES, { name: 'patient', confidence: 10 });
  let finish: (() => void) | undefined;
  const importing = service.get(KnowledgeWriter).write(async (session) => {
    await new Promise<void>((resolve) => (finish = resolve));
    session.putSource({ ...session.sources.get('patient')!, trust: 'vendor' });
  });
  await eventually(() => finish);
  const change = service.operator.patch(`${SOURCES}/patient`, { confidence: 90 });
  expect((await service.operator.patch(`${SOURCES}/patient`, { enabled: false })).body.confidence).toBe(10);
  expect(await isListed(service, 'anything.example')).toBe(false);
  finish!();
  await importing;
  expect((await change).body).toMatchObject({ confidence: 90, trust: 'vendor' });
});

describe('an upload', () => {
  const upload = (body, query = '', headers = {}) =>
    service.operator.post(`${SOURCES}/desk/import${query}`, body, headers);
  beforeAll(() => service.operator.ok(SOURCES, { name: 'desk' }));

  it('is served by the time of its report, and replaces the file of the same name', async () => {
    const first = await upload(listOf('sent-one', 'sent-two'), '?filename=iocs.txt');
    expect(first.body).toMatchObject({
      files_read: 1,
      knowledge_version: await version(),
      sources: [{ name: 'desk' }],
    });
    expect(await isListed(service, 'sent-two.example')).toBe(true);
    const second = await upload(gzipSync(listOf('sent-one')), '?filename=iocs.txt.gz');
    expect(second.body.sources[0].withdrawn).toBe(1);
    expect(await isListed(service, 'sent-two.example')).toBe(false);
    expect((await auditOf('desk'))[0]).toMatchObject({ action: 'source.import', details: { withdrawn: 1 } });
  });

  it('changes nothing if it cannot be read, and says why', async () => {
    const before = await version();
    const { status, body } = await upload('{"type": "bundle", "objects": [');
    expect([status, body.message]).toEqual([422, expect.stringContaining('invalid JSON')]);
    expect((await upload('x', '?filename=../x')).status).toBe(422);
    expect((await upload('x', '', { 'Content-Type': 'multipart/form-data; boundary=a' })).status).toBe(422);
    expect((await service.operator.post(`${SOURCES}/nowhere/import`, 'x')).status).toBe(404);
    expect(await version()).toBe(before);
  });
});
