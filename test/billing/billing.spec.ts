import { jest } from '@jest/globals';
import { BillingPruner } from '../../src/billing/billing-pruner.js';
import { DAY_MS } from '../../src/domain/index.js';
import { EchoModule } from '../platform/echo.js';
import {
  AGENT_CONTEXT,
  type Client,
  eventually,
  startService,
  type TestAccount,
  type TestService,
} from '../support/index.js';

let service: TestService;
beforeAll(async () => (service = await startService({ modules: [EchoModule] })));
afterAll(() => service.stop());
afterEach(() => jest.restoreAllMocks());

const echo = (client: Client, context = {}) =>
  client.post('/v2/echo', { say: 'hi', agent_context: { ...AGENT_CONTEXT, ...context } });
const grant = ({ accountId }: TestAccount, body: object) =>
  service.operator.post(`/v2/admin/accounts/${accountId}/credits`, body);

async function books({ accountId, client }: TestAccount) {
  const { balance, entries } = await service.operator.ok(`/v2/admin/accounts/${accountId}/ledger`);
  const steps = (await client.get('/v2/runs/test-run?limit=1000')).body.steps ?? [];
  return { balance, ledger: entries.reduce((sum, { amount }) => sum + amount, 0), steps: steps.length };
}

it('gives exactly 50 answers to 200 concurrent requests against a balance of 50, on two replicas', async () => {
  const [poor, rich] = [await service.newAccount({ credits: 50 }), await service.newAccount({ credits: 100 })];
  const elsewhere = (await service.replica()).anonymous.as(poor.client.authorization);
  const [replies, others] = await Promise.all([
    Promise.all(Array.from({ length: 200 }, (_none, index) => echo(index % 2 ? poor.client : elsewhere))),
    Promise.all(Array.from({ length: 40 }, () => echo(rich.client))),
  ]);
  const remaining = replies
    .filter(({ status }) => status === 200)
    .map(({ headers }) => Number(headers.get('x-credits-remaining')));
  expect(remaining.sort((a, b) => a - b)).toEqual([...Array(50).keys()]);
  expect(replies.filter(({ status }) => status === 402)).toHaveLength(150);
  expect(await books(poor)).toEqual({ balance: 0, ledger: 0, steps: 50 });
  expect(others.filter(({ status }) => status !== 200)).toEqual([]);
  expect(await books(rich)).toEqual({ balance: 60, ledger: 60, steps: 40 });

  await grant(poor, { amount: 1 });
  expect((await echo(elsewhere)).status).toBe(200);
});

it('makes a grant once for each idempotency key, and never overdraws', async () => {
  const account = await service.newAccount({ credits: 0 });
  const replies = await Promise.all([1, 2, 3].map(() => grant(account, { amount: 10, idempotency_key: 'june' })));
  expect(replies.map(({ body }) => body)).toEqual(Array(3).fill({ balance: 10 }));
  expect((await grant(account, { amount: 11, idempotency_key: 'june' })).status).toBe(409);
  expect((await grant(account, { amount: -11 })).status).toBe(422);
  expect((await grant(account, { amount: -4 })).body).toEqual({ balance: 6 });
  expect(await books(account)).toMatchObject({ balance: 6, ledger: 6 });
});

describe('when the connection breaks around a commit', () => {
  /** The next debit statements fail, after they have run or before. */
  function breakCommits(...moments: ('after' | 'before')[]) {
    const query = service.database.queryPromptly.bind(service.database);
    jest.spyOn(service.database, 'queryPromptly').mockImplementation(async (sql, params) => {
      const moment = sql.includes('commit_debits') ? moments.shift() : undefined;
      if (!moment) return query(sql, params);
      if (moment === 'after') await query(sql, params);
      throw new Error('Connection terminated unexpectedly');
    });
  }

  it.each(['after', 'before'] as const)('%s it, the repeat charges once', async (moment) => {
    const account = await service.newAccount({ credits: 5 });
    breakCommits(moment);
    expect((await echo(account.client)).status).toBe(200);
    expect(await books(account)).toEqual({ balance: 4, ledger: 4, steps: 1 });
  });

  it('and the repeat fails too, the reply is a 503 and the charge is undone', async () => {
    const account = await service.newAccount({ credits: 5 });
    await echo(account.client);
    breakCommits('after', 'before');
    expect((await echo(account.client)).body.error_code).toBe('service_unavailable');
    await eventually(async () => (await account.balance()) === 4);
    expect(await books(account)).toEqual({ balance: 4, ledger: 4, steps: 1 });
  });
});

it("shows an account its usage and its runs' steps, and nobody else", async () => {
  const { client, console } = await service.newAccount({ credits: 20 });
  const stranger = await service.newAccount();
  const first = await echo(client, { run_id: 'run/one', step_id: 'a' });
  await echo(client, { run_id: 'run-two' });
  await client.post('/v2/echo', { say: 'nobody', agent_context: { ...AGENT_CONTEXT, run_id: 'run/one' } });
  const agent_context = { ...AGENT_CONTEXT, run_id: 'run/one', step_id: 'b', parent_step_id: 'a' };
  await client.post('/v2/echo/batch', { items: [{ say: 'x' }, { say: 'y' }], agent_context });

  const usage = await client.ok('/v2/usage');
  expect(usage).toMatchObject({ balance: 12, total_credits: 8 });
  expect(usage.usage).toMatchObject([
    { operation: 'echo', requests: 2, credits: 2 },
    { operation: 'echo/batch', requests: 1, credits: 6 },
  ]);
  expect(await console.ok('/v2/console/usage')).toEqual(usage);

  const page = await client.ok('/v2/runs/run%2Fone?limit=1');
  expect(page.steps).toMatchObject([
    { step_id: 'a', request_id: first.headers.get('x-request-id'), knowledge_version: 7 },
  ]);
  expect(await console.ok(`/v2/console/runs/run%2Fone?cursor=${page.next_cursor}`)).toMatchObject({
    steps: [{ step_id: 'b', parent_step_id: 'a', credits: 6, knowledge_version: 7 }],
    next_cursor: null,
  });
  expect((await console.ok('/v2/console/runs')).runs).toMatchObject([
    { run_id: 'run/one', steps: 2, credits: 7 },
    { run_id: 'run-two', steps: 1, credits: 1 },
  ]);

  expect((await stranger.client.get('/v2/runs/run%2Fone')).status).toBe(404);
  expect((await stranger.client.get(`/v2/runs/run%2Fone?cursor=${page.next_cursor}`)).status).toBe(400);
  expect((await stranger.client.ok('/v2/usage')).usage).toEqual([]);
  expect((await stranger.console.ok('/v2/console/runs')).runs).toEqual([]);
});

it('forgets steps after 90 days, and keeps the totals', async () => {
  const { client } = await service.newAccount();
  await echo(client, { step_id: 'old' });
  service.clock.advanceReal(2 * DAY_MS);
  await echo(client, { step_id: 'recent' });
  service.clock.advanceReal(89 * DAY_MS);
  await service.get(BillingPruner).prune();
  expect((await client.ok('/v2/runs/test-run')).steps).toMatchObject([{ step_id: 'recent' }]);
  expect((await client.ok('/v2/usage?days=100')).total_credits).toBe(2);
});
