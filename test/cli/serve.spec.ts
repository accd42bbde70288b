import { execSync } from 'node:child_process';
import { Database, readSettings } from '../../src/platform/index.js';
import {
  AGENT_CONTEXT,
  createDatabase,
  databaseEnv,
  dropDatabase,
  eventually,
  newDatabaseName,
  onPostgres,
  runTis,
  serveTis,
  TEST_ENV,
} from '../support/index.js';

const name = newDatabaseName();
const env = { ...TEST_ENV, ...databaseEnv(name) };
const bootstrap = { TIS_BOOTSTRAP_EMAIL: 'operator@example.com', TIS_BOOTSTRAP_PASSWORD: 'a long passphrase' };
let server: Awaited<ReturnType<typeof serveTis>>;
let key: string;

const post = (path: string, body: object, headers = {}) =>
  fetch(server.url + path, { method: 'POST', body: JSON.stringify(body), headers });
const logIn = async (password: string) =>
  (await post('/v2/console/login', { email: 'operator@example.com', password })).status;
const resolve = () =>
  post(
    '/v2/entity-resolution',
    { query: 'Cozy Bear', agent_context: AGENT_CONTEXT },
    { Authorization: `ApiKey ${key}` },
  );

beforeAll(async () => {
  await createDatabase(name, process.env.TIS_TEST_TEMPLATE);
  server = await serveTis(onPostgres ? { ...env, ...bootstrap } : env);
});

afterAll(async () => {
  server.child.kill('SIGKILL');
  await server.ended;
  await dropDatabase(name);
});

it(
  onPostgres ? 'creates the operator that the settings name' : 'prints credentials and a curl line that answers',
  async () => {
    if (onPostgres) return expect(await logIn(bootstrap.TIS_BOOTSTRAP_PASSWORD)).toBe(200);
    const { resolution, metadata } = JSON.parse(execSync(/^curl .*/m.exec(server.output.stdout)![0]).toString());
    expect(resolution).toMatchObject({ status: 'resolved', canonical_name: 'APT29' });
    expect(String(metadata.degraded_reasons)).toMatch(/starter/i);
    expect(await logIn(/Password +(\S+)/.exec(server.output.stdout)![1])).toBe(200);
  },
);

it('lets a locked-out operator back in while the server runs', async () => {
  const admin = (...args: string[]) => runTis(['admin', ...args], env);
  const [reset, issued, granted, unknown] = await Promise.all([
    admin('reset-password', 'operator@example.com'),
    admin('issue-key', 'operator@example.com'),
    admin('grant-credits', 'operator@example.com', '100000'),
    admin('issue-key', 'nobody@example.com'),
  ]);
  key = issued.stdout.trim();
  expect([await logIn(reset.stdout.trim().split(/ +/)[1]), granted.status, (await resolve()).status]).toEqual([
    200, 0, 200,
  ]);
  expect(unknown).toMatchObject({ status: 1, stderr: 'tis: No user has the email address nobody@example.com.\n' });
});

it('logs each request as JSON, without its secret', async () => {
  const requestId = (await resolve()).headers.get('x-request-id')!;
  const line = await eventually(() => server.output.stdout.split('\n').find((text) => text.includes(requestId)));
  expect(JSON.parse(line)).toMatchObject({
    operation: 'entity-resolution',
    status: 200,
    run_id: 'test-run',
    credits: 1,
  });
  expect(server.output.stdout).not.toContain(key.split(':')[1]);
});

it('starts again after a kill, and shows no credentials then', async () => {
  server.child.kill('SIGKILL');
  await server.ended;
  server = await serveTis(env);
  expect((await resolve()).status).toBe(200);
  expect(server.output.stdout).not.toContain('Password');
});

it('ends with 0 on SIGTERM, once its guests have left', async () => {
  const guest = await Database.open(readSettings(env));
  server.child.kill('SIGTERM');
  await eventually(() =>
    resolve().then(
      () => false,
      () => true,
    ),
  );
  expect(
    await guest.query(
      'SELECT bool_and(balance = (SELECT sum(amount) FROM ledger WHERE account_id = id)) AS agree FROM accounts',
    ),
  ).toEqual([{ agree: true }]);
  await guest.close();
  expect((await server.ended).status).toBe(0);
});

it('refuses to start on a bad setting, in one line', async () => {
  expect(await runTis(['serve'], { ...env, PORT: 'http' })).toMatchObject({
    status: 1,
    stderr: 'tis: Invalid settings: PORT must be a whole number from 0 to 65535\n',
  });
});
