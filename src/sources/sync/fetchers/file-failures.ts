import { SyncFailure } from '../sync-failure.js';

const MOST_IN_A_ROW = 3;

/** Where each file stands alone, one that fails doesn't keep the others out, but a host that is down isn't pressed. */
export class FileFailures {
  readonly causes: (string | SyncFailure)[] = [];
  private inARow = 0;

  get shouldStop(): boolean {
    return this.inARow >= MOST_IN_A_ROW;
  }

  /** Undefined if the download failed. */
  async attempt<Result>(name: string, download: () => Promise<Result>): Promise<Result | undefined> {
    try {
      const result = await download();
      this.inARow = 0;
      return result;
    } catch (error) {
      if (!(error instanceof SyncFailure)) throw error;
      const { status, retryAfterMs } = error.reply;
      this.causes.push(new SyncFailure(`${name}: ${error.message}`, error.reply));
      if (status === 429 || retryAfterMs !== undefined) this.inARow = MOST_IN_A_ROW;
      else if (status !== 404) this.inARow++;
      return undefined;
    }
  }
}
