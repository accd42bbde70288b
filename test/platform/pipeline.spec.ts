import { Metrics, Readiness } from '../../src/platform/index.js';
import {
  AGENT_CONTEXT,
  AGENT_HEADERS,
  constrained,
  eventually,
  startService,
  type TestService,
} from '../support/index.js';
import { EchoController, EchoModule } from './echo.js';

let service: TestService;
beforeAll(async () => (service = await startService({ modules: [EchoModule], env: { METRICS_PORT: '0' } })));
afterAll(() => service.stop());

const locations = (error: any) => error.detail.map(({ loc }) => loc.join('.'));

describe('a request', () => {
  it('is answered, charged and given an id', async () => {
    const before = await service.account.balance();
    const reply = await service.client.post('/v2/echo', { say: 'hi', wait_ms: null }, { 'X-Request-ID': 'a b<c>:1' });
    expect(reply).toMatchObject({ status: 200, body: { said: 'hi', step: 'step-1' }, charged: 1 });
    expect(reply.headers.get('x-credits-remaining')).toBe(String(before - 1));
    expect(reply.headers.get('x-request-id')).toBe('abc:1');
  });

  it('needs no content type, and has unstorable characters replaced', async () => {
    const body = JSON.stringify({ say: 'a\0b\ud800', agent_context: { ...AGENT_CONTEXT, run_id: 'run\0\udc00' } });
    expect((await service.client.post('/v2/echo', Buffer.from(body))).body.said).toBe('a\ufffdb\ufffd');
  });

  it('meets credentials, scope, rate limit, validation and price in that order', async () => {
    const unscoped = await service.newAccount({ scopes: ['read:health'] });
    const { client } = await service.newAccount({ credits: 0, key_rate_limit_per_minute: 3 });
    const callsBefore = service.get(EchoController).calls;
    const replies = [
      await service.anonymous.post('/v2/echo', '{broken'.repeat(200_000)),
      await unscoped.client.post('/v2/echo', '{broken'),
      await client.post('/v2/echo', '{broken'),
      await client.post('/v2/echo', {}),
      await client.post('/v2/echo', { say: 'hi' }),
      await client.post('/v2/echo', '{broken'),
    ];
    expect(replies.map(({ status, body }) => `${status} ${body.error_code}`)).toEqual([
      '401 invalid_credentials',
      '403 insufficient_scope',
      '400 malformed_json',
      '422 validation_error',
      '402 insufficient_credits',
      '429 rate_limited',
    ]);
    expect(replies[1].body.required_scopes).toEqual(['read:resolution']);
    expect(replies[4].body).toMatchObject({ requested_credits: 1, available_credits: 0, reason: 'credit_exhausted' });
    expect(replies[5].headers.get('retry-after')).toBe(String(replies[5].body.retry_after_seconds));
    expect(service.get(EchoController).calls).toBe(callsBefore);
  });

  it('is told everything that is wrong with it, and its run', async () => {
    const { body } = await service.client.post('/v2/echo', {
      agent_context: { ...AGENT_CONTEXT, objective: 'short' },
      wait_ms: '5',
      extra: 1,
    });
    expect(locations(body)).toEqual(['body.agent_context.objective', 'body.say', 'body.wait_ms', 'body.extra']);
    expect(body).toMatchObject({ status_code: 422, run_id: 'test-run', step_id: 'step-1' });
  });

  it.each([
    ['no body', undefined, 422],
    ['an array', '[]', 422],
    ['deep nesting', '['.repeat(100_000) + ']'.repeat(100_000), 422],
    ['more than 1 MiB', JSON.stringify({ say: 'x'.repeat(2 ** 20) }), 413],
    ['a name that nobody has', { say: 'nobody' }, 400],
    ['too small a latency budget', { say: 'hi', wait_ms: 500, ...constrained({ latency_budget_ms: 50 }) }, 504],
  ])('with %s is refused and not charged', async (_case, body, status) => {
    const before = await service.account.balance();
    expect((await service.client.post('/v2/echo', body)).status).toBe(status);
    expect(await service.account.balance()).toBe(before);
  });

  it('takes its context from headers and its options from the query on a GET', async () => {
    expect((await service.client.ok('/v2/echo/hi?loud=True&limit=5')).said).toBe('HI');
    const missing = await service.client.get('/v2/echo/hi', { 'X-Agent-Step-ID': undefined });
    expect(locations(missing.body)).toEqual(['header.X-Agent-Step-ID']);
    expect(locations((await service.client.get('/v2/echo/hi?limit=')).body)).toEqual(['query.limit']);
    expect(locations((await service.client.get('/v2/echo/%E0')).body)).toEqual(['path']);
    for (const query of ['colour=red', 'loud=1&loud=1']) {
      expect((await service.client.get(`/v2/echo/hi?${query}`)).body.error_code).toBe('unsupported_parameter');
    }
  });

  it('gets the envelope for headers past the limit, and is not charged for a HEAD', async () => {
    const long = await service.client.get(`/v2/nothing?cursor=${'x'.repeat(20_000)}`);
    expect(long.body).toMatchObject({ status_code: 413, request_id: long.headers.get('x-request-id') });
    const headers = { ...AGENT_HEADERS, Authorization: service.client.authorization! };
    expect((await fetch(`${service.url}/v2/echo/hi`, { method: 'HEAD', headers })).status).toBe(404);
  });

  it('gets the envelope for an unknown path and an undeclared route', async () => {
    const unknown = await service.anonymous.get('/v2/nothing');
    expect(unknown.body).toMatchObject({ error_code: 'not_found', request_id: unknown.headers.get('x-request-id') });
    expect((await service.client.get('/v2/echo/undeclared')).status).toBe(403);
  });
});

describe('a batch', () => {
  const items = [
    { say: 'one' },
    { say: 5 },
    { say: 'three', agent_context: { ...AGENT_CONTEXT, step_id: 'own' } },
    { say: 'nobody' },
    null,
  ];

  it('answers and prices each item alone', async () => {
    const { body, charged } = await service.client.post('/v2/echo/batch', { items });
    expect(body.items.map(({ result, error }) => result?.step ?? error.error_code)).toEqual([
      'step-1',
      'validation_error',
      'own',
      'entity_not_resolved',
      'validation_error',
    ]);
    expect(locations(body.items[1].error)).toEqual(['body.items.1.say']);
    expect(body.metadata).toEqual({ total: 5, processed: 5, errors: 3, stop_on_error: false });
    expect(charged).toBe(6);
  });

  it('ends after the first error if asked to, and charges nothing beyond it', async () => {
    const { body, charged } = await service.client.post('/v2/echo/batch', { items, stop_on_error: true });
    expect(body.metadata).toEqual({ total: 5, processed: 2, errors: 1, stop_on_error: true });
    expect(charged).toBe(3);
  });

  it('is priced after its work, and passes when that is free', async () => {
    const { client, balance } = await service.newAccount({ credits: 5 });
    expect((await client.post('/v2/echo/batch', { items })).body).toMatchObject({
      requested_credits: 6,
      available_credits: 5,
    });
    const free = await client.post('/v2/echo/batch', { items: [{}] });
    expect([free.status, free.headers.get('x-credits-charged'), await balance()]).toEqual([200, '0', 5]);
  });

  it.each([0, 51])('of %i items is refused', async (length) => {
    const { body } = await service.client.post('/v2/echo/batch', { items: Array(length).fill({ say: 'hi' }) });
    expect(locations(body)).toEqual(['body.items']);
  });
});

describe('a page cursor', () => {
  const follow = async (cursor: string, client = service.client, say = 'hi') =>
    (await client.get(`/v2/echo/${say}?cursor=${cursor}`)).body;

  it('works only unaltered, with its inputs and for its account', async () => {
    const { next_cursor: cursor } = await service.client.ok('/v2/echo/hi');
    expect((await follow(cursor)).step).toBe('1');
    expect((await follow(cursor, service.client, 'other')).error_code).toBe('invalid_cursor');
    expect((await follow(cursor, (await service.newAccount()).client)).error_code).toBe('invalid_cursor');
    for (let at = 0; at < cursor.length; at += 4) {
      const altered = cursor.slice(0, at) + (cursor[at] === '2' ? '3' : '2') + cursor.slice(at + 1);
      expect((await follow(altered)).error_code).toBe('invalid_cursor');
    }
  });

  it('expires ten minutes after the first page', async () => {
    const first = await service.client.ok('/v2/echo/hi');
    service.clock.advanceReal(9 * 60_000);
    const second = await follow(first.next_cursor);
    service.clock.advanceReal(61_000);
    expect((await follow(second.next_cursor)).error_code).toBe('cursor_expired');
  });

  it('works on another replica until the signing key is rotated', async () => {
    const elsewhere = (await service.replica({ METRICS_PORT: '' })).anonymous.as(service.client.authorization);
    const { next_cursor: old } = await service.client.ok('/v2/echo/hi');
    expect((await follow(old, elsewhere)).step).toBe('1');
    await service.operator.post('/v2/admin/signing-keys/rotate');
    expect((await follow((await service.client.ok('/v2/echo/hi')).next_cursor, elsewhere)).step).toBe('1');
    expect((await follow(old, elsewhere)).error_code).toBe('cursor_expired');
  });
});

describe('the server', () => {
  it('is ready only when every check passes', async () => {
    let loaded = false;
    service.get(Readiness).register('something slow', () => loaded);
    expect((await service.anonymous.get('/readyz')).body.message).toContain('something slow');
    expect((await service.anonymous.get('/livez')).status).toBe(200);
    loaded = true;
    expect((await service.anonymous.get('/readyz')).status).toBe(200);
  });

  it('serves its reference from its own files', async () => {
    const files = [...(await service.anonymous.ok('/docs')).matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)];
    expect(files).toHaveLength(3);
    for (const [, path] of files) expect((await service.anonymous.get(path)).status).toBe(200);
  });

  it('reports latency, debits and gauges on the metrics port alone', async () => {
    const metrics = service.get(Metrics);
    metrics.gauge('tis_test_age_seconds', 'An age', ['source'], () => [{ labels: { source: 'a' }, value: 4 }]);
    await service.client.ok('/v2/echo', { say: 'hi' });
    const text = await (await fetch(`http://127.0.0.1:${metrics.port}/metrics`)).text();
    expect(text).toMatch(/^tis_request_duration_seconds_count\{operation="echo",status="200"\} [1-9]/m);
    expect(text).toMatch(/^tis_credits_debited_total\{operation="echo"\} [1-9]/m);
    expect(text).toContain('tis_test_age_seconds{source="a"} 4');
    expect((await service.anonymous.get('/metrics')).status).toBe(404);
  });

  it('drains: not ready at once, but it finishes what it has begun', async () => {
    const replica = await service.replica({ TIS_DRAIN_SECONDS: '1', METRICS_PORT: '' });
    const slow = replica.anonymous.as(service.client.authorization).post('/v2/echo', { say: 'hi', wait_ms: 1200 });
    await eventually(() => replica.get(EchoController).calls);
    const stopped = replica.stop();
    expect((await replica.anonymous.get('/readyz')).status).toBe(503);
    expect(await slow).toMatchObject({ status: 200, charged: 1 });
    await stopped;
  });
});
