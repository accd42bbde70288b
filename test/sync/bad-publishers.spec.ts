import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { Metrics } from '../../src/platform/index.js';
import { SyncLimits } from '../../src/sources/index.js';
import { kevCatalogue } from '../support/graph-files.js';
import { eventually, runTis, startService, type TestService } from '../support/index.js';
import {
  addAndSync,
  isListed,
  listOf,
  type Publisher,
  type Route,
  sourceOf,
  SOURCES,
  startPublisher,
  sync,
} from './publisher.js';

let service: TestService;
let publisher: Publisher;
let mirror: Publisher;
/** Also on loopback, but not allowed. */
let unlisted: Publisher;

beforeAll(async () => {
  [publisher, mirror, unlisted] = await Promise.all([startPublisher(), startPublisher(), startPublisher()]);
  service = await startService({
    env: { TIS_SYNC_ALLOW_HOSTS: `${publisher.host},${mirror.host}`, METRICS_PORT: '0' },
  });
  await service.database.query('UPDATE subscriptions SET enabled = false');
});
afterAll(async () => {
  await service.stop();
  for (const server of [publisher, mirror, unlisted]) server.stop();
});
afterEach(() => Object.assign(service.get(SyncLimits), new SyncLimits()));

const reasons = async (path = '/v2/health', body?: object) =>
  (await service.client.ok(path, body)).metadata.degraded_reasons;
const redirect =
  (location: string): Route =>
  (_, response) =>
    response.writeHead(302, { location }).end();

describe('a list whose publisher', () => {
  const SHORTER = listOf('kept-one');
  const FAILING = 'source_failing: shaky, its last sync failed';
  beforeAll(async () => {
    const url = publisher.serve('/shaky', listOf('kept-one', 'kept-two'));
    await addAndSync(service, { name: 'shaky', kind: 'list', url });
  });

  it.each<[string, Route, RegExp, Partial<SyncLimits>?]>([
    ['never answers', () => undefined, /timed out/, { silenceMs: 100 }],
    ['stalls in the body', (_, response) => void response.write(SHORTER), /timed out/, { downloadMs: 200 }],
    ['throttles', (_, response) => response.writeHead(429, { 'Retry-After': 3600 }).end(), /429.*throttled.*3600 s/],
    ['throttles for ever', (_, response) => response.writeHead(429, { 'Retry-After': 0 }).end(), /throttled/],
    ['is down', (_, response) => response.writeHead(500).end(SHORTER), /HTTP 500/],
    ['sends a part', (_, response) => response.writeHead(206).end(SHORTER), /HTTP 206/],
    [
      'sends less than it announced',
      (_, response) => void response.writeHead(200, { 'Content-Length': 999 }).write(SHORTER, () => response.destroy()),
      /cut off/,
    ],
    ['drops a chunked reply', (_, response) => void response.write(SHORTER, () => response.destroy()), /cut off/],
    [
      'cuts a compressed reply',
      (_, response) => response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(gzipSync(SHORTER).subarray(0, -6)),
      /cut off/,
    ],
    ['cuts a .gz', gzipSync(SHORTER).subarray(0, -6), /cut off/],
    [
      'sends too much',
      (_, response) => response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(gzipSync(SHORTER.repeat(70_000))),
      /limit of 1 MiB/,
      { fileBytes: 2 ** 20 },
    ],
    ['redirects in a circle', redirect('/shaky'), /more than 5 redirects/],
    ['redirects to another scheme', redirect('data:text/plain,kept-one.example'), /not HTTP/],
    [
      'redirects to a private address',
      (request, response) => (redirect(unlisted.origin) as any)(request, response),
      /refused.*TIS_SYNC_ALLOW_HOSTS/,
    ],
    [
      'redirects to a name for one',
      (request, response) => (redirect(`http://localhost:${unlisted.port}`) as any)(request, response),
      /refused: localhost/,
    ],
    ['sends nothing', '', /empty/],
    [
      'sends a web page',
      '<!doctype html><html><body><p>We have moved to kept-one.example</p></body></html>',
      /format list is expected/,
    ],
    ['sends an apology', 'Service temporarily unavailable\n', /format list is expected/],
    ['changes format', kevCatalogue(['CVE-2026-0001']), /its format is kev/],
  ])('%s loses nothing, and its status says why', async (...[, route, cause, limits]) => {
    Object.assign(service.get(SyncLimits), limits);
    const before = await sourceOf(service, 'shaky');
    publisher.serve('/shaky', route);
    expect(await sync(service, 'shaky')).toMatchObject({
      status: 'error',
      last_error: expect.stringMatching(cause),
      failures: before.failures + 1,
      counts: before.counts,
      imported_at: before.imported_at,
    });
    expect(await isListed(service, 'kept-two.example')).toBe(true);
    expect(await reasons()).toContain(FAILING);
    expect(unlisted.requests('/')).toEqual([]);
  });

  it('is failing degrades the answers that need it, and no others', async () => {
    expect(await reasons('/v2/ioc-assessments', { query: 'kept-two.example' })).toContain(FAILING);
    expect(await reasons('/v2/entity-resolution', { query: 'Some Bear' })).not.toContain(FAILING);
    const metrics = await (await fetch(`http://127.0.0.1:${service.get(Metrics).port}/metrics`)).text();
    expect(metrics).toMatch(/^tis_source_sync_failures\{source="shaky"\} [1-9]/m);
    expect(metrics).toContain('tis_source_age_seconds{source="shaky"} 0');
  });

  it('recovers after a short wait is followed again', async () => {
    let calls = 0;
    publisher.serve('/shaky', (_, response) =>
      calls++ === 0 ? response.writeHead(503, { 'Retry-After': 0 }).end() : SHORTER,
    );
    expect(await sync(service, 'shaky')).toMatchObject({ status: 'ok', last_error: null, failures: 0 });
    expect(await isListed(service, 'kept-two.example')).toBe(false);
    expect(await reasons()).not.toContain(FAILING);
  });
});

it('refuses a private address that is not allowed', async () => {
  const source = await addAndSync(service, {
    name: 'inside',
    kind: 'list',
    url: unlisted.serve('/a', listOf('inside')),
  });
  expect(source.last_error).toMatch(/refused: 127.0.0.1 is a private/);
  expect(unlisted.requests('/')).toEqual([]);
});

describe('secrets', () => {
  const credentials = { key: 'the-path-key', token: 'the-bearer', headers: { 'X-Api-Key': 'the-header' } };
  const sent = (seen) => [seen.headers.authorization, seen.headers['x-api-key']];
  beforeAll(() =>
    service.operator.ok(SOURCES, {
      name: 'keyed',
      kind: 'list',
      url: `${publisher.origin}/k/{key}?t=the-query`,
      credentials,
    }),
  );

  it('follow a redirect on their own host, and none to another or back from it', async () => {
    publisher.serve('/k/the-path-key', redirect('/k/moved'));
    publisher.serve('/k/moved', redirect(mirror.serve('/away', redirect(publisher.serve('/k/back', listOf('keyed'))))));
    expect((await sync(service, 'keyed')).status).toBe('ok');
    const [own, none] = [
      ['Bearer the-bearer', 'the-header'],
      [undefined, undefined],
    ];
    expect([...publisher.requests('/k/'), ...mirror.requests('/away')].map(sent)).toEqual([own, own, none, none]);
  });

  it.each(['/leak/the-path-key', '/leak?t=the-query'])('are not passed on in a redirect to %s', async (path) => {
    publisher.serve('/k/the-path-key', redirect(mirror.origin + path));
    expect((await sync(service, 'keyed')).last_error).toMatch(/would pass a secret/);
    expect(mirror.requests('/leak')).toEqual([]);
  });

  it.each(['{"a": the-path-key}', '{"a": 1, "token": the-bearer, "b": "the rest of a long reply"}'])(
    'are in no output when the publisher answers %s',
    async (echo) => {
      publisher.serve('/k/the-path-key', echo);
      const { status, stdout, stderr } = await runTis(['sync', 'keyed'], {
        ...service.env,
        METRICS_PORT: '',
        TIS_LOG_LEVEL: 'debug',
      });
      expect([status, stdout]).toEqual([1, expect.stringMatching(/^keyed: failed: .*invalid JSON/)]);
      expect(stdout + stderr + JSON.stringify(await sourceOf(service, 'keyed'))).not.toMatch(
        /the-(path|bear|head|quer)/,
      );
    },
  );
});

it('tis sync goes through the proxy, under the same address rule, and one failure stops no other source', async () => {
  const tunnels: string[] = [];
  const proxy = createServer().on('connect', ({ url }, client) => {
    tunnels.push(url!);
    const upstream = connect(mirror.port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    upstream
      .on('error', () => undefined)
      .pipe(client.on('error', () => undefined))
      .pipe(upstream);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  await service.operator.ok(SOURCES, {
    name: 'proxied',
    kind: 'list',
    url: mirror.serve('/p', listOf('p-one', 'p-two')),
  });
  const env = { ...service.env, HTTP_PROXY: `http://127.0.0.1:${(proxy.address() as any).port}` };
  const { status, stdout } = await runTis(['sync', 'inside', 'proxied', '--json'], env);
  proxy.close();
  expect([status, tunnels]).toEqual([2, [mirror.host]]);
  expect(JSON.parse(stdout).sources).toMatchObject([
    { source: 'inside', error: expect.stringContaining('refused') },
    { source: 'proxied', added: 2, error: null },
  ]);
});

it('does not bring back a source that was deleted during its download', async () => {
  let release: (list: string) => void;
  const url = publisher.serve('/slow', () => new Promise((resolve) => (release = resolve)));
  await service.operator.ok(SOURCES, { name: 'slow', kind: 'list', url });
  await service.operator.ok(`${SOURCES}/slow/sync`, {});
  await eventually(() => release);
  // This needs the knowledge lease, so it also shows that a download doesn't hold it.
  expect((await service.operator.delete(`${SOURCES}/slow`)).status).toBe(200);
  release!(listOf('too-late'));
  await eventually(
    async () => (await service.database.query("SELECT FROM leases WHERE name = 'sync:slow'")).length === 0,
  );
  expect((await service.operator.get(`${SOURCES}/slow`)).status).toBe(404);
  expect(await isListed(service, 'too-late.example')).toBe(false);
});

it('on a schedule, each source is synced by one replica, and those that hang hold up no other', async () => {
  await service.database.query('UPDATE subscriptions SET enabled = false');
  const add = (name: string, route: Route) =>
    service.operator.ok(SOURCES, { name, kind: 'list', url: publisher.serve(`/due/${name}`, route) });
  for (const number of [1, 2, 3, 4, 5, 6, 7]) await add(`hangs-${number}`, () => undefined);
  await add('throttled', (_, response) => response.writeHead(429, { 'Retry-After': 7200 }).end());
  await add('works', listOf('on-time'));
  await add('x-disabled', listOf('never'));
  await service.operator.patch(`${SOURCES}/x-disabled`, { enabled: false });
  const enabled = (await service.operator.ok(SOURCES)).sources.filter((source) => source.enabled);
  expect(enabled.filter(({ url }) => !url.startsWith(publisher.origin))).toEqual([]);
  expect(publisher.requests('/due/')).toEqual([]);

  const replicas = await Promise.all([1, 2].map(() => service.replica({ TIS_SYNC: 'on' })));
  const nextIn = async (name: string) => {
    const { last_attempt_at, next_sync_at } = await replicas[0].anonymous
      .as(service.operator.authorization)
      .ok(`${SOURCES}/${name}`);
    return last_attempt_at && (Date.parse(next_sync_at) - Date.parse(last_attempt_at)) / 1000;
  };
  expect(await eventually(() => nextIn('works'))).toBe(86_400);
  expect(await eventually(() => nextIn('throttled'))).toBe(7200);
  await eventually(() => isListed(service, 'on-time.example'));
  expect(
    publisher
      .requests('/due/')
      .map(({ url }) => url.pathname)
      .sort(),
  ).toEqual(enabled.map(({ name }) => `/due/${name}`));

  for (const { clock } of replicas) clock.advanceReal(86_400_000);
  await eventually(() => publisher.requests('/due/works').length === 2);
  await Promise.all(replicas.map((replica) => replica.stop()));
  expect(await sourceOf(service, 'hangs-1')).toMatchObject({ status: 'empty', failures: 0 });
});
