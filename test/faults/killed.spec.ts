import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Consumer, domains, freshSnapshot, list, publishAfter } from '../feed/support.js';
import { kevCatalogue } from '../support/graph-files.js';
import { type Client, eventually, runTis, startService, type TestService } from '../support/index.js';
import { LOAD_CLIENTS, startLoad } from '../support/load.js';
import { itOnEmbedded } from './support/one-database.js';
import { killAfter, serveBeside } from './support/processes.js';
import { dial, headOf } from './support/raw-client.js';

type Replica = Awaited<ReturnType<TestService['replica']>>;

const [files, temporary] = ['files', 'temporary'].map((use) => mkdtempSync(join(tmpdir(), `tis-${use}-`)));
let service: TestService;
beforeAll(async () => void (service = await startService()));
afterAll(async () => {
  await service.stop();
  for (const folder of [files, temporary]) rmSync(folder, { recursive: true });
});

/** A dead holder's lease runs out by itself within ten seconds. The next run is left to wait for only the last. */
async function hastenLeases({ database }: Replica) {
  const leases = await database.query(
    `SELECT name, expires_at <= clock_timestamp() + interval '10 seconds' AS short FROM leases WHERE name NOT LIKE 'prune%'`,
  );
  expect(leases).toMatchObject([{ short: true }]);
  await database.query("UPDATE leases SET expires_at = least(expires_at, clock_timestamp() + interval '1 second')");
}

const count = async ({ database }: Replica, rows: string) =>
  (await database.query<{ count: number }>(`SELECT count(*) FROM ${rows}`))[0].count;

const STRAY_ROWS = 'listings, service_state WHERE greatest(from_version, to_version) > knowledge_version';
const HOSTS = 5000;
const cveOf = (edition: number) => `CVE-2026-${9000 + edition}`;

/** Each edition of the knowledge has one exploited CVE and more hosts than one batch writes, all of them its own. */
function importOf(edition: number) {
  const hosts = domains(HOSTS, {}, `edition-${edition}`).map(({ value }) => `${value}\n`);
  writeFileSync(join(files, 'a-kev.json'), JSON.stringify(kevCatalogue([cveOf(edition)])));
  writeFileSync(join(files, 'hosts.txt'), hosts.join(''));
  return ['import', files];
}

const importEdition = async (edition: number) =>
  expect(await runTis(importOf(edition), service.env)).toMatchObject({ status: 0 });

/** The editions that the server shows any part of. It fails if it shows only part of one. */
async function editionsServed(replica: Replica) {
  const client = replica.anonymous.as(service.client.authorization);
  await replica.anonymous.as(service.operator.authorization).ok('/v2/admin/sources');
  const served: number[] = [];
  for (let edition = 0; edition <= 6; edition++) {
    const hosts = [0, 1, 2500, HOSTS - 1].map((host) => `edition-${edition}-${host}.example`);
    const items = [cveOf(edition), ...hosts].map((query) => ({ query }));
    const reply = await client.ok('/v2/evidence/batch', { items });
    const statuses = reply.items.map(({ result }) => result.status);
    expect([edition, ...statuses]).toEqual([edition, ...Array(items.length).fill(statuses[0])]);
    if (statuses[0] === 'ok') served.push(edition);
  }
  return served;
}

describe('a publication that is killed', () => {
  it.each([
    ['half-way', 'INSERT INTO feed_records', 4500],
    ['just before its commit', 'INSERT INTO feed_publications', 50],
  ])('%s leaves the last one served, and the next cleans up', async (_moment, statement, rows) => {
    const last = await publishAfter(service, 0, domains(5, { confidence: 10 }));
    const consumer = new Consumer(service.client);
    await consumer.catchUp();
    const before = consumer.records;

    await list(service, domains(rows, { confidence: 20 }).slice(1));
    await killAfter(statement, ['feed', 'publish'], service.env);
    expect(await count(service, `feed_records WHERE publication > ${last.number}`)).toBeGreaterThan(0);
    expect(await consumer.catchUp()).toEqual([]);
    expect(await freshSnapshot(service.client)).toEqual(before);

    await hastenLeases(service);
    const next = await publishAfter(service, 0, domains(6, { confidence: 10 }));
    expect(next).toMatchObject({ number: last.number + 1, indicators: 6, added: 1, changed: 0, removed: 0 });
    expect(await count(service, `feed_records WHERE publication > ${last.number}`)).toBe(1);
    expect(await consumer.catchUp()).toMatchObject([{ value: 'host-5.example' }]);
    expect(consumer.records).toEqual(await freshSnapshot(service.client));
  });
});

describe('an import that is killed', () => {
  beforeAll(() => importEdition(0));

  it.each([
    ['half-way', 'INSERT INTO listings', 1],
    ['just before its commit', 'UPDATE service_state SET knowledge_version', 2],
  ])('%s leaves the knowledge wholly old', async (_moment, statement, edition) => {
    await killAfter(statement, importOf(edition), service.env);
    expect(await count(service, STRAY_ROWS)).toBeGreaterThan(0);
    expect(await editionsServed(service)).toEqual([0]);
    await hastenLeases(service);
  });

  it('just after its commit leaves it wholly new, and had undone the two before it', async () => {
    await killAfter('UPDATE service_state SET knowledge_version\nCOMMIT', importOf(3), service.env);
    expect(await editionsServed(service)).toEqual([3]);
    expect(await count(service, "listings WHERE key LIKE '%edition-1-%' OR key LIKE '%edition-2-%'")).toBe(0);
    expect(await count(service, "listings WHERE key LIKE '%edition-3-%'")).toBe(HOSTS);
    await hastenLeases(service);
  });

  it('does not hold up the next', async () => {
    await importEdition(4);
    expect(await editionsServed(service)).toEqual([4]);
    expect(await count(service, STRAY_ROWS)).toBe(0);
  });

  itOnEmbedded('while it owns the embedded database leaves the same', async () => {
    await service.stopServer();
    await killAfter('INSERT INTO listings', importOf(5), service.env);
    const replica = await service.replica();
    expect(await count(replica, STRAY_ROWS)).toBeGreaterThan(0);
    expect(await editionsServed(replica)).toEqual([4]);
    await hastenLeases(replica);
    await importEdition(6);
    expect(await editionsServed(replica)).toEqual([6]);
    expect(await count(replica, "listings WHERE key LIKE '%edition-5-%'")).toBe(0);
    await replica.stop();
  });
});

describe('a server that is killed under load', () => {
  const scratchFolders = () => readdirSync(temporary).filter((name) => name.startsWith('tis-scratch-'));

  async function chargedRequests(client: Client) {
    const ids: string[] = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await client.ok(`/v2/runs/test-run?limit=1000${cursor && `&cursor=${cursor}`}`);
      ids.push(...page.steps.map(({ request_id }) => request_id));
      cursor = page.next_cursor;
    }
    return ids;
  }

  it('has debited every delivered reply once and overdrawn nobody, and its successor cleans up', async () => {
    // Alone, so that the embedded database dies with it.
    await service.stopServer();
    let server = await serveBeside(service, { TMPDIR: temporary });
    try {
      await server.operator.ok('/v2/admin/sources', { name: 'uploads' });
      dial(server.operator, `${headOf(server.operator, '/v2/admin/sources/uploads/import', 1e6)}half.example\n`);
      const [rich, poor] = [await startLoad(server.operator), await startLoad(server.operator, 100)];
      await eventually(() => scratchFolders().length > 0 && poor.failures.includes('402 insufficient_credits'));
      await rich.goOn().finally(() => Promise.all([server.kill(), rich.stop(), poor.stop()]));

      server = await serveBeside(service, { TMPDIR: temporary });
      for (const { client, delivered, ledger } of [rich, poor]) {
        const charged = await chargedRequests(server.client.as(client.authorization));
        expect(delivered.filter((id) => !charged.includes(id))).toEqual([]);
        expect(new Set(charged).size).toBe(charged.length);
        // A reply that was on its way when the server died may have been charged.
        expect(charged.length - delivered.length).toBeLessThanOrEqual(LOAD_CLIENTS);
        expect((await ledger(server.operator)).requests).toBe(charged.length);
      }

      const longAgo = new Date(Date.now() - 600_000);
      utimesSync(join(temporary, scratchFolders()[0]), longAgo, longAgo);
      expect((await server.operator.ok('/v2/admin/sources/uploads/import', 'whole.example\n')).sources[0].added).toBe(
        1,
      );
      expect(scratchFolders()).toEqual([]);
    } finally {
      await server.kill();
    }
  });
});
