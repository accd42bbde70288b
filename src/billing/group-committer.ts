import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock, isDatabaseOutage, Logger, ServiceState } from '../platform/index.js';
import { type Debit, type DebitGroup, DebitRepository, type Outcome } from './debit.repository.js';

interface Waiting {
  debit: Debit;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** Commits debits one statement at a time; those that arrive meanwhile share the next. */
@Injectable()
export class GroupCommitter implements OnModuleInit {
  private waiting: Waiting[] = [];
  private committing = false;
  /** Groups whose requests were answered with a 503, though their commit may have got through. */
  private readonly inDoubt: DebitGroup[] = [];

  constructor(
    private readonly repository: DebitRepository,
    private readonly state: ServiceState,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {}

  onModuleInit(): void {
    this.state.subscribe(() => {
      for (const group of this.inDoubt.splice(0)) this.repository.callOff(group).catch(() => this.inDoubt.push(group));
    });
  }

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
        for (const member of members) member.reject(error);
      }
    }
    this.committing = false;
  }

  private async send(group: DebitGroup): Promise<Outcome[]> {
    try {
      return await this.repository.commit(group);
    } catch (error) {
      if (!isDatabaseOutage(error)) throw error;
    }
    try {
      return await this.repository.commit(group);
    } catch (error) {
      this.logger.warn({ err: error, group: group.id }, 'A group of debits is in doubt and will be called off');
      this.inDoubt.push(group);
      throw error;
    }
  }
}
