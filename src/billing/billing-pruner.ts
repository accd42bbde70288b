import { Injectable } from '@nestjs/common';
import { Cron, CronExpression } from '@nestjs/schedule';
import { DAY_MS } from '../domain/index.js';
import { Clock, Leases, Logger } from '../platform/index.js';
import { DebitRepository } from './debit.repository.js';
import { RunRepository } from './run.repository.js';

const STEP_DAYS = 90;

/** Forgets old step details. The ledger's totals stay. */
@Injectable()
export class BillingPruner {
  constructor(
    private readonly runs: RunRepository,
    private readonly debits: DebitRepository,
    private readonly leases: Leases,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {}

  @Cron(CronExpression.EVERY_HOUR)
  async prune(): Promise<void> {
    const daysAgo = (days: number): Date => new Date(this.clock.realMs() - days * DAY_MS);
    try {
      await this.leases.holdIfFree('prune-billing', async () => {
        await this.runs.pruneBefore(daysAgo(STEP_DAYS));
        await this.debits.forgetGroupsBefore(daysAgo(1));
      });
    } catch (error) {
      this.logger.warn({ err: error }, 'Cannot prune old steps');
    }
  }
}
