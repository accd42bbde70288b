import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { ApiDescription } from '../support/api-description.js';
import { WORLD_FILES } from '../support/graph-files.js';
import { Client, eventually, onPostgres, runTis, serveTis, TEST_ENV, writeFiles } from '../support/index.js';
import { LOAD_CLIENTS, startLoad } from '../support/load.js';
import { freePort, programNamed, startNginx, startPostgres } from './programs.js';

const OPERATOR = { email: 'operator@example.com', password: 'a long passphrase' };
const INDICATORS = 5000;
const PATIENCE_MS = 300_000;

const missing = ['nginx', 'initdb', 'pg_ctl'].find((program) => !programNamed(program));
const skipped = missing ? `${missing} is not installed` : !onPostgres && 'it runs with the tests on PostgreSQL';

(skipped ? describe.skip : describe)(`two replicas behind nginx${skipped ? ` (skipped: ${skipped})` : ''}`, () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let nginx: Awaited<ReturnType<typeof startNginx>>;
  const replicas: Awaited<ReturnType<typeof serveTis>>[] = [];
  let ports: number[];
  let env: Record<string, string>;
  let operator: Client;

  async function startReplica(number: number) {
    const replica = (replicas[number] = await serveTis({ ...env, PORT: String(ports[number]) }));
    await eventually(async () => (await fetch(`${replica.url}/readyz`)).ok);
  }

  beforeAll(async () => {
    postgres = await startPostgres();
    ports = [await freePort(), await freePort()];
    env = {
      ...TEST_ENV,
      DATABASE_URL: postgres.url,
      TIS_DATA_DIR: `${postgres.folder}/replicas`,
      TIS_DRAIN_SECONDS: '1',
      TIS_TRUST_PROXY: '1',
      TIS_BOOTSTRAP_EMAIL: OPERATOR.email,
      TIS_BOOTSTRAP_PASSWORD: OPERATOR.password,
    };
    // Together, on a database that has yet to be migrated.
    await Promise.all([startReplica(0), startReplica(1)]);
    nginx = await startNginx(ports);
    const anonymous = new Client(
      nginx.url,
      new ApiDescription(await (await fetch(`${nginx.url}/openapi.json`)).text()),
    );
    operator = anonymous.as(`Bearer ${(await anonymous.ok('/v2/console/login', OPERATOR)).access_token}`);
  }, PATIENCE_MS);

  afterAll(async () => {
    for (const { child } of replicas) child.kill('SIGKILL');
    await nginx?.stop();
    await postgres?.remove();
  });

  it(
    'fail no request through imports, a rolling restart and a publication, and charge each reply once',
    async () => {
      const load = await startLoad(operator);
      const served: number[] = [];
      const folder = await writeFiles(WORLD_FILES);
      try {
        await load.goOn();
        await operator.ok('/v2/admin/sources', { name: 'blocklist', confidence: 90 });
        const list = Array.from({ length: INDICATORS }, (_, number) => `host-${number}.example\n`).join('');
        const [imported, uploaded] = await Promise.all([
          runTis(['import', folder], env),
          operator.ok('/v2/admin/sources/blocklist/import', list),
        ]);
        expect([imported.status, uploaded.sources[0].added]).toEqual([0, INDICATORS]);
        await operator.patch('/v2/admin/sources/blocklist', { in_feed: true });

        // The day now lacks its publication, which each replica sets out to make when it starts.
        for (const [number, { child, ended }] of [...replicas].entries()) {
          child.kill('SIGTERM');
          const { status, stdout } = await ended;
          expect(status).toBe(0);
          served.push(stdout.split('"operation":"entity-resolution"').length - 1);
          await load.goOn();
          await startReplica(number);
          await load.goOn();
        }
        await eventually(async () => (await operator.ok('/v2/admin/feed/publications')).publications.length);

        // nginx sends the pages to the replicas in turn.
        const ids = new Set<string>();
        for (let page = { has_more: true, next_cursor: '' } as any; page.has_more;) {
          page = await load.call(
            `/v2/ioc-feed${page.next_cursor && `?cursor=${encodeURIComponent(page.next_cursor)}`}`,
          );
          for (const { id } of page.records) ids.add(id);
        }
        expect(ids.size).toBe(INDICATORS);
      } finally {
        await load.stop();
        await rm(dirname(folder), { recursive: true });
      }
      expect(load.failures).toEqual([]);
      expect(Math.min(...served)).toBeGreaterThan(0);
      expect((await operator.ok('/v2/admin/feed/publications')).publications).toMatchObject([
        { number: 1, indicators: INDICATORS },
      ]);
      expect(await load.ledger()).toEqual(load.totals);
    },
    PATIENCE_MS,
  );

  it.each(['fast', 'immediate'] as const)(
    'answer 503 while PostgreSQL is down (%s stop), recover, and charge only for replies',
    async (mode) => {
      const load = await startLoad(operator);
      try {
        await load.goOn();
        await postgres.stop(mode);
        await eventually(() => load.failures.length >= LOAD_CLIENTS).finally(postgres.start);
        for (const { url } of replicas) await eventually(async () => (await fetch(`${url}/readyz`)).ok);
        await load.goOn(100);
        const failed = load.failures.length;
        await load.goOn();
        expect(load.failures).toHaveLength(failed);
      } finally {
        await load.stop();
      }
      expect([...new Set(load.failures)]).toEqual(['503 service_unavailable']);
      expect(await load.ledger()).toEqual(load.totals);
      expect(replicas.map(({ child }) => child.exitCode)).toEqual([null, null]);
    },
    PATIENCE_MS,
  );
});
