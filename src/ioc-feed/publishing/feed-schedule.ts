import { setTimeout as sleep } from 'node:timers/promises';
import {
  type BeforeApplicationShutdown,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { Cron, CronExpression, Interval } from '@nestjs/schedule';
import { Clock, Logger, Metrics } from '../../platform/index.js';
import { ageOf } from '../publication.js';
import { PublicationRepository } from '../store/publication.repository.js';
import { FeedPublisher } from './feed-publisher.js';

/** Catches a publication that failed, a machine that slept through midnight, and the first source with `in_feed`. */
const RECHECK_MS = 10 * 60_000;
const WHILE_ANOTHER_PUBLISHES_MS = 500;
/** A small overdue feed is published before the first request. A large one doesn't hold up the rest of the service. */
const START_UP_PATIENCE_MS = 5_000;

/** Sees to it that each UTC day has a publication. Every replica tries, and the lease lets one through. */
@Injectable()
export class FeedSchedule implements OnApplicationBootstrap, OnModuleDestroy, BeforeApplicationShutdown {
  private running: Promise<void> | undefined;
  private stopping = false;

  constructor(
    private readonly publisher: FeedPublisher,
    private readonly logger: Logger,
    publications: PublicationRepository,
    metrics: Metrics,
    clock: Clock,
  ) {
    metrics.gauge('tis_feed_publication_age_seconds', "Time since the last publication's cutoff", [], async () => {
      const last = await publications.latest();
      return last ? [{ value: ageOf(last, clock.now()) / 1000 }] : [];
    });
  }

  async onApplicationBootstrap(): Promise<void> {
    await Promise.race([this.run(), sleep(START_UP_PATIENCE_MS, undefined, { ref: false })]);
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.running;
  }

  @Cron(CronExpression.EVERY_DAY_AT_MIDNIGHT, { name: 'publish-feed', timeZone: 'UTC', waitForCompletion: true })
  run(): Promise<void> {
    return (this.running ??= this.publishIfDue().finally(() => (this.running = undefined)));
  }

  @Interval(RECHECK_MS)
  recheck(): Promise<void> {
    return this.run();
  }

  private async publishIfDue(): Promise<void> {
    try {
      // A replica that finds another at work stays ready to take over, should that one die.
      while (!this.stopping) {
        const outcome = await this.publisher.publishIfDue();
        if (outcome === 'not due') return;
        if (outcome === 'busy') await sleep(WHILE_ANOTHER_PUBLISHES_MS);
        else this.logger.info(outcome, 'Feed published');
      }
    } catch (error) {
      if (!this.stopping) this.logger.error({ err: error }, 'Cannot publish the feed');
    }
  }
}
