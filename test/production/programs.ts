import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { eventually } from '../support/index.js';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort((a, b) => +b - +a) : [];
const folders = [...process.env.PATH!.split(':'), '/usr/sbin', ...versions.map((v) => join(DEBIAN_POSTGRES, v, 'bin'))];

export const programNamed = (name: string) => folders.map((folder) => join(folder, name)).find(existsSync);

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

/** PostgreSQL refuses to run as root. */
async function asPostgres(...command: string[]) {
  const [program, ...args] =
    process.getuid!() === 0 ? [programNamed('runuser')!, '-u', 'postgres', '--', ...command] : command;
  return (await promisify(execFile)(program, args, { cwd: '/' })).stdout.trim();
}

/** A cluster that a test may stop and start. */
export async function startPostgres() {
  const folder = await asPostgres('mktemp', '-d', '/tmp/tis-cluster-XXXXXX');
  const port = await freePort();
  const control = (...args: string[]) => asPostgres(programNamed('pg_ctl')!, '-D', `${folder}/data`, '-w', ...args);
  const start = () => control('-l', `${folder}/log`, '-o', `-p ${port} -h 127.0.0.1 -k ${folder}`, 'start');
  await asPostgres(
    programNamed('initdb')!,
    '-D',
    `${folder}/data`,
    '-U',
    'postgres',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--locale=C',
    '--no-sync',
  );
  await start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    folder,
    start,
    /** A folder that the cluster may write to. */
    makeFolderIn: (parent: string) => asPostgres('mktemp', '-d', join(parent, 'XXXXXX')),
    stop: (mode: 'fast' | 'immediate') => control('-m', mode, 'stop'),
    async remove() {
      await control('-m', 'immediate', 'stop').catch(() => undefined);
      await rm(folder, { recursive: true });
    },
  };
}

/** nginx with the configuration that the compose file uses, in front of two ports on loopback. */
export async function startNginx(replicaPorts: number[]) {
  const folder = await mkdtemp(join(tmpdir(), 'tis-nginx-'));
  const port = await freePort();
  const site = (await readFile('docker/nginx.conf', 'utf8'))
    .replace(/tis-(\d):8080/g, (_, number) => `127.0.0.1:${replicaPorts[number - 1]}`)
    .replace('listen 8080', `listen 127.0.0.1:${port}`);
  if (!site.includes(`listen 127.0.0.1:${port}`) || replicaPorts.some((replica) => !site.includes(`:${replica} `)))
    throw new Error('docker/nginx.conf no longer has the addresses that this test replaces');
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path ${folder}/${use};`,
  );
  await writeFile(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid ${folder}/pid; events {} http { ${temporary.join(' ')}\n${site} }`,
  );
  const child = spawn(programNamed('nginx')!, ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], {
    stdio: 'ignore',
  });
  const ended = once(child, 'exit');
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${url}/livez`).catch(() => undefined));
  return {
    url,
    async stop() {
      child.kill();
      await ended;
      await rm(folder, { recursive: true });
    },
  };
}
