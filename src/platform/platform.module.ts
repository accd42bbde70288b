import { type DynamicModule, Module } from '@nestjs/common';
import { Clock } from './clock.js';
import { PageCursors } from './cursors/page-cursors.js';
import { Signer } from './cursors/signer.js';
import { SigningKeyRepository } from './cursors/signing-key.repository.js';
import { Database } from './database/database.js';
import { Leases } from './database/leases.js';
import { ServiceState } from './database/service-state.js';
import { Foreground } from './foreground.js';
import { Logger } from './logger.js';
import { Metrics } from './metrics.js';
import { Readiness } from './readiness.js';
import { Settings } from './settings.js';

/** What a process makes before Nest starts, and closes after Nest stops. */
export interface Platform {
  settings: Settings;
  clock: Clock;
  logger: Logger;
  database: Database;
}

@Module({})
export class PlatformModule {
  static forRoot({ settings, clock, logger, database }: Platform): DynamicModule {
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Clock, useValue: clock },
      { provide: Logger, useValue: logger },
      { provide: Database, useValue: database },
      Leases,
      ServiceState,
      SigningKeyRepository,
      Signer,
      PageCursors,
      Readiness,
      Metrics,
      Foreground,
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }
}
