import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, Leases, STATE_POLL_MS } from '../../platform/index.js';

const LOADING = 'load-knowledge:';
const NOTICED_WITHIN_MS = STATE_POLL_MS + 100;
const ASK_EVERY_MS = 50;
const PATIENCE_MS = 60_000;

/** Compiling a large import takes a server seconds. It says so meanwhile, and the command that imported waits for it. */
export class LoadingNotices {
  private readonly leases: Leases;

  constructor(database: Database) {
    this.leases = new Leases(database);
  }

  during<Result>(load: () => Promise<Result>): Promise<Result> {
    return this.leases.hold(LOADING + randomUUID(), load);
  }

  /** Resolves once the running servers, if there are any, serve what was committed before this call. */
  async untilServed(): Promise<void> {
    const giveUpAt = performance.now() + PATIENCE_MS;
    await sleep(NOTICED_WITHIN_MS);
    while (performance.now() < giveUpAt && (await this.leases.isAnyHeld(LOADING))) await sleep(ASK_EVERY_MS);
  }
}
