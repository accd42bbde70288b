import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Clock, isDatabaseOutage } from '../platform/index.js';
import { type Debit, type DebitGroup, DebitRepository, type Outcome } from './debit.repository.js';
import { DoubtfulDebits } from './doubtful-debits.js';

interface Waiting {
  debit: Debit;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** Commits debits one statement at a time; those that arrive meanwhile share the next. */
@Injectable()
export class GroupCommitter {
  private waiting: Waiting[] = [];
  private committing = false;

  constructor(
    private readonly repository: DebitRepository,
    private readonly doubts: DoubtfulDebits,
    private readonly clock: Clock,
  ) {}

  commit(debit: Debit): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ debit, resolve, reject });
      if (!this.committing) void this.commitWaiting();
    });
  }

  private async commitWaiting(): Promise<void> {
    this.committing = true;
    await nextTurn();
    while (this.waiting.length > 0) {
      const members = this.waiting;
      this.waiting = [];
      try {
        const outcomes = await this.send({
          id: randomUUID(),
          at: this.clock.realNow(),
          debits: members.map(({ debit }) => debit),
        });
        members.forEach((member, place) => member.resolve(outcomes[place] as Outcome));
      } catch (error) {
        // Those that came meanwhile would only wait as long again for the same failure.
        if (isDatabaseOutage(error)) members.push(...this.waiting.splice(0));
        for (const member of members) member.reject(error);
      }
    }
    this.committing = false;
  }

  private async send(group: DebitGroup): Promise<Outcome[]> {
    // However long an outage lasts, only one group is in doubt.
    const settling = this.doubts.settle();
    if (settling) await settling;
    try {
      return await this.repository.commit(group);
    } catch (error) {
      if (!isDatabaseOutage(error)) throw error;
    }
    try {
      return await this.repository.commit(group);
    } catch (error) {
      await this.doubts.add(group, error);
      throw error;
    }
  }
}
