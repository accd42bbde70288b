import { cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { domains, publishAfter } from '../feed/support.js';
import { startPostgres } from '../production/programs.js';
import {
  type Client,
  databaseEnv,
  eventually,
  onPostgres,
  runTis,
  spawnTis,
  startService,
  type TestService,
  writeFiles,
} from '../support/index.js';
import { startLoad } from '../support/load.js';
import { SOURCES, startPublisher } from '../sync/publisher.js';
import { itOnEmbedded, itOnPostgres } from './support/one-database.js';
import { serveBeside } from './support/processes.js';
import { describeWithSmallDisks, mountSmallDisk, type SmallDisk } from './support/small-disk.js';

const OPERATOR = { email: 'operator@example.com', password: 'a long passphrase' };
const hosts = (count: number, prefix: string) =>
  domains(count, {}, prefix)
    .map(({ value }) => `${value}\n`)
    .join('');
const isListed = async (client: Client, query: string) => (await client.ok('/v2/evidence', { query })).status === 'ok';

describeWithSmallDisks('a full disk', () => {
  let service: TestService;
  let disk: SmallDisk;
  const tidying: (() => unknown)[] = [];

  beforeAll(async () => void (service = await startService()));
  afterAll(() => service.stop());
  beforeEach(() => void (disk = mountSmallDisk(128)));
  afterEach(async () => {
    for (const tidy of tidying.splice(0).reverse()) await tidy();
    disk.remove();
  });

  async function serve(env: Record<string, string>) {
    const server = await serveBeside(service, env);
    tidying.push(server.kill);
    return server;
  }

  /** The settings of a database whose tables are on the small disk, and for the embedded one its log too. */
  async function databaseOnDisk(): Promise<Record<string, string>> {
    if (!onPostgres) {
      cpSync(databaseEnv(process.env.TIS_TEST_TEMPLATE).TIS_DATA_DIR!, disk.path, { recursive: true });
      return { TIS_DATA_DIR: disk.path };
    }
    const postgres = await startPostgres();
    tidying.push(postgres.remove);
    const client = new pg.Client(postgres.url);
    await client.connect();
    await client.query(`CREATE TABLESPACE small LOCATION '${await postgres.makeFolderIn(disk.path)}'`);
    await client.query('CREATE DATABASE small TABLESPACE small');
    await client.end();
    return { DATABASE_URL: postgres.url.replace(/postgres$/, 'small'), TIS_DATA_DIR: disk.path };
  }

  it('under the database is named, loses and charges nothing, and is recovered from without a restart', async () => {
    const database = await databaseOnDisk();
    const server = await serve({
      ...database,
      TIS_BOOTSTRAP_EMAIL: OPERATOR.email,
      TIS_BOOTSTRAP_PASSWORD: OPERATOR.password,
    });
    const operator = server.client.as(`Bearer ${(await server.client.ok('/v2/console/login', OPERATOR)).access_token}`);
    await operator.ok(SOURCES, { name: 'kept' });
    await operator.ok(`${SOURCES}/kept/import`, 'kept.example\n');
    const folder = await writeFiles({ 'hosts.txt': hosts(3000, 'late') });
    tidying.push(() => rmSync(dirname(folder), { recursive: true }));
    const importLate = () => runTis(['import', folder], { ...service.env, ...database });

    const load = await startLoad(operator);
    tidying.push(load.stop);
    await load.goOn();
    disk.fill();
    expect(await importLate()).toMatchObject({ status: 1, stderr: expect.stringContaining('No space left on device') });
    const isFull = async () =>
      (await load.call('/v2/entity-resolution', { query: 'APT29' })).message === "The database's disk is full.";
    await eventually(isFull);
    if (!onPostgres) {
      // Uses up the segments of the log, without which the engine can't go on.
      const client = new pg.Client({ host: join(disk.path, 'database'), user: 'postgres' }).on(
        'error',
        () => undefined,
      );
      await client.connect();
      const nextSegment = () => client.query('SELECT pg_switch_wal(), txid_current()').catch(() => undefined);
      await eventually(
        async () => (await nextSegment(), server.output.stderr.includes('The embedded database has stopped')),
      );
      await client.end();
      await eventually(isFull);
    }

    disk.makeRoom();
    await load.goOn();
    await load.stop();
    expect([...new Set(load.failures)]).toEqual(['503 service_unavailable']);
    expect(await load.ledger()).toEqual(load.totals);
    expect([await isListed(load.client, 'kept.example'), await isListed(load.client, 'late-0.example')]).toEqual([
      true,
      false,
    ]);
    expect((await importLate()).status).toBe(0);
    await eventually(() => isListed(load.client, 'late-2999.example'));
  });

  itOnEmbedded('is named when the embedded database cannot start on it', async () => {
    const database = await databaseOnDisk();
    disk.fill();
    expect(await runTis(['feed', 'publish'], database)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^tis: .*no space left on device.*\n$/i),
    });
  });

  itOnPostgres(
    'under the temporary folder fails an upload and a download, which leave nothing and work later',
    async () => {
      const publisher = await startPublisher();
      tidying.push(publisher.stop);
      const env = { TMPDIR: disk.path, TIS_SYNC_ALLOW_HOSTS: publisher.host };
      const { operator, client } = await serve(env);
      await operator.ok(SOURCES, { name: 'uploaded' });
      await operator.ok(SOURCES, {
        name: 'downloaded',
        kind: 'list',
        url: publisher.serve('/hosts.txt', hosts(1000, 'fetched')),
      });
      const upload = () => operator.post(`${SOURCES}/uploaded/import`, hosts(1000, 'sent'));
      const download = () => runTis(['sync', 'downloaded'], { ...service.env, ...env });

      disk.fill(8);
      const named = expect.stringContaining('the temporary folder is full');
      expect((await upload()).body).toMatchObject({ status_code: 503, message: named });
      expect(await download()).toMatchObject({ status: 1, stdout: named });
      expect(readdirSync(disk.path)).toEqual(['filler']);
      expect([await isListed(client, 'sent-0.example'), await isListed(client, 'fetched-0.example')]).toEqual([
        false,
        false,
      ]);

      disk.makeRoom();
      expect((await upload()).body.sources[0].added).toBe(1000);
      expect((await download()).stdout).toContain('1,000 added');
    },
  );

  itOnPostgres('under the log does not stop the server', async () => {
    const log = join(disk.path, 'log');
    const { child, ended } = spawnTis(['serve'], { ...service.env, TIS_LOG_LEVEL: 'info' }, log);
    tidying.push(() => (child.kill('SIGKILL'), ended));
    const url = await eventually(() => /"url":"([^"]+)"/.exec(readFileSync(log, 'utf8'))?.[1], 90_000);
    const ask = async (id: string) => (await fetch(`${url}/nothing`, { headers: { 'X-Request-ID': id } })).status;

    disk.fill();
    // The file ends on a whole block once a write has been cut short.
    await eventually(async () => (await ask('filling')) && statSync(log).size % 4096 === 0);
    for (let count = 0; count < 100; count++) expect(await ask('lost')).toBe(404);
    disk.makeRoom();
    await eventually(async () => (await ask('written-again')) && readFileSync(log, 'utf8').includes('written-again'));
  });

  itOnPostgres('under `tis feed pull` is named, keeps the last files whole, and the next pull goes on', async () => {
    const pull = () =>
      runTis(['feed', 'pull', disk.path, '--url', service.url, '--limit', '100'], {
        TIS_API_KEY: service.account.key.token,
      });
    const pulled = () => readFileSync(join(disk.path, 'domain.txt'), 'utf8').split('\n').filter(Boolean).length;
    await publishAfter(service, 0, domains(10));
    expect((await pull()).status).toBe(0);
    const before = pulled();
    await publishAfter(service, 0, domains(1010));
    const balance = await service.account.balance();

    disk.fill(64);
    expect(await pull()).toMatchObject({ status: 1, stderr: expect.stringContaining('no space left on device') });
    expect(pulled()).toBe(before);
    disk.makeRoom();
    expect((await pull()).status).toBe(0);
    expect(pulled()).toBe(before + 1000);
    // Ten pages, and once more the one that could not be stored.
    expect(balance - (await service.account.balance())).toBe(11);
  });
});
