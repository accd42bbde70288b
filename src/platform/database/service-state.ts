import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Logger } from '../logger.js';
import { Database } from './database.js';
import { outageRefusal } from './failures.js';

export const STATE_POLL_MS = 200;
/** A revocation must hold everywhere within a second, so older state isn't trusted. */
const TRUSTED_MS = 900;
const PATIENCE_MS = { postgres: 3_000, embedded: 60_000 };

/** The one row of `service_state`. Each capability adds its own columns in its migration. */
export type StateRow = Record<string, unknown>;

/** How replicas learn of each other's changes: they all poll one small row. */
@Injectable()
export class ServiceState implements OnModuleInit, OnApplicationShutdown {
  private readonly listeners: ((row: StateRow) => void)[] = [];
  private row: StateRow | undefined;
  private readAt = -Infinity;
  private failing = false;
  private lastFailure: unknown;
  private lastRead: Promise<unknown> = Promise.resolve();
  private nextRead: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly database: Database,
    private readonly logger: Logger,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.refresh();
    this.timer = setInterval(() => void this.refresh().catch(() => undefined), STATE_POLL_MS).unref();
  }

  async onApplicationShutdown(): Promise<void> {
    clearInterval(this.timer);
    await this.lastRead;
  }

  /** Calls the listener with the latest row, then after every read, changed or not. It must not throw. */
  subscribe<Row = StateRow>(listener: (row: Row) => void): void {
    this.listeners.push(listener as (row: StateRow) => void);
    if (this.row) listener(this.row as Row);
  }

  /** Resolves once the listeners have seen everything that was committed before this call. */
  refresh(): Promise<void> {
    if (!this.nextRead) {
      this.nextRead = this.lastRead.then(() => {
        this.nextRead = undefined;
        return this.read();
      });
      this.lastRead = this.nextRead.catch(() => undefined);
    }
    return this.nextRead;
  }

  /** Whether the row was read recently enough for what is cached under it to be used. */
  get fresh(): boolean {
    return performance.now() - this.readAt < TRUSTED_MS;
  }

  /** Reads the row again if it isn't fresh, and refuses with a 503 if the database doesn't answer soon. */
  async ensureFresh(): Promise<void> {
    if (this.fresh) return;
    const deadline = this.database.embedded ? PATIENCE_MS.embedded : PATIENCE_MS.postgres;
    await new Promise<void>((resolve, reject) => {
      const refuse = (): void => reject(outageRefusal(this.lastFailure));
      if (this.failing) return refuse();
      const timer = setTimeout(() => {
        this.failing = true;
        refuse();
      }, deadline);
      void this.refresh()
        .then(resolve, refuse)
        .finally(() => clearTimeout(timer));
    });
  }

  private async read(): Promise<void> {
    const startedAt = performance.now();
    try {
      const [row = {}] = await this.database.queryPromptly('SELECT * FROM service_state');
      if (this.failing) this.logger.info('The database answers again');
      this.row = row;
      this.readAt = startedAt;
      this.failing = false;
      this.lastFailure = undefined;
      for (const listener of this.listeners) listener(row);
    } catch (error) {
      if (!this.failing) this.logger.error({ err: error }, 'Cannot read the service state');
      this.failing = true;
      this.lastFailure = error;
      this.database.hangUpIfSilent(error, performance.now() - startedAt);
      throw error;
    }
  }
}
