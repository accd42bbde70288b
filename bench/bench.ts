import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type * as Platform from '../src/platform/index.js';
import { complete, type Load, load } from './load.js';
import { type Finished, run, ServerProcess } from './processes.js';
import { Random } from './random.js';
import type { BenchRequest } from './scenario.js';

/** High enough never to refuse, so that the limiter's cost is measured too. */
const RATE_LIMIT = 100_000_000;

export interface BenchOptions {
  shared: string;
  seconds: number;
  profile?: string;
}

/** A built module, such as `domain/index.js`. */
export function built<Module>(path: string): Promise<Module> {
  return import(pathToFileURL(resolve('dist', path)).href) as Promise<Module>;
}

/** The running service, and what a scenario needs to prepare its inputs or take its own measurement. */
export class Bench {
  readonly random = new Random();
  /** For scratch files; removed at the end. */
  readonly folder = mkdtempSync(join(tmpdir(), 'tis-bench-'));
  readonly env: NodeJS.ProcessEnv = {
    TIS_DATA_DIR: resolve('.cache/bench-data'),
    ...process.env,
    HOST: '127.0.0.1',
    PORT: '0',
    TIS_NOW: '2026-08-22T12:00:00Z',
    TIS_SYNC: 'off',
    TIS_LOG_LEVEL: 'info',
    TIS_DRAIN_SECONDS: '0',
  };
  readonly keys: string[] = [];
  readonly accountIds: string[] = [];
  /** Requests a second. */
  floor = 0;
  server!: ServerProcess;
  database!: Platform.Database;
  private operatorToken = '';

  constructor(readonly options: BenchOptions) {}

  async importCorpus(): Promise<void> {
    await this.importValidFiles([this.sharedPath('corpus/current')]);
    // Otherwise the server would publish while it is being measured.
    await this.succeed(['feed', 'publish']);
  }

  async start(): Promise<void> {
    const email = `bench-${randomBytes(4).toString('hex')}@example.com`;
    const password = /Password +(\S+)/.exec((await this.tis(['admin', 'create-operator', email])).stdout)?.[1];
    const profiling = this.options.profile
      ? ['--cpu-prof', '--heap-prof', `--diagnostic-dir=${this.options.profile}`]
      : [];
    this.server = await ServerProcess.start(
      [...profiling, 'bin/tis.js', 'serve'],
      this.env,
      join(this.folder, 'server.log'),
    );
    while (!(await fetch(`${this.server.url}/readyz`)).ok) await sleep(100);
    const { Database, readSettings } = await built<typeof Platform>('platform/index.js');
    this.database = await Database.open(readSettings(this.env));
    this.operatorToken = (await this.admin('/v2/console/login', { email, password })).access_token;
    await this.addAccount();
  }

  async stop(): Promise<void> {
    await this.database?.close();
    await this.server?.stop();
    rmSync(this.folder, { recursive: true });
  }

  sharedPath(path: string): string {
    return resolve(this.options.shared, path);
  }

  /** Runs the built program; on the service's database unless `env` says otherwise. */
  tis(args: string[], env?: NodeJS.ProcessEnv): Promise<Finished> {
    return run(process.execPath, ['bin/tis.js', ...args], { ...this.env, ...env });
  }

  /** Gives the work the `env` of an empty database of the same kind as the service's. */
  async withEmptyDatabase<Result>(work: (env: NodeJS.ProcessEnv) => Promise<Result>): Promise<Result> {
    const name = `tis_bench_${randomBytes(6).toString('hex')}`;
    if (!this.env.DATABASE_URL) return work({ TIS_DATA_DIR: join(this.folder, name) });
    await this.database.query(`CREATE DATABASE ${name}`);
    try {
      return await work({ DATABASE_URL: Object.assign(new URL(this.env.DATABASE_URL), { pathname: `/${name}` }).href });
    } finally {
      await this.database.query(`DROP DATABASE ${name} WITH (FORCE)`);
    }
  }

  /** Gives the work a second service to start, on this one's database unless `env` names another. */
  async withSecondService<Result>(env: NodeJS.ProcessEnv, work: (second: Bench) => Promise<Result>): Promise<Result> {
    const second = new Bench({ ...this.options, profile: undefined });
    Object.assign(second.env, env);
    return work(second).finally(() => second.stop());
  }

  withEmptyService<Result>(work: (second: Bench) => Promise<Result>): Promise<Result> {
    return this.withEmptyDatabase((env) => this.withSecondService(env, work));
  }

  /** Runs the built program, and throws unless it ends with one of these statuses. */
  async succeed(args: string[], env?: NodeJS.ProcessEnv, statuses = [0]): Promise<Finished> {
    const finished = await this.tis(args, env);
    if (!statuses.includes(finished.status ?? -1)) throw new Error(`tis ${args[0]} failed: ${finished.stderr}`);
    return finished;
  }

  /** corpus/current has a few invalid files, and an import that leaves files out ends with 2. */
  importValidFiles(args: string[], env?: NodeJS.ProcessEnv): Promise<Finished> {
    return this.succeed(['import', ...args], env, [0, 2]);
  }

  /** One request with the first key. */
  send(request: BenchRequest): Promise<Response> {
    const { headers, ...rest } = complete(request);
    return fetch(this.server.url + request.path, {
      ...rest,
      headers: { Authorization: `ApiKey ${this.keys[0]}`, ...headers },
    });
  }

  /** The body of a reply that must be a success. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  async json<Reply = any>(request: BenchRequest): Promise<Reply> {
    const response = await this.send(request);
    if (!response.ok) throw new Error(`${request.path} gave ${response.status} ${await response.text()}`);
    return response.json() as Promise<Reply>;
  }

  /** A console operation, as the operator unless another token is given. */
  admin(path: string, body?: object, token = this.operatorToken): ReturnType<typeof this.json<Record<string, string>>> {
    return this.json({ path, body, verbatim: true, headers: { Authorization: `Bearer ${token}` } });
  }

  load(
    requests: BenchRequest[],
    { seconds = this.options.seconds, server = this.server, keys = this.keys.slice(0, 1) } = {},
  ): Promise<Load> {
    return load(server, requests, keys, seconds, this.folder);
  }

  /** Answers a second. A failed request throws. */
  async rateOf(requests: BenchRequest[], seconds = this.options.seconds): Promise<number> {
    const { perSecond, failed } = await this.load(requests, { seconds });
    if (failed > 0) throw new Error(`${failed} requests to ${requests[0]?.path} failed`);
    await this.waitOutLoad(requests);
    return perSecond;
  }

  /** One more request queues behind what a load left unfinished, which would else slow whatever is measured next. */
  async waitOutLoad(requests: BenchRequest[]): Promise<void> {
    await (await this.send(requests[0] as BenchRequest)).text();
  }

  /** A key of each of so many accounts. */
  async keysOf(accounts: number): Promise<string[]> {
    while (this.keys.length < accounts) await this.addAccount();
    return this.keys.slice(0, accounts);
  }

  /** Imports beside the running server. Gives the seconds from the command's end until it is served, and those that compiling took. */
  async importAndWait(path: string): Promise<{ servedAfter: number; compiledIn: number }> {
    const ask = { path: '/v2/entity-resolution', body: { query: 'APT29' } };
    const served = async (): Promise<number> => (await this.json(ask)).metadata.knowledge_version;
    const before = await served();
    const { stdout } = await this.succeed(['import', '--json', path]);
    const endedAt = performance.now();
    const version: number = JSON.parse(stdout).knowledge_version;
    if (version === before) throw new Error(`The import of ${path} changed nothing`);
    while ((await served()) < version) await sleep(20);
    const servedAfter = (performance.now() - endedAt) / 1000;
    for (; ; await sleep(20)) {
      const logged = await run('grep', [`:${version},.*Knowledge loaded`, join(this.folder, 'server.log')]);
      if (logged.stdout) return { servedAfter, compiledIn: JSON.parse(logged.stdout).ms / 1000 };
    }
  }

  /** How many replies the accounts have paid for. Throws if a balance differs from its ledger. */
  async debits(): Promise<number> {
    const accounts = await this.database.query<{ agrees: boolean; debits: number }>(
      `SELECT balance = sum(amount) AS agrees, coalesce(sum(requests), 0)::bigint AS debits
       FROM accounts JOIN ledger ON account_id = id WHERE id = ANY ($1) GROUP BY id`,
      [this.accountIds],
    );
    if (accounts.some(({ agrees }) => !agrees)) throw new Error('A balance differs from its ledger');
    return accounts.reduce((sum, { debits }) => sum + debits, 0);
  }

  private async addAccount(): Promise<void> {
    const limits = { rate_limit_per_minute: RATE_LIMIT, key_rate_limit_per_minute: RATE_LIMIT };
    const { account_id } = await this.admin('/v2/admin/accounts', { name: 'Benchmark', feed_enabled: true, ...limits });
    const user = { email: `${account_id}@example.com`, password: randomBytes(16).toString('hex') };
    await this.admin(`/v2/admin/accounts/${account_id}/credits`, { amount: 1e12 });
    await this.admin(`/v2/admin/accounts/${account_id}/users`, user);
    const { access_token } = await this.admin('/v2/console/login', user);
    this.keys.push((await this.admin('/v2/api-keys', {}, access_token)).token);
    this.accountIds.push(account_id);
  }
}
