import { fork } from 'node:child_process';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Clock, Settings } from '../../../platform/index.js';
import { SyncFailure } from '../sync-failure.js';
import type { ImportAnswer, ImportJob, ImportOrder, ImportResult } from './import-job.js';

/** By way of the package's root, because only built code can be run. */
const CHILD = new URL('../../../../dist/sources/sync/process/import.child.js', import.meta.url);

/** Runs each import in a process of its own, so that parsing never stalls a request and its memory is given back. */
@Injectable()
export class ImportProcess implements OnModuleDestroy {
  private readonly stopping = new AbortController();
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
  }

  /** An import that is cut short leaves nothing that can be read, and the next writer undoes it. */
  stop(): void {
    this.stopping.abort();
  }

  private runInChild(job: ImportJob): Promise<ImportResult> {
    const { signal } = this.stopping;
    signal.throwIfAborted();
    const { databaseUrl, dataDir, poolSize } = this.settings;
    const order: ImportOrder = { job, now: this.clock.now(), database: { databaseUrl, dataDir, poolSize } };
    return new Promise((resolve, reject) => {
      const child = fork(CHILD, { execArgv: [], serialization: 'advanced', signal, killSignal: 'SIGKILL' });
      let answer: ImportAnswer | undefined;
      child.on('error', reject).once('message', (message: ImportAnswer) => {
        answer = message;
        child.disconnect();
      });
      child.once('exit', (code, killedBy) => {
        if (answer && 'result' in answer) return resolve(answer.result);
        const cause =
          answer?.error ?? `its process ended with ${killedBy ?? `code ${code}`}, perhaps for lack of memory`;
        reject(new SyncFailure(`the import failed: ${cause}`));
      });
      child.send(order);
    });
  }
}
