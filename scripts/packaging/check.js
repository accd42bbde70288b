// Checks each way of shipping the service, outside the checkout. Needs git, curl, nginx, docker-compose, a package
// registry and TEST_DATABASE_URL.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { chmod, cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { createDatabase, databaseEnv, dropDatabase, newDatabaseName } from '../../test/support/databases.js';
import { buildImage } from './dockerfile.js';
import { cleanEnv, freePort, run, startServer } from './processes.js';

const OPERATOR = { email: 'operator@example.com', password: 'packaging check' };

const scratch = await mkdtemp(join(tmpdir(), 'tis-packaging-'));
const source = join(scratch, 'source');

/** A repository of the checkout's files as they are now, with nothing installed or built. */
async function copySource() {
  const files = await run(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0').filter(existsSync)) await cp(file, join(source, file));
  const git = ['git', '-C', source, '-c', 'user.name=check', '-c', 'user.email=check@example.com'];
  for (const args of [['init'], ['add', '.'], ['commit', '--no-gpg-sign', '-m', 'Source']])
    await run([...git, ...args]);
}

async function assertServesConsole(url) {
  const page = await (await fetch(`${url}/console`)).text();
  const assets = page.match(/\/console\/assets\/[^"]+/g) ?? [];
  assert.ok(
    assets.some((asset) => asset.endsWith('.js')),
    page,
  );
  for (const asset of assets) assert.equal((await fetch(url + asset)).status, 200, asset);
}

/** Installs the package, then does as the README says: runs `tis serve` and pastes the call that it prints. */
async function assertInstalls(test, name, specifier) {
  const cwd = join(scratch, name);
  await mkdir(cwd);
  await writeFile(join(cwd, 'package.json'), '{}');
  await run(['npm', 'install', specifier], { cwd });
  const env = { ...cleanEnv, TIS_SYNC: 'off', TIS_DATA_DIR: join(cwd, 'data'), PORT: '0' };
  const server = startServer(test, [join(cwd, 'node_modules/.bin/tis'), 'serve'], { cwd, env });
  const [call, url] = await server.until((output) => /^curl .*?(http:\/\/[^/]+).*\n/m.exec(output));
  assert.equal(JSON.parse(await run(['sh', '-c', call])).resolution.status, 'resolved');
  await assertServesConsole(url);
  assert.equal(await server.stop(), 0);
}

/** Runs docker/nginx.conf with nothing changed but its addresses. The first replica is down. */
async function startNginx(test, replicaPort) {
  const [port, deadPort] = [await freePort(), await freePort()];
  const site = (await readFile(join(source, 'docker/nginx.conf'), 'utf8'))
    .replace('tis-1:8080', `127.0.0.1:${deadPort}`)
    .replace('tis-2:8080', `127.0.0.1:${replicaPort}`)
    .replace('listen 8080', `listen 127.0.0.1:${port}`);
  const buffers = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  const main = `daemon off; pid nginx.pid; events {} http { access_log off; ${buffers.join(' ')} ${site} }`;
  await writeFile(join(scratch, 'nginx.conf'), main);
  const nginx = startServer(test, ['nginx', '-p', scratch, '-c', 'nginx.conf', '-e', 'stderr']);
  const url = `http://127.0.0.1:${port}`;
  await nginx.until(async () => (await fetch(`${url}/readyz`)).ok);
  return url;
}

describe('packaging', { concurrency: true }, () => {
  const database = newDatabaseName();
  before(async () => {
    assert.ok(process.env.TEST_DATABASE_URL, 'Set TEST_DATABASE_URL to a PostgreSQL server');
    await chmod(scratch, 0o755);
    await copySource();
    await createDatabase(database);
  });
  after(async () => {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
    await dropDatabase(database);
  });

  it('installs from npm pack', async (test) => {
    const printed = await run(['npm', 'pack', '--silent', '--pack-destination', scratch]);
    await assertInstalls(test, 'packed', join(scratch, printed.trim().split('\n').at(-1)));
  });

  it('installs from a git URL', (test) => assertInstalls(test, 'cloned', `git+file://${source}`));

  it("runs the Dockerfile's result behind nginx", async (test) => {
    const image = await buildImage(source, join(scratch, 'stages'));
    assert.ok(image.uid > 0, 'The image runs as root');
    assert.deepEqual([image.env.HOST, image.env.PORT], ['0.0.0.0', image.port]);
    assert.ok(!existsSync(join(image.cwd, 'node_modules/vite')), 'The image holds the build tools');

    const port = await freePort();
    const container = {
      cwd: image.cwd,
      env: { ...image.env, HOST: '127.0.0.1', PORT: String(port), TIS_SYNC: 'off' },
      ...(process.getuid() === 0 && { uid: image.uid, gid: image.gid }),
    };
    const command = [...image.entryPoint, ...image.command];
    await assert.rejects(run(command, { ...container, timeout: 30_000 }), /DATABASE_URL.*must be set/);
    await assert.rejects(run(image.healthCheck, container), { code: 1 });

    const bootstrap = { TIS_BOOTSTRAP_EMAIL: OPERATOR.email, TIS_BOOTSTRAP_PASSWORD: OPERATOR.password };
    Object.assign(container.env, databaseEnv(database), bootstrap);
    const server = startServer(test, command, container);
    await server.until(() => run(image.healthCheck, container).then(() => true));

    const url = await startNginx(test, port);
    await assertServesConsole(url);
    // One of two requests goes to the replica that is down first.
    for (const attempt of ['first', 'second']) {
      const request = {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(OPERATOR),
      };
      assert.equal((await fetch(`${url}/v2/console/login`, request)).status, 200, attempt);
    }
    assert.equal(await server.stop(), 0);
  });

  it('has a valid compose file with no default secret', async () => {
    const command = ['docker-compose', '-f', join(source, 'docker/compose.yaml'), 'config', '--format', 'json'];
    const secrets = { POSTGRES_PASSWORD: 'given', TIS_CREDENTIALS_KEY: 'given' };
    for (const name of Object.keys(secrets))
      await assert.rejects(run(command, { env: { ...cleanEnv, ...secrets, [name]: '' } }), new RegExp(name));
    const { services } = JSON.parse(await run(command, { env: { ...cleanEnv, ...secrets } }));
    assert.deepEqual(Object.keys(services).sort(), ['nginx', 'postgres', 'tis-1', 'tis-2']);
    assert.equal(services['tis-1'].environment.TIS_BOOTSTRAP_PASSWORD, '');
    assert.deepEqual(
      Object.keys(services).filter((name) => services[name].ports),
      ['nginx'],
    );
    assert.equal(services.nginx.ports[0].host_ip, '127.0.0.1');
  });
});
