import { Global, Module } from '@nestjs/common';
import { Biller } from '../platform/index.js';
import { BillingPruner } from './billing-pruner.js';
import { CreditBiller } from './credit-biller.js';
import { Credits } from './credits.js';
import { DebitRepository } from './debit.repository.js';
import { DoubtfulDebits } from './doubtful-debits.js';
import { GroupCommitter } from './group-committer.js';
import { LedgerRepository } from './ledger.repository.js';
import { RunRepository } from './run.repository.js';
import { Runs } from './runs.js';
import { UsageController } from './usage.controller.js';

@Global()
@Module({
  controllers: [UsageController],
  providers: [
    { provide: Biller, useClass: CreditBiller },
    BillingPruner,
    Credits,
    DebitRepository,
    DoubtfulDebits,
    GroupCommitter,
    LedgerRepository,
    RunRepository,
    Runs,
  ],
  exports: [Biller, Credits],
})
export class BillingModule {}
