import { Module, type OnModuleInit } from '@nestjs/common';
import { Settings } from '../../platform/index.js';
import { ImportProcess } from './process/import-process.js';
import { Sealer } from './sealer.js';
import { SourceGauges } from './source-gauges.js';
import { SubscriptionRepository } from './subscription.repository.js';
import { SyncLimits } from './sync-limits.js';
import { SyncScheduler } from './sync-scheduler.js';
import { Synchronizer } from './synchronizer.js';

/** Syncs when told to. It starts nothing by itself, so a command can use it. */
@Module({
  providers: [
    SubscriptionRepository,
    ImportProcess,
    SyncLimits,
    Synchronizer,
    { provide: Sealer, inject: [Settings], useFactory: ({ credentialsKey }: Settings) => new Sealer(credentialsKey) },
  ],
  exports: [SubscriptionRepository, ImportProcess, Synchronizer],
})
export class SyncModule implements OnModuleInit {
  constructor(
    private readonly subscriptions: SubscriptionRepository,
    private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.subscriptions.addDefaults();
    if (this.settings.credentialsKey) await this.subscriptions.sealAll();
  }
}

@Module({ imports: [SyncModule], providers: [SyncScheduler, SourceGauges], exports: [SyncModule, SyncScheduler] })
export class ScheduledSyncModule {}
