import { Injectable } from '@nestjs/common';
import { ApiError, Signer } from '../../platform/index.js';
import type { FeedPage } from '../feed.dto.js';
import type { Bounds, Position } from '../store/feed-record.repository.js';

/** How far a consumer has come. */
export interface Checkpoint {
  readonly mode: FeedPage['mode'];
  readonly bounds: Bounds | null;
  /** The publication whose snapshot it is reading, or that it holds whole. */
  readonly base: number;
  /** When that was published, in epoch milliseconds. A database restored from a backup uses numbers again. */
  readonly stamp: number;
  /** The publication that an unfinished catch-up leads to. */
  readonly target?: number;
  /** The next record, while a snapshot or catch-up is unfinished. */
  readonly from?: Position;
  /** The pages so far, so that even an empty one gives a new cursor. */
  readonly pages: number;
}

export function snapshotRequired(cause: string): ApiError {
  return new ApiError(
    'snapshot_required',
    `${cause} Start again without a cursor, and replace your dataset once the snapshot is complete.`,
  );
}

/** A feed cursor belongs to an account, and works with any of its credentials on any replica. */
@Injectable()
export class FeedCursors {
  constructor(private readonly signer: Signer) {}

  write(accountId: string, checkpoint: Checkpoint): string {
    return this.signer.sign(['feed', accountId], checkpoint);
  }

  async read(accountId: string, cursor: string): Promise<Checkpoint> {
    const { payload, retired } = await this.signer.verify<Checkpoint>(['feed', accountId], cursor);
    if (retired) throw snapshotRequired('The key that signed the cursor has been retired.');
    return payload;
  }
}
