// Plain JavaScript, because Jest's global set-up uses it too.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

const serverUrl = process.env.TEST_DATABASE_URL;
const folderOf = (name) => join(tmpdir(), name);

async function onServer(sql, params) {
  const client = new pg.Client(serverUrl);
  await client.connect();
  return client.query(sql, params).finally(() => client.end());
}

export const onPostgres = Boolean(serverUrl);

export const newDatabaseName = () => `tis_test_${randomBytes(6).toString('hex')}`;

/** The settings that point the service at a test database. */
export function databaseEnv(name) {
  if (!serverUrl) return { DATABASE_URL: '', TIS_DATA_DIR: folderOf(name) };
  return {
    DATABASE_URL: Object.assign(new URL(serverUrl), { pathname: `/${name}` }).href,
    TIS_DATA_DIR: folderOf(name),
  };
}

export async function databaseExists(name) {
  if (!serverUrl) return existsSync(folderOf(name));
  return (await onServer('SELECT FROM pg_database WHERE datname = $1', [name])).rowCount > 0;
}

/** An empty database, or a copy of a template that nobody is using. */
export async function createDatabase(name, template) {
  if (serverUrl) await onServer(`CREATE DATABASE "${name}" TEMPLATE "${template ?? 'template0'}"`);
  else if (template) await cp(folderOf(template), folderOf(name), { recursive: true });
}

export async function dropDatabase(name) {
  if (serverUrl) await onServer(`DROP DATABASE IF EXISTS "${name}" WITH (FORCE)`);
  await rm(folderOf(name), { recursive: true, force: true });
}
