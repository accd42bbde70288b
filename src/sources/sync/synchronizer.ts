import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { Injectable } from '@nestjs/common';
import { KnowledgeWriter, loadKnowledge } from '../../knowledge/index.js';
import { Clock, Database, Leases, Logger, Settings } from '../../platform/index.js';
import type { ImportReport } from '../import/import-report.js';
import { Connections } from './download/connections.js';
import { Downloader } from './download/downloader.js';
import { withSourceFolder } from './download/save-stream.js';
import { Secrets } from './download/secrets.js';
import { fetchCveReleases } from './fetchers/cve-releases.js';
import { fetchFiles } from './fetchers/files.js';
import { fetchMispFeed } from './fetchers/misp-feed.js';
import { fetchNvd } from './fetchers/nvd.js';
import { fetchTaxii } from './fetchers/taxii.js';
import type { Kind } from './kinds/kinds.js';
import { ImportProcess } from './process/import-process.js';
import { initialSource, kindOf, retryDelayMs, type Subscription, urlOf } from './subscription.js';
import { leaseNameOf, SubscriptionRepository } from './subscription.repository.js';
import { SyncFailure } from './sync-failure.js';
import { SyncLimits } from './sync-limits.js';
import { type Fetcher, SyncRun } from './sync-run.js';

const FETCHERS: Record<Kind['protocol'], Fetcher> = {
  files: fetchFiles,
  'misp-feed': fetchMispFeed,
  taxii: fetchTaxii,
  nvd: fetchNvd,
  cve: fetchCveReleases,
  none: () => Promise.resolve(),
};

const MOST_WARNINGS = 20;
const LONGEST_MESSAGE = 500;

export interface SyncResult {
  readonly source: string;
  readonly added: number;
  readonly changed: number;
  readonly withdrawn: number;
  readonly skipped: number;
  readonly warnings: readonly string[];
  readonly error: string | null;
}

interface KeptCheckpoint {
  /** A digest of the settings under which it was kept. */
  readonly basis: string;
  readonly position: object;
}

/** Syncs a source, in one process at a time, and records how it went. */
@Injectable()
export class Synchronizer {
  private readonly stopping = new AbortController();

  constructor(
    private readonly subscriptions: SubscriptionRepository,
    private readonly imports: ImportProcess,
    private readonly limits: SyncLimits,
    private readonly leases: Leases,
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  /** Waits for any other process that is syncing it. Undefined if the source is gone. */
  syncNow(name: string): Promise<SyncResult | undefined> {
    return this.leases.hold(leaseNameOf(name), () => this.syncHeld(name, () => true));
  }

  /** `isDue` is asked once the lease is held, since another replica may just have synced it. */
  syncIfFree(name: string, isDue: (subscription: Subscription) => boolean): Promise<SyncResult | undefined> {
    return this.leases.holdIfFree(leaseNameOf(name), () => this.syncHeld(name, isDue));
  }

  /** Ends every sync in progress without an outcome, which leaves each due for whoever comes next. */
  stop(): void {
    this.stopping.abort();
    this.imports.stop();
  }

  private async syncHeld(
    name: string,
    isDue: (subscription: Subscription) => boolean,
  ): Promise<SyncResult | undefined> {
    const subscription = await this.subscriptions.find(name);
    if (!subscription || !isDue(subscription)) return undefined;
    const secrets = new Secrets(urlOf(subscription) ?? '', subscription.credentials);
    const clean = (text: string): string =>
      secrets
        .scrub(text)
        .replace(/\p{Cc}/gu, ' ')
        .slice(0, LONGEST_MESSAGE);
    let run: SyncRun | undefined;
    let thrown: Error | undefined;
    const connections = new Connections(this.settings.syncAllowHosts, this.limits);
    try {
      await withSourceFolder(name, async (folder) => {
        run = await this.prepare(subscription, folder, secrets, connections);
        await FETCHERS[run.context.kind.protocol](run);
      });
      await new KnowledgeWriter(this.database).noteImports([name], this.clock.now());
    } catch (error) {
      if (this.stopping.signal.aborted) return undefined;
      thrown = error as Error;
    } finally {
      await connections.close();
    }

    const at = this.clock.realNow();
    const retryAfterMs = thrown instanceof SyncFailure ? thrown.reply.retryAfterMs : undefined;
    const retryAt = new Date(at.getTime() + retryDelayMs(subscription, subscription.failures + 1, retryAfterMs));
    const failure = thrown && { cause: clean(thrown.message), retryAt };
    const warnings = (run?.warnings ?? []).slice(0, MOST_WARNINGS).map(clean);
    await this.subscriptions.noteOutcome(subscription, { at, warnings, failure });
    const result = { source: name, ...totalsOf(run?.reports ?? []), warnings, error: failure?.cause ?? null };
    if (failure) this.logger.warn(result, 'Sync failed');
    else this.logger.info(result, 'Synced');
    return result;
  }

  private async prepare(
    subscription: Subscription,
    folder: string,
    secrets: Secrets,
    connections: Connections,
  ): Promise<SyncRun> {
    const { limits, clock } = this;
    const { signal } = this.stopping;
    const { name, id, credentials } = subscription;
    const kind = kindOf(subscription);
    const url = urlWithKey(subscription);
    const source = (await loadKnowledge(this.database, [])).sources.get(name) ?? initialSource(subscription);
    const mode = kind.choosesMode ? (subscription.mode ?? (kind.mode as 'snapshot' | 'window')) : undefined;
    // Under a higher TLP limit, records that were skipped have to be read again.
    const basis = createHash('sha256')
      .update(JSON.stringify([subscription.kind, urlOf(subscription), mode, source.maxTlp]))
      .digest('hex');
    const kept = (await this.subscriptions.checkpoint(subscription)) as KeptCheckpoint | null | undefined;
    const { formats, members } = kind;
    return new SyncRun({
      subscription,
      kind,
      url,
      folder,
      limits,
      clock,
      signal,
      downloader: new Downloader({ home: new URL(url), credentials, secrets, connections, limits, clock, signal }),
      checkpoint: kept?.basis === basis ? kept.position : undefined,
      formerCheckpoint: kept?.position,
      keepCheckpoint: (position) => this.subscriptions.keepCheckpoint(subscription, { basis, position }),
      importFiles: (paths, replaces) =>
        this.imports.run(
          { paths, source, subscriptionId: id, formats, members, mode, replaces, isDownload: true },
          folder,
        ),
    });
  }
}

function urlWithKey(subscription: Subscription): string {
  const url = urlOf(subscription);
  const key = subscription.credentials?.key;
  if (subscription.locked)
    throw new SyncFailure(
      'its secrets were stored under another TIS_CREDENTIALS_KEY: set that, or give its URL and credentials again',
    );
  if (url === undefined) throw new SyncFailure('it has no URL');
  if (url.includes('{key}') && !key) throw new SyncFailure("it needs a key: set the source's credentials");
  return url.replaceAll('{key}', encodeURIComponent(key ?? ''));
}

function totalsOf(reports: readonly ImportReport[]): Pick<SyncResult, 'added' | 'changed' | 'withdrawn' | 'skipped'> {
  const totals = { added: 0, changed: 0, withdrawn: 0, skipped: 0 };
  for (const outcome of reports.flatMap(({ sources }) => sources)) {
    for (const count of ['added', 'changed', 'withdrawn', 'skipped'] as const) totals[count] += outcome[count];
  }
  return totals;
}
