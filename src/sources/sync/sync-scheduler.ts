import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Clock, Logger, Settings } from '../../platform/index.js';
import { nextSyncAt, type Subscription } from './subscription.js';
import { SubscriptionRepository } from './subscription.repository.js';
import { Synchronizer } from './synchronizer.js';

const POLL_MS = 1000;
const STARTED_TOGETHER = 3;
/** A sync that has lasted this long gives up its place, so that a slow or looping source holds up no other. */
const PLACE_KEPT_MS = 3000;

/** Starts the syncs that are due or were asked for. With TIS_SYNC=off, only those that were asked for. */
@Injectable()
export class SyncScheduler implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly running = new Map<string, { startedAt: number; ended: Promise<unknown> }>();
  private looking: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private stopped = false;

  constructor(
    private readonly subscriptions: SubscriptionRepository,
    private readonly synchronizer: Synchronizer,
    private readonly settings: Settings,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.lookAfter(POLL_MS);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    this.synchronizer.stop();
    await this.looking;
    await Promise.all([...this.running.values()].map(({ ended }) => ended));
  }

  wake(): void {
    this.lookAfter(0);
  }

  private lookAfter(ms: number): void {
    clearTimeout(this.timer);
    if (this.stopped) return;
    this.timer = setTimeout(() => {
      this.looking = this.looking
        .then(() => this.startDue())
        // The service state reports an outage of the database.
        .catch((error: unknown) => this.logger.debug({ err: error }, 'Cannot look for sources to sync'))
        .finally(() => this.lookAfter(POLL_MS));
    }, ms).unref();
  }

  private async startDue(): Promise<void> {
    for (const subscription of await this.subscriptions.all()) {
      const { name, running, requests } = subscription;
      if (this.stopped || running || this.running.has(name) || !this.isDue(subscription)) continue;
      if (requests === 0 && this.placesTaken >= STARTED_TOGETHER) continue;
      const ended = this.synchronizer
        .syncIfFree(name, (current) => this.isDue(current))
        .then((result) => result && this.wake())
        .catch((error: unknown) => this.logger.warn({ err: error, source: name }, 'Cannot record a sync'))
        .finally(() => this.running.delete(name));
      this.running.set(name, { startedAt: performance.now(), ended });
    }
  }

  private get placesTaken(): number {
    return [...this.running.values()].filter(({ startedAt }) => performance.now() - startedAt < PLACE_KEPT_MS).length;
  }

  private isDue(subscription: Subscription): boolean {
    const dueAt = this.settings.sync === 'on' ? nextSyncAt(subscription) : undefined;
    return subscription.requests > 0 || (dueAt !== undefined && dueAt <= this.clock.realNow());
  }
}
