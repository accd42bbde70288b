import { Controller, Get, Module } from '@nestjs/common';
import { Metrics, Operation } from '../../src/platform/index.js';
import { EchoController, EchoModule } from '../platform/echo.js';
import { type Client, eventually, startService, type TestService } from '../support/index.js';
import { describeOnEmbedded } from './support/one-database.js';
import { bodyOf, dial, headOf, requestOf } from './support/raw-client.js';

const MIB = 2 ** 20;

@Controller('v2/large')
class LargeController {
  /** More than the sockets' own buffers take. */
  @Get()
  @Operation({ auth: 'apiKey', credits: 1, summary: 'A large reply' })
  large() {
    return { text: 'x'.repeat(20 * MIB) };
  }
}

@Module({ controllers: [LargeController] })
class LargeModule {}

let service: TestService;
beforeAll(async () => {
  service = await startService({ modules: [EchoModule, LargeModule], env: { METRICS_PORT: '0' } });
});
afterAll(() => service.stop());

const askForLarge = (client: Client, times = 1) =>
  dial(client, `GET /v2/large HTTP/1.1\r\nHost: test\r\nAuthorization: ${client.authorization}\r\n\r\n`.repeat(times), {
    reads: false,
  });
const statusOfLarge = async ({ url, authorization }: Client) => {
  const response = await fetch(`${url}/v2/large`, { headers: { Authorization: authorization! } });
  await response.arrayBuffer();
  return response.status;
};

const metrics = async () => (await fetch(`http://127.0.0.1:${service.get(Metrics).port}/metrics`)).text();
const departures = async (operation: string) =>
  Number(new RegExp(`_count\\{operation="${operation}",status="499"\\} (\\d+)`).exec(await metrics())?.[1] ?? 0);

async function replicaWith(limits: object) {
  const replica = await service.replica({ METRICS_PORT: '' }, limits);
  return { ...replica, client: replica.anonymous.as(service.client.authorization) };
}

/** Clients that never finish, though most of them never fall silent either. */
function dawdlers(client: Client) {
  const trickle = (firstWords: string, more: string) => {
    const connection = dial(client, firstWords);
    const timer = setInterval(() => connection.socket.write(more), 50);
    return connection.closed.then(() => clearInterval(timer));
  };
  return [
    dial(client, '').closed,
    trickle('POST /v2/echo HTTP/1.1\r\nHost: test\r\nX-Slow: ', 'x'),
    trickle(headOf(client.as('none'), '/v2/echo', 10_000), ' '),
    trickle(headOf(client, '/v2/echo', MIB), ' '),
    trickle(headOf(client, '/v2/echo'), '1\r\n \r\n'),
    // Refused at once, but it goes on sending at speed.
    trickle(headOf(client, '/v2/echo', 2 ** 40), ' '.repeat(100_000)),
  ];
}

describeOnEmbedded('a slow client', () => {
  let impatient: Awaited<ReturnType<typeof replicaWith>>;
  beforeAll(async () => void (impatient = await replicaWith({ patienceMs: 2000, memoryBytes: 100 * MIB })));

  it('is cut off, whether it dawdles over headers, a body or an upload, and is not charged', async () => {
    const before = await service.account.balance();
    const operator = impatient.client.as(service.operator.authorization);
    await service.operator.ok('/v2/admin/sources', { name: 'uploads' });
    const upload = dial(operator, `${headOf(operator, '/v2/admin/sources/uploads/import', MIB)}half.example\n`);
    await Promise.all([...dawdlers(impatient.client), upload.closed]);
    expect(await service.account.balance()).toBe(before);
    expect((await service.operator.ok('/v2/admin/sources/uploads')).status).toBe('empty');
  });

  it('that never reads a large reply is cut off, which frees the memory', async () => {
    const before = await service.account.balance();
    const { socket } = askForLarge(impatient.client);
    await eventually(async () => (await service.account.balance()) < before);
    await eventually(async () => (await statusOfLarge(impatient.client).catch(() => 0)) === 200);
    socket.destroy();
  });

  it("is not blamed for the server's own slowness", async () => {
    expect((await impatient.client.post('/v2/echo', { say: 'hi', wait_ms: 3200 })).status).toBe(200);
  });

  it("holds only its account's share of the memory, and is not charged for what is refused", async () => {
    const { client, balance } = await service.newAccount({ credits: 10 });
    const { socket } = askForLarge(client, 3);
    await eventually(async () => (await balance()) === 7);
    expect([await statusOfLarge(client), await balance()]).toEqual([503, 7]);
    expect([(await client.post('/v2/echo', { say: 'hi' })).status, await statusOfLarge(service.client)]).toEqual([
      200, 200,
    ]);
    socket.destroy();
    await eventually(async () => (await departures('large')) === 3);
    // All is given back, also by the two replies that were queued behind the first.
    const again = askForLarge(client, 3);
    await eventually(async () => (await balance()) === 3).finally(() => again.socket.destroy());
  });

  it('cannot keep a server from stopping', async () => {
    const replica = await replicaWith({ patienceMs: 3_600_000, lastRequestsMs: 300 });
    const before = await service.account.balance();
    const [waiting, unread] = [dawdlers(replica.client), askForLarge(replica.client)];
    await eventually(async () => (await service.account.balance()) < before);
    await Promise.all([replica.stop(), ...waiting]);
    unread.socket.destroy();
  });
});

describeOnEmbedded('a client that vanishes', () => {
  const slow = { say: 'hi', wait_ms: 1000 };

  it.each([
    ['echo', '/v2/echo', bodyOf(slow)],
    [
      'mcp',
      '/mcp',
      JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'echo', arguments: slow } }),
    ],
  ])('during the work of %s is not charged', async (operation, path, body) => {
    const { client, balance } = await service.newAccount({ credits: 5 });
    const [echo, left] = [service.get(EchoController), await departures(operation)];
    const connection = dial(client, requestOf(client, path, body));
    echo.onCall = () => connection.socket.destroy();
    await eventually(async () => (await departures(operation)) > left);
    echo.onCall = undefined;
    expect([connection.socket.destroyed, await balance()]).toEqual([true, 5]);
  });

  it('half-way through its body is not charged, though what arrived was a whole request', async () => {
    const { client, balance } = await service.newAccount({ credits: 5 });
    const left = await departures('echo');
    dial(client, headOf(client, '/v2/echo', 5000) + bodyOf({ say: 'hi' })).socket.end();
    await eventually(async () => (await departures('echo')) > left);
    expect(await balance()).toBe(5);
  });
});
