import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Module, type Type } from '@nestjs/common';
import { AppModule } from '../../src/app.module.js';
import { type AccountChanges, Accounts, ApiKeys, Sessions, Users } from '../../src/auth/index.js';
import { Credits } from '../../src/billing/index.js';
import {
  CLIENT_LIMITS,
  type ClientLimits,
  createServer,
  openPlatform,
  readSettings,
  type Role,
  type Scope,
  SCOPES,
} from '../../src/platform/index.js';
import { ApiDescription } from './api-description.js';
import { Client } from './client.js';
import { createDatabase, databaseEnv, dropDatabase, newDatabaseName } from './databases.js';

export const NOW = '2026-08-22T12:00:00Z';
export const TEST_ENV = { PORT: '0', TIS_NOW: NOW, TIS_SYNC: 'off', TIS_LOG_LEVEL: 'error', TIS_DRAIN_SECONDS: '0' };

export interface ServiceOptions {
  env?: Record<string, string>;
  /** Nest modules to serve beside the application's. */
  modules?: Type[];
  template?: string;
  limits?: Partial<ClientLimits>;
}

export interface AccountOptions extends AccountChanges {
  credits?: number;
  scopes?: readonly Scope[];
  role?: Role;
}

export type TestService = Awaited<ReturnType<typeof startService>>;
export type TestAccount = TestService['account'];

/** A path in the folder that holds the corpus and the cases. */
export const sharedPath = (...path: string[]) => join(process.env.TIS_TEST_SHARED!, ...path);

async function startReplica(env: Record<string, string>, { modules = [], limits }: ServiceOptions) {
  @Module({ imports: [AppModule, ...modules] })
  class TestModule {}

  const platform = await openPlatform(readSettings(env));
  const server = await createServer(TestModule, platform, { ...CLIENT_LIMITS, ...limits }).catch(async (error) => {
    await platform.database.close();
    throw error;
  });
  const url = await server.listen();
  const api = new ApiDescription(await (await fetch(`${url}/openapi.json`)).text());
  let stopping: Promise<void> | undefined;
  return {
    ...platform,
    url,
    api,
    anonymous: new Client(url, api),
    /** A Nest provider. */
    get: <Provider>(token: abstract new (...args: any[]) => Provider) => server.app.get<Provider>(token),
    stop: () => (stopping ??= server.stop().then(() => platform.database.close())),
  };
}

/** A real server on a database of its own, with an operator whose account has credits, feed access and a full key. */
export async function startService(options: ServiceOptions = {}) {
  const name = newDatabaseName();
  await createDatabase(name, options.template ?? process.env.TIS_TEST_TEMPLATE);
  const env = { ...TEST_ENV, ...databaseEnv(name), ...options.env };
  const first = await startReplica(env, options);
  const others: (typeof first)[] = [];

  async function newAccount({
    credits = 1_000_000,
    scopes = SCOPES,
    role = 'member',
    ...settings
  }: AccountOptions = {}) {
    const { account_id: accountId } = await first.get(Accounts).create('system', { name: 'Test account', ...settings });
    const [email, password] = [`${randomUUID()}@example.com`, randomUUID()];
    const user = await first.get(Users).create('system', accountId, { email, password, role });
    if (credits > 0) await first.get(Credits).grant('system', accountId, { amount: credits });
    const key = await first.get(ApiKeys).create('system', user.user_id, { scopes: [...scopes] });
    const session = await first.get(Sessions).start(user);
    const client = first.anonymous.as(`ApiKey ${key.token}`);
    const console = first.anonymous.as(`Bearer ${session.access_token}`);
    const balance = async () => (await first.get(Accounts).get(accountId)).balance;
    return { accountId, userId: user.user_id, email, password, key, client, console, balance };
  }

  const unlimited = { rate_limit_per_minute: null, key_rate_limit_per_minute: null };
  const account = await newAccount({ role: 'operator', feed_enabled: true, ...unlimited });
  return {
    ...first,
    /** The settings, for running `tis` on the same database. */
    env,
    account,
    client: account.client,
    operator: account.console,
    newAccount,
    /** Another server on the same database, with a clock of its own. It stops with this one. */
    async replica(replicaEnv?: Record<string, string>, limits = options.limits) {
      others.push(await startReplica({ ...env, ...replicaEnv }, { ...options, limits }));
      return others.at(-1)!;
    },
    /** Leaves the database to other processes. */
    stopServer: first.stop,
    async stop() {
      for (const replica of [...others, first]) await replica.stop();
      await dropDatabase(name);
    },
  };
}

/** As `startService`, with all of corpus/current imported. Only for tests in test/corpus. */
export function startCorpusService(options: ServiceOptions = {}) {
  const template = process.env.TIS_TEST_CORPUS_TEMPLATE;
  if (!template) throw new Error('Run the corpus tests by their path: npm test -- test/corpus');
  return startService({ ...options, template });
}
