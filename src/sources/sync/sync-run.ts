import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '../../platform/index.js';
import type { ImportReport } from '../import/import-report.js';
import type { Download, Downloader, DownloadOptions } from './download/downloader.js';
import type { Kind } from './kinds/kinds.js';
import type { ImportResult } from './process/import-job.js';
import type { Subscription } from './subscription.js';
import { SyncFailure } from './sync-failure.js';
import type { SyncLimits } from './sync-limits.js';

const NO_FILES = 'holds no file to read';

export interface RunContext {
  readonly subscription: Subscription;
  readonly kind: Kind;
  /** With its key filled in. */
  readonly url: string;
  readonly folder: string;
  readonly limits: SyncLimits;
  readonly clock: Clock;
  readonly signal: AbortSignal;
  readonly downloader: Pick<Downloader, 'save'>;
  /** What the last sync kept, unless the source's settings have changed since. */
  readonly checkpoint: unknown;
  /** The same, whatever has changed. */
  readonly formerCheckpoint: unknown;
  keepCheckpoint(checkpoint: object): Promise<void>;
  importFiles(paths: readonly string[], replaces?: readonly string[]): Promise<ImportResult>;
}

export interface Stored {
  /** The cause, by the file's name. */
  readonly unreadable: ReadonlyMap<string, string>;
  readonly parts: readonly string[];
}

/** The way to download one kind of source. It keeps a checkpoint only for what has been stored. */
export type Fetcher = (run: SyncRun) => Promise<void>;

/** One sync of one source: files are downloaded into a batch, and a batch is stored as one import. */
export class SyncRun {
  readonly reports: ImportReport[] = [];
  readonly warnings: string[] = [];
  private readonly batch = new Map<string, Download>();
  private requested = false;

  constructor(readonly context: RunContext) {}

  /** Downloads a file that only the fetcher reads. */
  async download(url: URL, name: string, options?: DownloadOptions): Promise<Download> {
    const { kind, downloader, folder } = this.context;
    if (this.requested && kind.pauseMs) await this.pause(kind.pauseMs);
    this.requested = true;
    return downloader.save(url, join(folder, name), options);
  }

  /** Downloads a file into the batch. */
  async collect(url: URL, name: string, options?: DownloadOptions): Promise<Download> {
    const download = await this.download(url, name, options);
    if (!download.unchanged) this.batch.set(name, download);
    return download;
  }

  async discard(name: string): Promise<void> {
    this.batch.delete(name);
    await rm(join(this.context.folder, name), { force: true });
  }

  get batchIsFull(): boolean {
    const { batchFiles, batchBytes } = this.context.limits;
    return (
      this.batch.size >= batchFiles || [...this.batch.values()].reduce((sum, { bytes }) => sum + bytes, 0) >= batchBytes
    );
  }

  /** Imports the batch. A few bad members of an archive are warnings, or one bad file would block it for good. */
  async store(replaces?: readonly string[]): Promise<Stored> {
    const names = [...this.batch.keys()];
    const unreadable = new Map<string, string>();
    if (names.length === 0) return { unreadable, parts: replaces ?? [] };
    const { report, parts } = await this.context.importFiles(
      [...this.batch.values()].map(({ path }) => path),
      replaces,
    );
    this.reports.push(report);
    const isMostlyUnread = report.files_read <= report.skipped_files.length;
    for (const { path, cause } of report.skipped_files) {
      const name = names.find((other) => path === other || (isMostlyUnread && path.startsWith(`${other}/`)));
      if (name === undefined) this.warnings.push(`${path}: ${cause}`);
      else unreadable.set(name, `${path}: ${cause}`);
    }
    for (const name of names) {
      if (report.files_read === 0 && !unreadable.has(name)) unreadable.set(name, `${name}: ${NO_FILES}`);
      await this.discard(name);
    }
    for (const warning of report.warnings) this.warnings.push(warning);
    return { unreadable, parts };
  }

  /** For pages, of which none may be passed over. */
  async storeAll({ mayBeEmpty = false } = {}): Promise<void> {
    const { unreadable } = await this.store();
    failIfAny([...unreadable.values()].filter((cause) => !mayBeEmpty || !cause.endsWith(NO_FILES)));
  }

  pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.context.signal });
  }
}

export function failIfAny(causes: readonly (string | SyncFailure)[]): void {
  const [first] = causes;
  if (first === undefined) return;
  const more = causes.length > 1 ? ` (and ${causes.length - 1} more)` : '';
  const waits = causes.map((cause) => (typeof cause === 'string' ? 0 : (cause.reply.retryAfterMs ?? 0)));
  throw new SyncFailure((typeof first === 'string' ? first : first.message) + more, {
    retryAfterMs: waits.reduce((longest, wait) => Math.max(longest, wait)),
  });
}
