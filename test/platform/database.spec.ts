import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { rename, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { textArray } from '../../src/knowledge/store/binary-arrays.js';
import { Database, Leases, readSettings } from '../../src/platform/index.js';
import {
  createDatabase,
  databaseEnv,
  dropDatabase,
  eventually,
  newDatabaseName,
  onPostgres,
} from '../support/index.js';

const name = newDatabaseName();
const settings = readSettings(databaseEnv(name));
let database: Database;

beforeAll(async () => {
  await createDatabase(name);
  // Replicas that start together on an empty database.
  const all = await Promise.all([1, 2, 3].map(() => Database.open(settings)));
  const closing = all.map((opened) => opened.close());
  await Promise.all(closing);
  database = await Database.open(settings);
  await database.query('CREATE TABLE notes (id integer PRIMARY KEY)');
});

afterAll(async () => {
  await database.close();
  await dropDatabase(name);
});

it('runs a migration that a database lacks', async () => {
  await database.query("DROP TABLE replicas; DELETE FROM migrations WHERE name LIKE 'Replicas%'");
  await (await Database.open(settings)).close();
  expect(await database.query('SELECT * FROM replicas')).toEqual([]);
});

it('has run each migration once', async () => {
  const migrations = await database.query('SELECT name FROM migrations');
  expect(migrations).toHaveLength(readdirSync('src/platform/database/migrations').length);
});

it('keeps concurrent queries, failures and transactions apart', async () => {
  const attempt = async (id: number) => {
    if (id % 3 === 0) return (await database.query<{ n: number }>(`SELECT $1::bigint + ${id} AS n`, [id]))[0].n;
    return database.transaction(async (transaction) => {
      await transaction.query('INSERT INTO notes VALUES ($1)', [id]);
      await transaction.query('SELECT 1 / $1::integer', [(id % 3) - 1]);
      return 2 * id;
    });
  };
  const ids = [...Array(150).keys()];
  const results = await Promise.all(ids.map((id) => attempt(id).catch((error) => error.message)));
  expect(results).toEqual(ids.map((id) => (id % 3 === 1 ? 'division by zero' : 2 * id)));
  expect(await database.query('SELECT id FROM notes ORDER BY id')).toEqual(
    ids.filter((id) => id % 3 === 2).map((id) => ({ id })),
  );
});

it('gives a lease to one holder, and to another once it has run out', async () => {
  const leases = new Leases(database);
  const held = (await Promise.all([1, 2, 3].map(() => leases.acquire('job')))).filter(Boolean);
  expect(held).toHaveLength(1);
  expect(await leases.holdIfFree('job', async () => 'ran')).toBeUndefined();
  await database.query("UPDATE leases SET expires_at = now() - interval '1 second'");
  await leases.hold('job', async (lease) => {
    await expect(held[0]!.renew()).rejects.toThrow('another process took over');
    await held[0]!.release();
    await database.transaction((transaction) => lease.renew(transaction));
  });
  expect(await leases.holdIfFree('job', async () => 'ran')).toBe('ran');
});

(onPostgres ? it : it.skip)('has written pages flushed as it goes, unless the operator chose otherwise', async () => {
  expect(await database.query('SHOW backend_flush_after')).toEqual([{ backend_flush_after: '256kB' }]);
  await database.query(`ALTER DATABASE ${name} SET backend_flush_after = 0`);
  const later = await Database.open(settings);
  const chosen = await later.query('SHOW backend_flush_after').finally(() => later.close());
  expect(chosen).toEqual([{ backend_flush_after: '0' }]);
});

it.each([
  [['plain', '', 'text']],
  [[null, 'a', null, null]],
  [['naïve', null, '例え.jp', '🐻', '    ', '{"a,b"}']],
  [[null]],
  [[]],
])('reads %j back from a binary array', async (values) => {
  expect(await database.query('SELECT $1::text[] AS read', [textArray(values)])).toEqual([{ read: values }]);
});

(onPostgres ? describe.skip : describe)('the embedded database', () => {
  it('is in a folder that only its user can enter', () => {
    expect(statSync(join(settings.dataDir, 'database')).mode & 0o077).toBe(0);
  });

  it('vacuums by itself', async () => {
    await database.query('CREATE TABLE churn AS SELECT generate_series(1, 50000) AS id; DELETE FROM churn');
    const size = async () => (await database.query("SELECT pg_relation_size('churn') AS size"))[0].size;
    await eventually(async () => (await size()) === 0);
  });

  it('stays for as long as a guest needs it', async () => {
    const guest = await Database.open(settings);
    const ownerClosed = database.close();
    expect(await guest.query('SELECT count(*) FROM notes')).toEqual([{ count: 50 }]);
    await guest.close();
    await ownerClosed;
  });

  it('syncs its log to disk at every commit', () => {
    const folder = join(settings.dataDir, 'database');
    const synced = JSON.parse(execFileSync(process.execPath, ['test/platform/watch-fsync.js', folder]).toString());
    const logs = readdirSync(join(folder, 'pgdata/pg_wal')).map(
      (file) => statSync(join(folder, 'pgdata/pg_wal', file)).ino,
    );
    expect(synced.map((inodes: number[]) => inodes.some((inode) => logs.includes(inode)))).toEqual([true, true, true]);
  });

  it('works from a path too long for a socket', async () => {
    const dataDir = join(settings.dataDir, 'deep'.repeat(40));
    await mkdir(dataDir);
    await rename(join(settings.dataDir, 'database'), join(dataDir, 'database'));
    database = await Database.open({ ...settings, dataDir });
    const guest = await Database.open({ ...settings, dataDir });
    expect(await guest.query('SELECT count(*) FROM notes')).toEqual([{ count: 53 }]);
    await guest.close();
  });
});
