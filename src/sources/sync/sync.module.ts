import { Module, type OnModuleInit } from '@nestjs/common';
import { ImportProcess } from './process/import-process.js';
import { SourceGauges } from './source-gauges.js';
import { SubscriptionRepository } from './subscription.repository.js';
import { SyncLimits } from './sync-limits.js';
import { SyncScheduler } from './sync-scheduler.js';
import { Synchronizer } from './synchronizer.js';

/** Syncs when told to. It starts nothing by itself, so a command can use it. */
@Module({
  providers: [SubscriptionRepository, ImportProcess, SyncLimits, Synchronizer],
  exports: [SubscriptionRepository, ImportProcess, Synchronizer],
})
export class SyncModule implements OnModuleInit {
  constructor(private readonly subscriptions: SubscriptionRepository) {}

  onModuleInit(): Promise<void> {
    return this.subscriptions.addDefaults();
  }
}

@Module({ imports: [SyncModule], providers: [SyncScheduler, SourceGauges], exports: [SyncModule, SyncScheduler] })
export class ScheduledSyncModule {}
