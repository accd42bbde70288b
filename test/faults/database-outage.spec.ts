import { eventually, startService, type TestService } from '../support/index.js';
import { LOAD_CLIENTS, openAccount, startLoad } from '../support/load.js';
import { describeOnPostgres } from './support/one-database.js';
import { serveBeside } from './support/processes.js';
import { startRelay } from './support/relay.js';

// A real stop and start of PostgreSQL, behind nginx, is in test/production.
describeOnPostgres('when PostgreSQL', () => {
  let service: TestService;
  let relay: Awaited<ReturnType<typeof startRelay>>;
  let server: Awaited<ReturnType<typeof serveBeside>>;
  const serve = async () => (server = await serveBeside(service, { DATABASE_URL: relay.url }));

  beforeAll(async () => {
    service = await startService();
    relay = await startRelay(service.env.DATABASE_URL);
    await serve();
  });
  afterAll(async () => {
    await server.kill();
    relay.cut();
    await service.stop();
  });

  it.each([
    ['is cut off', 'cut'],
    ['falls silent, and its old connections never answer again', 'silence'],
  ] as const)('%s, the server answers 503, recovers, and has charged just its answers', async (_fault, fault) => {
    const load = await startLoad(server.operator);
    try {
      await load.goOn();
      relay[fault]();
      const onEveryConnection = Array.from({ length: 20 }, () => load.client.get('/v2/usage'));
      await eventually(async () => load.failures.length > 0 && (await server.client.get('/readyz')).status === 503);
      expect((await server.client.get('/livez')).status).toBe(200);
      expect(new Set((await Promise.all(onEveryConnection)).map(({ status }) => status))).toEqual(new Set([503]));
      await relay.restore();
      await load.goOn(10 * LOAD_CLIENTS);
    } finally {
      await load.stop();
    }
    expect([...new Set(load.failures)]).toEqual(['503 service_unavailable']);
    expect(await load.ledger()).toEqual(load.totals);
  });

  it('commits a debit and is then lost, and the server is killed too, its successor undoes the charge', async () => {
    const { client, ledger } = await openAccount(server.operator);
    relay.cutAfter('commit_debits');
    expect((await client.post('/v2/entity-resolution', { query: 'APT29' })).status).toBe(503);
    await server.kill();
    expect(await ledger(service.operator)).toEqual({ requests: 1, credits: 1 });

    await relay.restore();
    await serve();
    await eventually(() => server.output.stdout.includes('is called off'));
    expect(await ledger(service.operator)).toEqual({ requests: 0, credits: 0 });
  });

  it('falls silent under a request, SIGTERM still ends the server', async () => {
    await server.client.ok('/v2/usage');
    relay.silence();
    const stalled = server.client.get('/v2/usage').catch(() => undefined);
    await server.client.get('/livez');
    expect((await server.drain()).status).toBe(0);
    expect((await stalled)?.status).not.toBe(200);
  });
});
