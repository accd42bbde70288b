import pg, { type ClientBase, type Pool, type PoolClient, type PoolConfig } from 'pg';
import type { Settings } from '../settings.js';
import { EmbeddedDatabase } from './embedded/embedded-database.js';
import { migrate } from './migrate.js';

const SILENCE_MS = 5_000;
const LATE_TIMER_MS = 1_000;
const PROMPT_CONNECTIONS = 3;

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
// pg would make a date midnight in the machine's time zone.
types.setTypeParser(pg.types.builtins.DATE, (text) => text);

/**
 * Has a connection send the pages that it writes to the disk as it goes, unless the operator has chosen otherwise.
 * The kernel would save up an import's hundreds of megabytes, and every debit would wait while it wrote them at once.
 */
async function writeSteadily(client: ClientBase): Promise<void> {
  const statement = {
    text: "SELECT set_config(name, '256kB', false) FROM pg_settings WHERE name = 'backend_flush_after' AND source = 'default'",
    query_timeout: SILENCE_MS,
  };
  await client.query(statement);
}

/** A `bigint` comes back as a number, a `timestamptz` as a Date and a `date` as `YYYY-MM-DD`. */
export interface Queryable {
  query<Row = Record<string, unknown>>(sql: string, params?: readonly unknown[]): Promise<Row[]>;
}

export class Database implements Queryable {
  private readonly pool: Pool;
  private readonly promptPool: Pool;
  private readonly connections = new Set<PoolClient>();

  private constructor(
    connection: PoolConfig,
    private readonly embeddedDatabase?: EmbeddedDatabase,
  ) {
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits the hook, though its type says void
    this.pool = new pg.Pool({ ...connection, onConnect: this.embedded ? undefined : writeSteadily });
    const query_timeout = this.embedded ? 0 : SILENCE_MS;
    this.promptPool = new pg.Pool({ ...connection, max: PROMPT_CONNECTIONS, query_timeout });
    for (const pool of [this.pool, this.promptPool]) {
      // The pool drops an idle connection that breaks, and the next query opens another.
      pool.on('error', () => undefined);
      pool.on('acquire', (client) => this.connections.add(client));
      pool.on('remove', (client) => this.connections.delete(client));
    }
  }

  /** Connects, and brings the schema up to date. */
  static async open(settings: Pick<Settings, 'databaseUrl' | 'dataDir' | 'poolSize'>): Promise<Database> {
    const embedded = settings.databaseUrl ? undefined : await EmbeddedDatabase.join(settings.dataDir);
    const connection: PoolConfig = {
      ...(embedded
        ? { host: embedded.socketFolder, user: 'postgres', database: 'postgres' }
        : { connectionString: settings.databaseUrl }),
      application_name: 'tis',
      types,
      max: settings.poolSize,
      keepAlive: true,
      idleTimeoutMillis: 60_000,
      // The embedded database runs one transaction at a time, so waiting is no sign of an outage.
      connectionTimeoutMillis: embedded ? 120_000 : 5_000,
    };
    const database = new Database(connection, embedded);
    try {
      await migrate(database.pool, connection);
      return database;
    } catch (error) {
      await database.close();
      const { message, code } = error as NodeJS.ErrnoException;
      throw new Error(`Cannot open the database: ${message || code}`, { cause: error });
    }
  }

  get embedded(): boolean {
    return this.embeddedDatabase !== undefined;
  }

  async query<Row = Record<string, unknown>>(sql: string, params?: readonly unknown[]): Promise<Row[]> {
    return (await this.pool.query(sql, params as unknown[])).rows as Row[];
  }

  /** For a short statement that every request waits for: it never queues behind slow ones, or on a silent connection. */
  async queryPromptly<Row = Record<string, unknown>>(sql: string, params?: unknown[]): Promise<Row[]> {
    return (await this.promptPool.query(sql, params)).rows as Row[];
  }

  /**
   * Commits if the work succeeds. On the embedded database every other query waits meanwhile, so the work must be
   * short and use only the transaction that it is given.
   */
  async transaction<Result>(work: (transaction: Queryable) => Promise<Result>): Promise<Result> {
    const client = await this.pool.connect();
    let broken: Error | undefined;
    const noteBreak = (error: Error): void => void (broken = error);
    client.on('error', noteBreak);
    try {
      await client.query('BEGIN');
      const result = await work({
        query: async <Row>(sql: string, params?: readonly unknown[]) =>
          (await client.query(sql, params as unknown[])).rows as Row[],
      });
      await client.query('COMMIT');
      return result;
    } catch (error) {
      await client.query('ROLLBACK').catch(noteBreak);
      throw error;
    } finally {
      client.release(broken);
      client.off('error', noteBreak);
    }
  }

  /**
   * For the failure of a statement that waits for no lock. If it timed out, the other connections are taken to be dead
   * too: their statements have no time limit, and would hold the pool and a shutdown until TCP gave up.
   */
  hangUpIfSilent(error: unknown, waitedMs: number): void {
    // A timer that fired late shows a stall of this process instead.
    if (!(error as Error).message.includes('timeout') || waitedMs > SILENCE_MS + LATE_TIMER_MS) return;
    for (const client of this.connections) client.connection.stream.destroy();
  }

  /** The embedded database's owner waits here until the other processes that use it have left. */
  async close(): Promise<void> {
    if (this.pool.ending) return;
    await Promise.all([this.pool.end(), this.promptPool.end()]);
    await this.embeddedDatabase?.leave();
  }
}
