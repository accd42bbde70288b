import { Injectable } from '@nestjs/common';
import { DAY_MS } from '../../domain/index.js';
import { ApiError, Clock } from '../../platform/index.js';
import type { FeedPage, FeedQuery, FeedRecord } from '../feed.dto.js';
import { ageOf, type Publication, RETENTION_MS } from '../publication.js';
import { type Bounds, type Entry, FeedRecordRepository } from '../store/feed-record.repository.js';
import { PublicationRepository } from '../store/publication.repository.js';
import { boundsOf, requireSameBounds } from './bounds.js';
import { type Checkpoint, FeedCursors, snapshotRequired } from './feed-cursors.js';

const STALE_AFTER_MS = 2 * DAY_MS;
const UPSERTS_A_CREDIT = 100;

/** A page whose records are each already JSON, as they were published. */
export type EncodedPage = Omit<FeedPage, 'records'> & { records: string[] };

interface Progress {
  readonly checkpoint: Checkpoint;
  /** The checkpoint's base and every later publication, by number. */
  readonly publications: ReadonlyMap<number, Publication>;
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
    const { checkpoint, publications, latest } = await (cursor
      ? this.resume(await this.cursors.read(accountId, cursor), sent)
      : this.begin(sent));
    if (ageOf(latest, this.clock.now()) >= STALE_AFTER_MS) {
      throw unavailable(`The feed is stale: it was last published as of ${latest.cutoff}.`);
    }

    const { mode, bounds, base, after } = checkpoint;
    const target = publications.get(mode === 'snapshot' ? base : (checkpoint.target ?? latest.number)) as Publication;
    const reading = { bounds, after, count: limit + 1 };
    const found = await (mode === 'snapshot'
      ? this.records.snapshot(base, reading)
      : this.records.changes(base, target.number, reading));
    const entries = found.slice(0, limit);
    const last = found.length > limit ? entries.at(-1) : undefined;
    const next = last ? partWay(checkpoint, target, last) : startAt('incremental', target, bounds);
    return {
      records: entries.map((entry) => entry.json ?? removalJson(entry, publications)),
      next_cursor: this.cursors.write(accountId, { ...next, pages: checkpoint.pages + 1 }),
      // A snapshot's last page must say so, for the consumer then swaps its dataset. A catch-up just runs on.
      has_more: last !== undefined || (mode === 'incremental' && target !== latest),
      mode,
      as_of: target.cutoff,
      credits_charged: Math.ceil(entries.filter(({ json }) => json !== null).length / UPSERTS_A_CREDIT),
    };
  }

  private async begin(bounds: Bounds | null): Promise<Progress> {
    const latest = await this.publications.latest();
    if (!latest) throw unavailable('The feed has not been published yet.');
    return { checkpoint: startAt('snapshot', latest, bounds), publications: byNumber([latest]), latest };
  }

  private async resume(checkpoint: Checkpoint, sent: Bounds | null): Promise<Progress> {
    requireSameBounds(checkpoint.bounds, sent);
    const since = await this.publications.since(checkpoint.base);
    const [base, latest] = [since[0], since.at(-1)];
    if (!base || !latest || stampOf(base) !== checkpoint.stamp || (checkpoint.target ?? 0) > latest.number) {
      throw snapshotRequired("The cursor's publication no longer exists.");
    }
    // The publisher prunes by its own clock, which may be ahead of this replica's.
    if (Math.max(ageOf(base, this.clock.now()), ageOf(base, new Date(latest.cutoff))) > RETENTION_MS) {
      throw snapshotRequired(`The cursor's publication, as of ${base.cutoff}, is more than 7 days old.`);
    }
    return { checkpoint, publications: byNumber(since), latest };
  }
}

function startAt(mode: Checkpoint['mode'], publication: Publication, bounds: Bounds | null): Checkpoint {
  return { mode, bounds, base: publication.number, stamp: stampOf(publication), pages: 0 };
}

function partWay(checkpoint: Checkpoint, target: Publication, { id, publication, confidence }: Entry): Checkpoint {
  return { ...checkpoint, target: target.number, after: { id, publication, confidence } };
}

function stampOf({ published_at }: Publication): number {
  return Date.parse(published_at);
}

function byNumber(publications: Publication[]): Progress['publications'] {
  return new Map(publications.map((publication) => [publication.number, publication]));
}

function removalJson({ id, publication }: Entry, publications: Progress['publications']): string {
  const { cutoff } = publications.get(publication) as Publication;
  return JSON.stringify({ id, operation: 'remove', changed_at: cutoff } satisfies FeedRecord);
}

function unavailable(cause: string): ApiError {
  return new ApiError('feed_unavailable', `${cause} Keep your dataset and cursor, and try again later.`);
}
