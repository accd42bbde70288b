import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '../../platform/index.js';
import { defaultSubscriptions } from './kinds/default-subscriptions.js';
import { Sealer } from './sealer.js';
import { openSecrets, sealSecrets, type StoredSecrets } from './stored-secrets.js';
import { kindOf, type Subscription, type SubscriptionSettings } from './subscription.js';

const SELECT = `
  SELECT name, id, kind, url, enabled, mode, interval_seconds, credentials, requests,
    last_attempt_at, last_success_at, retry_at, failures, last_error, warnings,
    EXISTS (SELECT FROM leases WHERE name = 'sync:' || subscriptions.name AND expires_at > clock_timestamp()) AS running
  FROM subscriptions WHERE NOT deleted`;

const SETTINGS = ['kind', 'url', 'enabled', 'mode', 'interval_seconds', 'credentials'] as const;

export interface SyncOutcome {
  readonly at: Date;
  readonly warnings: readonly string[];
  readonly failure?: { readonly cause: string; readonly retryAt: Date } | undefined;
}

export function leaseNameOf(source: string): string {
  return `sync:${source}`;
}

@Injectable()
export class SubscriptionRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  /** Adds the default sources that have never been here. One that was deleted stays deleted. */
  async addDefaults(): Promise<void> {
    const defaults = defaultSubscriptions(this.database.embedded).map((row, at) => ({ ...row, position: at + 1 }));
    await this.database.query(
      `INSERT INTO subscriptions (name, kind, url, enabled, position)
       SELECT name, kind, url, enabled, position FROM json_populate_recordset(NULL::subscriptions, $1)
       ON CONFLICT DO NOTHING`,
      [JSON.stringify(defaults)],
    );
  }

  /** The operator's own first, then the default ones from the smallest. */
  all(): Promise<Subscription[]> {
    return this.select('ORDER BY position, name', []);
  }

  async find(name: string): Promise<Subscription | undefined> {
    return (await this.select('AND name = $1', [name]))[0];
  }

  /** False if the name is taken. */
  async add(name: string, transaction: Queryable): Promise<boolean> {
    await transaction.query('DELETE FROM subscriptions WHERE name = $1 AND deleted', [name]);
    const added = await transaction.query(
      "INSERT INTO subscriptions (name, kind) VALUES ($1, 'file') ON CONFLICT DO NOTHING RETURNING name",
      [name],
    );
    return added.length > 0;
  }

  async change(name: string, changes: Partial<SubscriptionSettings>, transaction: Queryable): Promise<void> {
    const columns = SETTINGS.filter((column) => changes[column] !== undefined);
    if (columns.length === 0) return;
    await transaction.query(
      `UPDATE subscriptions SET ${columns.map((column) => `${column} = given.${column}`).join(', ')}
       FROM json_populate_record(NULL::subscriptions, $2) AS given WHERE subscriptions.name = $1`,
      [name, JSON.stringify({ ...changes, ...sealSecrets(changes, this.sealer) })],
    );
    if (changes.enabled === false) await this.stopFailing(name, transaction);
  }

  /** Seals what was stored before there was a key. */
  sealAll(): Promise<void> {
    return this.database.transaction(async (transaction) => {
      const held = await this.select('ORDER BY name FOR UPDATE OF subscriptions', [], transaction);
      for (const { name, url, credentials, locked } of held) {
        if (!locked && (url ?? credentials)) await this.change(name, { url, credentials }, transaction);
      }
    });
  }

  async makeDue(name: string, at: Date, transaction: Queryable): Promise<void> {
    await transaction.query('UPDATE subscriptions SET retry_at = $2 WHERE name = $1', [name, at]);
  }

  /** Leaves only a marker, so that a default source isn't added again. */
  async remove(name: string, transaction: Queryable): Promise<void> {
    await transaction.query('DELETE FROM subscriptions WHERE name = $1', [name]);
    await transaction.query("INSERT INTO subscriptions (name, kind, deleted) VALUES ($1, 'file', true)", [name]);
    await this.stopFailing(name, transaction);
  }

  async request(name: string, transaction: Queryable): Promise<void> {
    await transaction.query('UPDATE subscriptions SET requests = requests + 1 WHERE name = $1', [name]);
  }

  async checkpoint({ id }: Subscription): Promise<unknown> {
    const [row] = await this.database.query('SELECT checkpoint FROM subscriptions WHERE id = $1', [id]);
    return row?.checkpoint;
  }

  async keepCheckpoint({ id }: Subscription, checkpoint: object): Promise<void> {
    await this.database.query('UPDATE subscriptions SET checkpoint = $2 WHERE id = $1', [
      id,
      JSON.stringify(checkpoint),
    ]);
  }

  /** `subscription` is as the sync found it, so a request that came meanwhile is still to be met. */
  async noteOutcome(subscription: Subscription, { at, warnings, failure }: SyncOutcome): Promise<void> {
    const { id, name, requests } = subscription;
    await this.database.query(
      `WITH noted AS (
         UPDATE subscriptions SET requests = greatest(requests - $2, 0), last_attempt_at = $3, warnings = $4,
           last_error = $5, retry_at = $6,
           failures = CASE WHEN $5::text IS NULL THEN 0 ELSE failures + 1 END,
           last_success_at = CASE WHEN $5::text IS NULL THEN $3 ELSE last_success_at END
         WHERE id = $1 RETURNING enabled OR NOT $9 AS wanted)
       UPDATE service_state SET imports = imports + 1, failing_sources = CASE WHEN $5::text IS NOT NULL AND wanted
         THEN failing_sources || jsonb_build_object($7::text, $8::text) ELSE failing_sources - $7::text END
       FROM noted`,
      [
        id,
        requests,
        at,
        warnings,
        failure?.cause,
        failure?.retryAt,
        name,
        kindOf(subscription).formats[0],
        subscription.enabled,
      ],
    );
  }

  private async select(rest: string, params: unknown[], within: Queryable = this.database): Promise<Subscription[]> {
    const rows = await within.query<Omit<Subscription, keyof StoredSecrets> & StoredSecrets>(
      `${SELECT} ${rest}`,
      params,
    );
    return rows.map((row) => ({ ...row, ...openSecrets(row, this.sealer) }));
  }

  private async stopFailing(name: string, transaction: Queryable): Promise<void> {
    await transaction.query(
      'UPDATE service_state SET imports = imports + 1, failing_sources = failing_sources - $1::text',
      [name],
    );
  }
}
