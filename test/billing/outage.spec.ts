import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { EchoModule } from '../platform/echo.js';
import { eventually, onPostgres, startService } from '../support/index.js';

/** A path to the test's database that can be cut. */
async function startRelay(target: URL) {
  const sockets = new Set<Socket>();
  const server = createServer((near) => {
    const far = connect(Number(target.port || 5432), target.hostname);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => undefined));
    near.pipe(far).pipe(near);
  });
  const open = (port = 0) => once(server.listen(port, '127.0.0.1'), 'listening');
  await open();
  const { port } = server.address() as AddressInfo;
  const cut = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { url: Object.assign(new URL(target), { host: `127.0.0.1:${port}` }).href, cut, restore: () => open(port) };
}

(onPostgres ? it : it.skip)(
  'answers 503 while PostgreSQL is away, recovers, and has charged just its answers',
  async () => {
    const service = await startService({ modules: [EchoModule] });
    const relay = await startRelay(new URL(service.env.DATABASE_URL));
    try {
      const replica = await service.replica({ DATABASE_URL: relay.url, TIS_LOG_LEVEL: 'silent' });
      const client = replica.anonymous.as(service.client.authorization);
      const before = await service.account.balance();
      const statuses: number[] = [];
      let loading = true;
      const load = Array.from({ length: 16 }, async () => {
        while (loading && statuses.length < 50_000)
          statuses.push((await client.post('/v2/echo', { say: 'hi' })).status);
      });

      await eventually(() => statuses.length > 100);
      relay.cut();
      await eventually(async () => (await client.get('/readyz')).status === 503);
      expect((await client.get('/livez')).status).toBe(200);
      await relay.restore();
      await eventually(() => statuses.at(-1) === 200);
      loading = false;
      await Promise.all(load);

      expect(new Set(statuses)).toEqual(new Set([200, 503]));
      const answered = statuses.filter((status) => status === 200).length;
      await eventually(async () => (await service.account.balance()) === before - answered);
    } finally {
      await service.stop();
      relay.cut();
    }
  },
);
