import { Module } from '@nestjs/common';
import { AuditLog, AuditRepository } from '../auth/index.js';
import { ListingRepository } from '../knowledge/index.js';
import { FeedCursors } from './pages/feed-cursors.js';
import { FeedController } from './pages/feed.controller.js';
import { FeedService } from './pages/feed.service.js';
import { Drafter } from './publishing/drafter.js';
import { FeedPublisher } from './publishing/feed-publisher.js';
import { FeedSchedule } from './publishing/feed-schedule.js';
import { PublicationsController } from './publishing/publications.controller.js';
import { DraftRepository } from './store/draft.repository.js';
import { FeedRecordRepository } from './store/feed-record.repository.js';
import { PublicationRepository } from './store/publication.repository.js';

const PUBLISHING = [FeedPublisher, Drafter, PublicationRepository, FeedRecordRepository, DraftRepository];

@Module({
  controllers: [FeedController, PublicationsController],
  providers: [...PUBLISHING, FeedSchedule, FeedService, FeedCursors],
})
export class IocFeedModule {}

/** The publisher alone, for a command: no routes, no schedule and no entity graph to compile. */
@Module({ providers: [...PUBLISHING, ListingRepository, AuditLog, AuditRepository] })
export class FeedPublisherModule {}
