import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from './database.js';

const DEFAULT_SECONDS = 10;
const RETRY_MS = 200;

export class Lease {
  constructor(
    private readonly database: Database,
    /** A single statement checks and renews the lease with `WHERE (SELECT renew_lease($n))` and this value. */
    readonly holder: string,
  ) {}

  /** Throws if another process has taken the lease. In a transaction, nobody can take it before the commit. */
  async renew(within: Queryable = this.database): Promise<void> {
    await within.query('SELECT renew_lease($1)', [this.holder]);
  }

  async release(): Promise<void> {
    await this.database.query('DELETE FROM leases WHERE holder = $1', [this.holder]);
  }
}

/** Lets one process at a time do a named job. A lease runs out by the database's clock unless it is renewed. */
@Injectable()
export class Leases {
  constructor(private readonly database: Database) {}

  /** Undefined while someone else holds it. */
  async acquire(name: string, seconds = DEFAULT_SECONDS): Promise<Lease | undefined> {
    const holder = randomUUID();
    const taken = await this.database.query(
      `INSERT INTO leases (name, holder, duration, expires_at)
       VALUES ($1, $2, make_interval(secs => $3), clock_timestamp() + make_interval(secs => $3))
       ON CONFLICT (name) DO UPDATE
         SET holder = excluded.holder, duration = excluded.duration, expires_at = excluded.expires_at
         WHERE leases.expires_at <= clock_timestamp()
       RETURNING name`,
      [name, holder, seconds],
    );
    return taken.length > 0 ? new Lease(this.database, holder) : undefined;
  }

  /** Waits for the lease, then keeps it for as long as the work takes. */
  async hold<Result>(name: string, work: (lease: Lease) => Promise<Result>): Promise<Result> {
    for (;;) {
      const lease = await this.acquire(name);
      if (lease) return keep(lease, work);
      await sleep(RETRY_MS);
    }
  }

  /** As `hold`, but does nothing while someone else holds the lease. */
  async holdIfFree<Result>(name: string, work: (lease: Lease) => Promise<Result>): Promise<Result | undefined> {
    const lease = await this.acquire(name);
    return lease && keep(lease, work);
  }
}

/** Failures to renew or release need no handling: the work's own checks notice, and the lease runs out. */
async function keep<Result>(lease: Lease, work: (lease: Lease) => Promise<Result>): Promise<Result> {
  const heartbeat = setInterval(() => void lease.renew().catch(() => undefined), (DEFAULT_SECONDS * 1000) / 4);
  try {
    return await work(lease);
  } finally {
    clearInterval(heartbeat);
    await lease.release().catch(() => undefined);
  }
}
