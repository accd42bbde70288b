import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Biller, type Call, insufficientCredits } from '../platform/index.js';
import { DebitRepository } from './debit.repository.js';
import { GroupCommitter } from './group-committer.js';

@Injectable()
export class CreditBiller implements Biller {
  /** The balances last seen. They only spare work: a refusal reads the database, and the debit decides. */
  private readonly balances = new LRUCache<string, number>({ max: 50_000 });

  constructor(
    private readonly repository: DebitRepository,
    private readonly committer: GroupCommitter,
  ) {}

  ensureAffordable(accountId: string, credits: number): Promise<void> | undefined {
    if ((this.balances.get(accountId) ?? 0) >= credits) return undefined;
    return this.repository.balanceOf(accountId).then((balance) => {
      this.balances.set(accountId, balance);
      if (balance < credits) throw insufficientCredits(credits, balance);
    });
  }

  async debit(
    { caller, credits, requestId, agentContext, knowledgeVersion }: Call,
    operation: string,
  ): Promise<number> {
    if (credits === 0) return this.repository.balanceOf(caller.accountId);
    const { paid, balance } = await this.committer.commit({
      account_id: caller.accountId,
      credits,
      operation,
      request_id: requestId,
      run_id: agentContext?.run_id,
      step_id: agentContext?.step_id,
      parent_step_id: agentContext?.parent_step_id,
      objective: agentContext?.objective,
      knowledge_version: knowledgeVersion,
    });
    this.balances.set(caller.accountId, balance);
    if (!paid) throw insufficientCredits(credits, balance);
    return balance;
  }
}
