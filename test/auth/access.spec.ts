import { setTimeout as sleep } from 'node:timers/promises';
import { AccessPruner } from '../../src/auth/access-pruner.js';
import { type Client, startService, type TestService } from '../support/index.js';

let service: TestService;
/** A replica on which machine tokens open every API-key operation. */
let elsewhere: Client;

beforeAll(async () => {
  service = await startService();
  elsewhere = (await service.replica({ TIS_MACHINE_TOKENS: 'all' })).anonymous;
});
afterAll(() => service.stop());
afterEach(() => service.clock.setReal(new Date()));

const statusWith = async (authorization: string | undefined, at = service.anonymous, path = '/v2/usage') =>
  (await at.as(authorization).get(path)).status;
const logIn = (email: string, password: string) => service.anonymous.post('/v2/console/login', { email, password });
const tally = (replies: { status: number }[], status: number) =>
  replies.filter((reply) => reply.status === status).length;

describe('an API key', () => {
  it('is shown once, stored hashed, and by default reads but does not debug', async () => {
    const { console, email } = await service.newAccount();
    const { status, body: key } = await console.post('/v2/api-keys');
    expect([status, key.token]).toEqual([201, `${key.key_id}:${key.secret}`]);
    expect(key.secret).toMatch(/^[0-9a-f]{64}$/);
    expect(key.scopes).toEqual(expect.arrayContaining(['read:intel', 'batch:evidence']));
    expect(key.scopes).not.toContain('debug:assessments');
    expect(await statusWith(`apikey ${key.token}`)).toBe(200);

    const list = await console.get('/v2/api-keys');
    expect(list.body.keys[0]).toMatchObject({
      key_id: key.key_id,
      user_email: email,
      last_used_at: expect.any(String),
    });
    const stored = await service.database.query(
      'SELECT k::text FROM api_keys k UNION ALL SELECT a::text FROM audit_log a',
    );
    expect(list.text + JSON.stringify(stored)).not.toContain(key.secret);
  });

  it.each(['expires_at', 'expiresAt'])('stops at its %s', async (field) => {
    const { token } = await service.operator.ok('/v2/api-keys', { [field]: new Date(Date.now() + 60_000) });
    expect(await statusWith(`ApiKey ${token}`)).toBe(200);
    service.clock.advanceReal(61_000);
    expect(await statusWith(`ApiKey ${token}`)).toBe(401);
    expect((await service.operator.post('/v2/api-keys', { [field]: '2020-01-01' })).body.detail[0].loc).toEqual([
      'body',
      field,
    ]);
  });

  it('takes its machine tokens with it, on every replica, when narrowed or revoked', async () => {
    const { client, console, key } = await service.newAccount();
    const token = `Bearer ${(await client.post('/v2/auth/token')).body.access_token}`;
    expect(await statusWith(token, elsewhere, '/v2/health')).toBe(200);

    await console.patch(`/v2/api-keys/${key.key_id}`, { scopes: ['read:intel'] });
    expect(await statusWith(client.authorization, service.anonymous, '/v2/health')).toBe(403);
    await sleep(1000);
    expect([
      await statusWith(token, elsewhere, '/v2/health'),
      await statusWith(client.authorization, elsewhere),
    ]).toEqual([403, 200]);

    expect((await console.delete(`/v2/api-keys/${key.key_id}`)).status).toBe(200);
    expect(await statusWith(client.authorization)).toBe(401);
    await sleep(1000);
    expect([await statusWith(token, elsewhere), await statusWith(client.authorization, elsewhere)]).toEqual([401, 401]);
    expect((await console.ok('/v2/api-keys')).keys).toEqual([]);
  });

  it('is out of reach of every other user', async () => {
    const { key, client } = await service.newAccount();
    expect((await service.operator.patch(`/v2/api-keys/${key.key_id}`, { scopes: [] })).status).toBe(404);
    expect((await service.operator.delete(`/v2/api-keys/${key.key_id}`)).status).toBe(404);
    expect((await service.operator.get('/v2/api-keys')).text).not.toContain(key.key_id);
    expect((await client.get('/v2/health')).status).toBe(200);
  });

  it('keeps working at an address whose guesses are being refused', async () => {
    const { client, key } = await service.newAccount();
    const guesses = [];
    for (let count = 0; count < 35; count++)
      guesses.push(await client.as(`ApiKey ${key.key_id}:${count}`).post('/v2/auth/token'));
    expect([tally(guesses, 401), tally(guesses, 429)]).toEqual([30, 5]);
    expect((await client.post('/v2/auth/token')).status).toBe(200);
  });
});

describe('a machine token', () => {
  it('can narrow its scopes but not widen them, and cannot mint', async () => {
    const { client, key } = await service.newAccount({ scopes: ['read:intel', 'read:health'] });
    const token = await client.ok('/v2/auth/token', { scopes: ['read:intel'] });
    expect(token).toMatchObject({
      expires_in: 1800,
      expires_at: token.issued_at + 1800,
      api_key_id: key.key_id,
      scopes: ['read:intel'],
    });
    expect(await statusWith(`Bearer ${token.access_token}`, elsewhere, '/v2/health')).toBe(403);
    expect((await client.post('/v2/auth/token', { scopes: ['read:evidence'] })).status).toBe(403);
    expect((await elsewhere.as(`Bearer ${token.access_token}`).post('/v2/auth/token')).status).toBe(401);
    expect(await statusWith(`Bearer ${token.access_token}`, elsewhere, '/v2/api-keys')).toBe(401);
  });

  it('lasts 30 minutes, and is then pruned', async () => {
    const replica = await service.replica({ TIS_MACHINE_TOKENS: 'all' });
    const token = `Bearer ${(await service.client.ok('/v2/auth/token', {})).access_token}`;
    expect(await statusWith(token, replica.anonymous)).toBe(200);
    replica.clock.advanceReal(1801_000);
    expect(await statusWith(token, replica.anonymous)).toBe(401);
    await replica.get(AccessPruner).prune();
    expect(await service.database.query('SELECT FROM tokens WHERE key_id IS NOT NULL')).toEqual([]);
    expect((await service.operator.get('/v2/console/me')).status).toBe(200);
  });
});

describe('a rate limit', () => {
  const spread = (count: number, authorizations: (string | undefined)[]) =>
    Promise.all(
      Array.from({ length: count }, (_none, index) =>
        (index % 3 ? service.anonymous : elsewhere).as(authorizations[index % authorizations.length]).get('/v2/health'),
      ),
    );

  it('of a key holds across replicas, and opens again after a minute', async () => {
    const { client } = await service.newAccount({ key_rate_limit_per_minute: 300 });
    const passed = tally(await spread(360, [client.authorization]), 200);
    expect(passed).toBeLessThanOrEqual(300);
    expect(passed).toBeGreaterThanOrEqual(297);
    service.clock.advanceReal(60_000);
    expect(await statusWith(client.authorization)).toBe(200);
  });

  it("of an account covers all its keys, but not its console or another's keys", async () => {
    const { client, console, accountId } = await service.newAccount({ rate_limit_per_minute: 10 });
    const second = `ApiKey ${(await console.ok('/v2/api-keys', {})).token}`;
    expect(tally(await spread(20, [client.authorization, second]), 429)).toBe(10);
    expect([(await console.get('/v2/console/me')).status, await statusWith(service.client.authorization)]).toEqual([
      200, 200,
    ]);
    const { body } = await service.operator.patch(`/v2/admin/accounts/${accountId}`, { rate_limit_per_minute: null });
    expect(body).toMatchObject({ rate_limit_per_minute: null, key_rate_limit_per_minute: 6000 });
    expect(await statusWith(second)).toBe(200);
  });
});

describe('the console', () => {
  it('signs in and out', async () => {
    const { email, password, accountId } = await service.newAccount();
    const session = service.anonymous.as(`Bearer ${(await logIn(email.toUpperCase(), password)).body.access_token}`);
    expect(await session.ok('/v2/console/me')).toMatchObject({
      email,
      role: 'member',
      account: { account_id: accountId },
    });
    await session.post('/v2/console/logout');
    expect((await session.get('/v2/console/me')).status).toBe(401);
  });

  it('ends other sessions when the password changes', async () => {
    const { email, password, console } = await service.newAccount();
    const other = `Bearer ${(await logIn(email, password)).body.access_token}`;
    const change = (current_password: string) =>
      console.post('/v2/console/password', { current_password, new_password: 'another passphrase' });
    expect([(await change('wrong')).status, (await change(password)).status]).toEqual([403, 200]);
    expect(await statusWith(other, service.anonymous, '/v2/console/me')).toBe(401);
    expect((await console.get('/v2/console/me')).status).toBe(200);
    expect([(await logIn(email, password)).status, (await logIn(email, 'another passphrase')).status]).toEqual([
      401, 200,
    ]);
  });

  it('slows down guesses at a password, even simultaneous ones, and nobody else', async () => {
    const { email, password, client } = await service.newAccount();
    const guesses = await Promise.all(Array.from({ length: 14 }, () => logIn(email, 'guess')));
    expect([tally(guesses, 401), tally(guesses, 429)]).toEqual([10, 4]);
    expect((await logIn('nobody@example.com', 'guess')).body.message).toBe(
      guesses.find(({ status }) => status === 401)!.body.message,
    );
    expect((await logIn(service.account.email, service.account.password)).status).toBe(200);
    expect((await client.get('/v2/usage')).status).toBe(200);
    service.clock.advanceReal(5 * 60_000 + 1000);
    expect((await logIn(email, password)).status).toBe(200);
  });
});

describe('an operator', () => {
  it('sets up an account and its user, all of it in the audit log', async () => {
    const account = await service.operator.ok('/v2/admin/accounts', { name: 'Blue team' });
    expect(account).toMatchObject({ balance: 0, feed_enabled: false, rate_limit_per_minute: 20_000, suspended: false });
    const path = `/v2/admin/accounts/${account.account_id}`;
    const user = { email: 'Blue@example.com', password: 'a long passphrase' };
    const { user_id } = await service.operator.ok(`${path}/users`, user);
    expect((await service.operator.post(`${path}/users`, user)).status).toBe(409);
    expect((await service.operator.ok(`${path}/users`)).users).toMatchObject([
      { email: 'blue@example.com', role: 'member' },
    ]);
    await service.operator.patch(path, { name: 'Blue', feed_enabled: null });
    expect(await service.operator.ok(path)).toMatchObject({ name: 'Blue', feed_enabled: false });

    const audit = await service.operator.get('/v2/admin/audit?limit=2');
    expect(audit.body.entries).toMatchObject([
      { action: 'account.change', actor: service.account.email, details: { name: 'Blue' } },
      { action: 'user.create', target: user_id },
    ]);
    expect(audit.text).not.toContain(user.password);
    const next = await service.operator.ok(`/v2/admin/audit?cursor=${audit.body.next_cursor}`);
    expect(next.entries[0].action).toBe('account.create');
  });

  it('suspends an account, and restores it', async () => {
    const { accountId, client } = await service.newAccount();
    for (const suspended of [true, false]) {
      await service.operator.patch(`/v2/admin/accounts/${accountId}`, { suspended });
      expect(await statusWith(client.authorization)).toBe(suspended ? 403 : 200);
    }
  });

  it('deletes a user with their keys and sessions, but not the last operator', async () => {
    const { accountId, userId, client, console } = await service.newAccount();
    const remove = async (account: string, user: string) =>
      (await service.operator.delete(`/v2/admin/accounts/${account}/users/${user}`)).status;
    expect(await statusWith(client.authorization)).toBe(200);
    expect([await remove(service.account.accountId, userId), await remove(accountId, userId)]).toEqual([404, 200]);
    expect([await statusWith(client.authorization), (await console.get('/v2/console/me')).status]).toEqual([401, 401]);
    expect(await remove(service.account.accountId, service.account.userId)).toBe(409);
  });
});
