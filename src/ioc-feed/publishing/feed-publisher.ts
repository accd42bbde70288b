import { Injectable, Optional } from '@nestjs/common';
import { type Actor, AuditLog } from '../../auth/index.js';
import { dayOf } from '../../domain/index.js';
import { ALLOWLIST, type Knowledge, KnowledgeService, loadKnowledge, WARNING_LISTS } from '../../knowledge/index.js';
import { ApiError, Clock, Database, type Lease, Leases } from '../../platform/index.js';
import { ageOf, type Publication, RETENTION_MS } from '../publication.js';
import { DraftRepository } from '../store/draft.repository.js';
import { PublicationRepository } from '../store/publication.repository.js';
import { Drafter } from './drafter.js';

const PUBLISHING_LEASE = 'publish-feed';

/** A page that was admitted just before its cursor expired must still find its rows. */
const PRUNING_GRACE_MS = 3_600_000;

/** Makes publications, one process at a time. */
@Injectable()
export class FeedPublisher {
  constructor(
    private readonly publications: PublicationRepository,
    private readonly drafter: Drafter,
    private readonly drafts: DraftRepository,
    private readonly database: Database,
    private readonly leases: Leases,
    private readonly audit: AuditLog,
    private readonly clock: Clock,
    /** A server has the warning lists in memory already. A command loads them, and nothing else. */
    @Optional() private readonly served?: KnowledgeService,
  ) {}

  /** Publishes now. If another publisher has meanwhile published the same knowledge, that publication serves for both. */
  publish(actor: Actor, askedAt = this.clock.realNow()): Promise<Publication> {
    return this.leases.hold(PUBLISHING_LEASE, async (lease) => {
      const last = await this.publications.latest();
      const knowledge = await this.currentKnowledge();
      if (!last && !hasFeedSource(knowledge)) {
        throw new ApiError(
          'conflict',
          'There is nothing to publish: no source has in_feed set. Set it on a source, or import with --in-feed.',
        );
      }
      const isShared =
        last?.knowledge_version === knowledge.version &&
        new Date(last.published_at) > askedAt &&
        dayOf(last.cutoff) === this.clock.today();
      return isShared ? last : this.publishAfter(last, knowledge, actor, lease);
    });
  }

  /** Makes the day's publication unless it exists, there is nothing to publish yet, or another process is `busy` at it. */
  async publishIfDue(): Promise<Publication | 'not due' | 'busy'> {
    if (!this.isDue(await this.publications.latest(), await this.currentKnowledge())) return 'not due';
    const outcome = await this.leases.holdIfFree(PUBLISHING_LEASE, async (lease) => {
      const last = await this.publications.latest();
      const knowledge = await this.currentKnowledge();
      return this.isDue(last, knowledge) ? this.publishAfter(last, knowledge, 'system', lease) : 'not due';
    });
    return outcome ?? 'busy';
  }

  private isDue(last: Publication | undefined, knowledge: Knowledge): boolean {
    return last ? dayOf(last.cutoff) < this.clock.today() : hasFeedSource(knowledge);
  }

  private async publishAfter(
    last: Publication | undefined,
    knowledge: Knowledge,
    actor: Actor,
    lease: Lease,
  ): Promise<Publication> {
    const cutoff = this.clock.now();
    if (last && ageOf(last, cutoff) < 0) {
      throw new ApiError(
        'conflict',
        `The clock says ${cutoff.toISOString()}, which is before the last publication's cutoff, ${last.cutoff}.`,
      );
    }
    const draft = await this.drafter.draft(last, knowledge, cutoff, lease);
    // Throws if imports pruned this version meanwhile: its missing listings would have passed for withdrawals.
    await loadKnowledge(this.database, [], { version: knowledge.version });

    const publication = { ...draft, published_at: this.clock.realNow().toISOString() };
    const change = { action: 'feed.publish', target: String(draft.number), details: draft };
    await this.audit.commit(actor, change, async (transaction) => {
      await lease.renew(transaction);
      await this.publications.add(publication, transaction);
    });
    const oldest = await this.publications.firstCutOffSince(new Date(+cutoff - RETENTION_MS - PRUNING_GRACE_MS));
    if (oldest) await this.drafts.pruneBefore(oldest.number, lease);
    return publication;
  }

  private async currentKnowledge(): Promise<Knowledge> {
    await this.served?.refresh();
    return this.served?.current ?? loadKnowledge(this.database, [WARNING_LISTS, ALLOWLIST]);
  }
}

function hasFeedSource({ sources }: Knowledge): boolean {
  return [...sources.values()].some(({ inFeed }) => inFeed);
}
