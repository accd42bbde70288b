import { type ChildProcess, fork } from 'node:child_process';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Clock, Settings } from '../../../platform/index.js';
import { SyncFailure } from '../sync-failure.js';
import type { ImportAnswer, ImportJob, ImportOrder, ImportResult } from './import-job.js';

/** By way of the package's root, because only built code can be run. */
const CHILD = new URL('../../../../dist/sources/sync/process/import.child.js', import.meta.url);
/** Starting takes longer than a small import, so a process that has stayed small waits a while for the next. */
const IDLE_MS = 10_000;
const RETIRED_AT_BYTES = 300 * 2 ** 20;

/** Runs imports in a child process, so that parsing never stalls a request and its memory is given back. */
@Injectable()
export class ImportProcess implements OnModuleDestroy {
  private child: ChildProcess | undefined;
  private idle: NodeJS.Timeout | undefined;
  private stopped = false;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  /** One at a time. The report names files without `folder`. */
  async run(job: ImportJob, folder: string): Promise<ImportResult> {
    const turn = this.last.then(() => this.runInChild(job));
    this.last = turn.catch(() => undefined);
    return JSON.parse(JSON.stringify(await turn), (_key, value: unknown) =>
      typeof value === 'string' ? value.replaceAll(`${folder}/`, '') : value,
    ) as ImportResult;
  }

  async onModuleDestroy(): Promise<void> {
    this.stop();
    await this.last;
    this.retire();
  }

  /** An import that is cut short leaves nothing that can be read, and the next writer undoes it. */
  stop(): void {
    this.stopped = true;
    this.retire();
  }

  private async runInChild(job: ImportJob): Promise<ImportResult> {
    if (this.stopped) throw new SyncFailure('the server is stopping');
    clearTimeout(this.idle);
    const { databaseUrl, dataDir, poolSize } = this.settings;
    const order: ImportOrder = { job, now: this.clock.now(), database: { databaseUrl, dataDir, poolSize } };
    if (!this.child?.connected) this.child = fork(CHILD, { execArgv: [], serialization: 'advanced' });
    const answer = await ask(this.child, order);
    if ('result' in answer && answer.memoryBytes < RETIRED_AT_BYTES)
      this.idle = setTimeout(() => this.retire(), IDLE_MS);
    else this.retire();
    if ('error' in answer) throw new SyncFailure(`the import failed: ${answer.error}`);
    return answer.result;
  }

  private retire(): void {
    clearTimeout(this.idle);
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}

function ask(child: ChildProcess, order: ImportOrder): Promise<ImportAnswer> {
  return new Promise((resolve) => {
    child.removeAllListeners('message').removeAllListeners('exit').removeAllListeners('error');
    child.on('message', resolve).on('error', ({ message }) => resolve({ error: message }));
    child.on('exit', (code, signal) => resolve({ error: `its process ended with ${signal ?? `code ${code}`}` }));
    child.send(order);
  });
}
