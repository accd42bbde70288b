import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Knowledge, ListingRepository, reputationListsOf } from '../../knowledge/index.js';
import { ApiError, Foreground, type Lease, Settings } from '../../platform/index.js';
import type { Upsert } from '../feed.dto.js';
import type { Publication } from '../publication.js';
import { DraftRepository } from '../store/draft.repository.js';
import { FeedRecordRepository, type Position } from '../store/feed-record.repository.js';
import { changesBetween, upsertMaker } from './changes.js';

/** Small enough that requests never wait long for the thread or for the embedded database. */
const BATCH_SIZE = 500;

type Draft = Omit<Publication, 'published_at'>;

/** Writes how the indicators that are eligible at a cutoff differ from the last publication. */
@Injectable()
export class Drafter implements OnModuleDestroy {
  private stopping = false;

  constructor(
    private readonly listings: ListingRepository,
    private readonly records: FeedRecordRepository,
    private readonly drafts: DraftRepository,
    private readonly settings: Settings,
    private readonly foreground: Foreground,
  ) {}

  onModuleDestroy(): void {
    this.stopping = true;
  }

  async draft(last: Publication | undefined, knowledge: Knowledge, cutoff: Date, lease: Lease): Promise<Draft> {
    const lastNumber = last?.number ?? 0;
    await this.drafts.undoAbove(lastNumber, lease);
    const counts = { added: 0, changed: 0, removed: 0 };
    for await (const changes of changesBetween(this.held(lastNumber), this.eligible(knowledge, cutoff))) {
      await this.drafts.write(lastNumber + 1, changes, lease);
      for (const { upsert, held } of changes) counts[!upsert ? 'removed' : held ? 'changed' : 'added']++;
    }
    return {
      number: lastNumber + 1,
      cutoff: cutoff.toISOString(),
      knowledge_version: knowledge.version,
      indicators: (last?.indicators ?? 0) + counts.added - counts.removed,
      ...counts,
    };
  }

  private async *held(publication: number): AsyncGenerator<Upsert[]> {
    let from: Position | undefined;
    do {
      const { json, next } = await this.records.snapshot(publication, { bounds: null, from, limit: BATCH_SIZE });
      await this.betweenBatches();
      yield JSON.parse(json) as Upsert[];
      from = next;
    } while (from);
  }

  private async *eligible(knowledge: Knowledge, cutoff: Date): AsyncGenerator<Upsert[]> {
    const evaluation = { now: cutoff.getTime(), lifetimes: this.settings.feedLifetimeDays };
    const upsertOf = upsertMaker(reputationListsOf(knowledge), evaluation);
    for await (const values of this.listings.inFeed(knowledge, BATCH_SIZE)) {
      await this.betweenBatches();
      yield values.map(upsertOf).filter((upsert) => upsert !== undefined);
    }
  }

  private async betweenBatches(): Promise<void> {
    await this.foreground.giveWay();
    if (this.stopping) throw new ApiError('service_unavailable', 'The service stopped before it had published.');
  }
}
