import { gzipSync } from 'node:zlib';
import { OperationRegistry, Foreground } from '../../src/platform/index.js';
import { StarterSet } from '../../src/sources/index.js';
import { EchoController, EchoModule } from '../platform/echo.js';
import { eventually, startService, type TestService } from '../support/index.js';
import { openAccount } from '../support/load.js';
import { describeOnPostgres, itOnPostgres } from './support/one-database.js';
import { cappedAt, peakMiBOf, serveBeside } from './support/processes.js';
import { bodyOf, dial, headOf, requestOf } from './support/raw-client.js';

const MIB = 2 ** 20;

let service: TestService;
let server: Awaited<ReturnType<typeof serveBeside>>;

beforeAll(async () => {
  service = await startService({ modules: [EchoModule] });
  await service.get(StarterSet).load();
  server = await serveBeside(service, cappedAt(256));
});
afterAll(async () => {
  await server.kill();
  await service.stop();
});

const tally = (statuses: number[]) =>
  Object.fromEntries(
    [...new Set(statuses)].map((status) => [status, statuses.filter((each) => each === status).length]),
  );

describeOnPostgres('past a stated limit', () => {
  const inventory = (length: number) => ({ environment_context: { products: Array(length).fill('nginx 1.2') } });
  const nested = (depth: number) => ({
    query: 'APT29',
    options: JSON.parse(`${'{"a":'.repeat(depth - 1)}1${'}'.repeat(depth - 1)}`),
  });
  const padded = (length: number) => bodyOf({ query: 'APT29' }).padEnd(length);

  it.each<[string, string, number, (size: number) => unknown, number]>([
    ['the body', 'entity-resolution', MIB, padded, 413],
    ['nesting', 'actor-assessments', 32, nested, 422],
    ['a batch', 'entity-resolution/batch', 50, (length) => ({ items: Array(length).fill({ query: 'APT29' }) }), 422],
    ['products', 'environment-assessments', 2000, inventory, 422],
    ['another array', 'prioritize', 200, (length) => ({ environment: { vendors: Array(length).fill('Acme') } }), 422],
    [
      'seen signals',
      'prioritize',
      500,
      (length) => ({ environment: { industry: 'energy' }, seen_signal_ids: Array(length).fill('x') }),
      422,
    ],
    ['a text', 'extractions', 262_144, (length) => ({ text: ''.padEnd(length, 'a.b ') }), 422],
    ['a query', 'entity-resolution', 1024, (length) => ({ query: 'x'.repeat(length) }), 422],
    ['a URL', 'entity-resolution', 8192, (length) => ({ query: 'http://a.example/'.padEnd(length, 'x') }), 422],
  ])('of %s, a request is refused and not charged', async (_limit, path, limit, bodyWith, refusal) => {
    expect((await server.client.post(`/v2/${path}`, bodyWith(limit))).status).toBe(200);
    const balance = await service.account.balance();
    expect((await server.client.post(`/v2/${path}`, bodyWith(limit + 1))).status).toBe(refusal);
    expect(await service.account.balance()).toBe(balance);
  });

  it('of its body, every operation refuses without waiting for the end', async () => {
    const readers = service
      .get(OperationRegistry)
      .all.filter(
        ({ inputs, upload, relay, path }) => (inputs.body || upload || relay) && !path.startsWith('/v2/echo'),
      );
    await server.operator.ok('/v2/admin/sources', { name: 'any' });
    for (const { method, path, schemes, upload } of readers) {
      const client = schemes.includes('apiKey') ? server.client : server.operator;
      const head = (length?: number) =>
        headOf(client, path.replace(/\{\w+\}/g, 'any'), length, method === 'ALL' ? 'POST' : method);
      const connections = [dial(client, head((upload ? 2048 * MIB : MIB) + 1))];
      if (!upload) connections.push(dial(client, `${head()}ffffff\r\n${' '.repeat(MIB + 1)}`));
      for (const { statuses, socket } of connections) {
        expect([path, await eventually(() => statuses()[0])]).toEqual([path, 413]);
        socket.destroy();
      }
    }
  });

  it('or compressed, a body is never unpacked', async () => {
    const gigabyte = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(MIB, ' '), { level: 9 }))).subarray(0, MIB);
    const { body } = await server.client.post('/v2/entity-resolution', gigabyte, { 'Content-Encoding': 'gzip' });
    expect(body).toMatchObject({ status_code: 400, message: expect.stringContaining('uncompressed') });
  });

  it('of its rate, a flood gets 429s and pays for the rest', async () => {
    const { client, balance } = await service.newAccount({ credits: 1000, key_rate_limit_per_minute: 100 });
    const flooder = server.client.as(client.authorization);
    const { statuses, socket } = dial(
      flooder,
      requestOf(flooder, '/v2/entity-resolution', bodyOf({ query: 'APT29' })).repeat(1000),
    );
    await eventually(() => statuses().length === 1000).finally(() => socket.destroy());
    expect([tally(statuses()), await balance()]).toEqual([{ 200: 100, 429: 900 }, 900]);
  });
});

describeOnPostgres('under overload', () => {
  /** Sends each request on a connection of its own, all at once, and checks the ledger against the replies. */
  async function flood(count: number, path: string, body: string) {
    const { client, ledger } = await openAccount(server.operator);
    const request = requestOf(client, path, body);
    const connections = Array.from({ length: count }, () => dial(client, request.slice(0, -1)));
    // Nothing is complete until everything has been sent.
    await eventually(() => connections.every(({ socket }) => socket.writableLength === 0), 100_000);
    for (const { socket } of connections) socket.write(request.slice(-1));
    await eventually(() => connections.every(({ statuses }) => statuses().length > 0), 100_000);
    for (const { socket } of connections) socket.destroy();
    const statuses = tally(connections.flatMap(({ statuses }) => statuses()));
    expect((await ledger()).requests).toBe(statuses[200] ?? 0);
    return statuses;
  }

  it('by large bodies, some are answered and the rest refused', async () => {
    const statuses = await flood(200, '/v2/entity-resolution', bodyOf({ query: 'APT29' }).padEnd(MIB));
    expect(Object.keys(statuses)).toEqual(['200', '503']);
  });

  it('by bodies that take far more once parsed, the heap is not exhausted', async () => {
    const options = { many: Array(8).fill(Array(200).fill(Array(200).fill({}))) };
    const statuses = await flood(30, '/v2/actor-assessments', bodyOf({ query: 'APT29', options }));
    expect(statuses[200] + (statuses[503] ?? 0)).toBe(30);
  });

  it.each([
    ['requests', '/v2/echo', { say: 'hi' }, 2000, 512],
    ['batches', '/v2/echo/batch', { items: Array(50).fill({ say: 'hi' }) }, 60, 5 * 50],
  ])(
    'by %s that queue, only so many are worked on at once, and none past 2,000 waits',
    async (_what, path, body, count, atOnce) => {
      const { client, ledger } = await openAccount(service.operator);
      const echo = Object.assign(service.get(EchoController), { calls: 0 });
      let release!: () => void;
      const released = new Promise<void>((resolve) => (release = resolve));
      echo.onCall = () => released;
      const { statuses, socket } = dial(client, requestOf(client, path, bodyOf(body)).repeat(count));
      await eventually(() => service.get(Foreground).calls.size === count && echo.calls >= atOnce);
      if (count === 2000) expect((await client.post(path, body)).body.message).toBe('The service is overloaded.');
      expect([(await client.get('/livez')).status, echo.calls]).toEqual([200, atOnce]);
      release();
      await eventually(() => statuses().length === count).finally(() => socket.destroy());
      const { 200: answered, 503: tooLate = 0 } = tally(statuses());
      expect([answered + tooLate, (await ledger()).requests]).toEqual([count, answered]);
    },
  );
});

itOnPostgres('has kept within its memory through all of this, and stops when told to', async () => {
  expect((await server.client.post('/v2/entity-resolution', { query: 'APT29' })).status).toBe(200);
  const outcome = await server.drain();
  expect(outcome.status).toBe(0);
  expect(peakMiBOf(outcome)).toBeLessThan(600);
});
