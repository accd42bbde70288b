import { Injectable } from '@nestjs/common';
import { DAY_MS } from '../../domain/index.js';
import { ApiError, Clock } from '../../platform/index.js';
import type { FeedPage, FeedQuery } from '../feed.dto.js';
import { ageOf, type Publication, RETENTION_MS } from '../publication.js';
import { type Bounds, FeedRecordRepository } from '../store/feed-record.repository.js';
import { PublicationRepository } from '../store/publication.repository.js';
import { boundsOf, requireSameBounds } from './bounds.js';
import { type Checkpoint, FeedCursors, snapshotRequired } from './feed-cursors.js';

const STALE_AFTER_MS = 2 * DAY_MS;
const UPSERTS_A_CREDIT = 100;

/** A page whose records are already JSON, as they were published. */
type EncodedPage = Omit<FeedPage, 'records'> & { records: string };

interface Progress {
  readonly checkpoint: Checkpoint;
  /** The publication that the page leads to. */
  readonly target: Publication;
  readonly latest: Publication;
}

@Injectable()
export class FeedService {
  constructor(
    private readonly publications: PublicationRepository,
    private readonly records: FeedRecordRepository,
    private readonly cursors: FeedCursors,
    private readonly clock: Clock,
  ) {}

  async page(accountId: string, query: FeedQuery): Promise<EncodedPage> {
    const { cursor, limit } = query;
    const sent = boundsOf(query);
    const { checkpoint, target, latest } = await (cursor
      ? this.resume(await this.cursors.read(accountId, cursor), sent)
      : this.begin(sent));
    if (ageOf(latest, this.clock.now()) >= STALE_AFTER_MS) {
      throw unavailable(`The feed is stale: it was last published as of ${latest.cutoff}.`);
    }

    const { mode, bounds, base, from } = checkpoint;
    const { json, upserts, next } = await (mode === 'snapshot'
      ? this.records.snapshot(base, { bounds, from, limit })
      : this.records.changes(base, target.number, { bounds, from, limit }));
    const reached = next
      ? { ...checkpoint, target: target.number, from: next }
      : startAt('incremental', target, bounds);
    return {
      records: json,
      next_cursor: this.cursors.write(accountId, { ...reached, pages: checkpoint.pages + 1 }),
      // A snapshot's last page must say so, for the consumer then swaps its dataset. A catch-up just runs on.
      has_more: next !== undefined || (mode === 'incremental' && target !== latest),
      mode,
      as_of: target.cutoff,
      credits_charged: Math.ceil(upserts / UPSERTS_A_CREDIT),
    };
  }

  private async begin(bounds: Bounds | null): Promise<Progress> {
    const latest = await this.publications.latest();
    if (!latest) throw unavailable('The feed has not been published yet.');
    return { checkpoint: startAt('snapshot', latest, bounds), target: latest, latest };
  }

  private async resume(checkpoint: Checkpoint, sent: Bounds | null): Promise<Progress> {
    requireSameBounds(checkpoint.bounds, sent);
    const since = await this.publications.since(checkpoint.base);
    const [base, latest] = [since[0], since.at(-1)];
    const target = checkpoint.target ? since[checkpoint.target - checkpoint.base] : latest;
    if (!base || !target || !latest || stampOf(base) !== checkpoint.stamp) {
      throw snapshotRequired("The cursor's publication no longer exists.");
    }
    // The publisher prunes by its own clock, which may be ahead of this replica's.
    if (Math.max(ageOf(base, this.clock.now()), ageOf(base, new Date(latest.cutoff))) > RETENTION_MS) {
      throw snapshotRequired(`The cursor's publication, as of ${base.cutoff}, is more than 7 days old.`);
    }
    return { checkpoint, target, latest };
  }
}

function startAt(mode: Checkpoint['mode'], publication: Publication, bounds: Bounds | null): Checkpoint {
  return { mode, bounds, base: publication.number, stamp: stampOf(publication), pages: 0 };
}

function stampOf({ published_at }: Publication): number {
  return Date.parse(published_at);
}

function unavailable(cause: string): ApiError {
  return new ApiError('feed_unavailable', `${cause} Keep your dataset and cursor, and try again later.`);
}
