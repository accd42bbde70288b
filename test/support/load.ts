import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from './client.js';
import { eventually } from './tis.js';

export const LOAD_CLIENTS = 8;

/** A new account without rate limits, made as an operator would. */
export async function openAccount(operator: Client, credits = 1_000_000) {
  const limits = { rate_limit_per_minute: null, key_rate_limit_per_minute: null };
  const { account_id } = await operator.ok('/v2/admin/accounts', { name: 'Load', feed_enabled: true, ...limits });
  const user = { email: `${account_id}@example.com`, password: 'a long passphrase' };
  await operator.ok(`/v2/admin/accounts/${account_id}/credits`, { amount: credits });
  await operator.ok(`/v2/admin/accounts/${account_id}/users`, user);
  const member = operator.as(`Bearer ${(await operator.ok('/v2/console/login', user)).access_token}`);
  return {
    client: operator.as(`ApiKey ${(await member.ok('/v2/api-keys', { name: 'Load' })).token}`),
    /** What the ledger says was charged, once that is seen to agree with the balance. */
    async ledger(reader = operator) {
      const { balance, entries } = await reader.ok(`/v2/admin/accounts/${account_id}/ledger`);
      const usage = entries.filter(({ kind }) => kind === 'usage');
      const sum = (field: string) => usage.reduce((total, entry) => total + entry[field], 0);
      expect(balance).toBe(credits + sum('amount'));
      expect(balance).toBeGreaterThanOrEqual(0);
      return { requests: sum('requests'), credits: 0 - sum('amount') };
    },
  };
}

/** Clients of a new account, each of which asks again shortly after its last reply. */
export async function startLoad(operator: Client, credits?: number) {
  const { client, ledger } = await openAccount(operator, credits);
  const totals = { requests: 0, credits: 0 };
  /** The request ids of the charged replies. */
  const delivered: string[] = [];
  const failures: string[] = [];
  async function call(path: string, body?: object) {
    const reply = await (body ? client.post(path, body) : client.get(path));
    if (reply.status !== 200) failures.push(`${reply.status} ${reply.body.error_code}`);
    else if (reply.charged > 0) {
      totals.requests = delivered.push(reply.headers.get('x-request-id')!);
      totals.credits += reply.charged;
    }
    return reply.body;
  }
  let running = true;
  const clients = Array.from({ length: LOAD_CLIENTS }, async (_, number) => {
    for (let count = number; running; count++) {
      const path = count % 2 ? '/v2/entity-resolution' : '/v2/ioc-assessments';
      await call(path, { query: `host-${count}.example` }).catch((error) => failures.push(`${error} ${error.cause}`));
      await sleep(50);
    }
  });
  return {
    client,
    call,
    failures,
    totals,
    delivered,
    ledger,
    /** Waits until so many more requests have been answered. */
    goOn(requests = 50) {
      const enough = totals.requests + requests;
      return eventually(() => totals.requests >= enough, 90_000);
    },
    stop: () => ((running = false), Promise.all(clients)),
  };
}
