import { Injectable } from '@nestjs/common';
import { Accounts, type Actor, AuditLog } from '../auth/index.js';
import { dateOf, dayOf } from '../domain/index.js';
import { ApiError, type Call, Clock, Database, invalidField, PageCursors, type PageQuery } from '../platform/index.js';
import { type Balance, type CreditGrant, type Ledger, MAX_BALANCE, type Usage } from './billing.dto.js';
import { LedgerRepository } from './ledger.repository.js';

/** What an account was given and what it has used. */
@Injectable()
export class Credits {
  constructor(
    private readonly repository: LedgerRepository,
    private readonly accounts: Accounts,
    private readonly audit: AuditLog,
    private readonly database: Database,
    private readonly cursors: PageCursors,
    private readonly clock: Clock,
  ) {}

  async grant(actor: Actor, accountId: string, grant: CreditGrant): Promise<Balance> {
    if (grant.amount === 0) throw invalidField(['body', 'amount'], 'Should not be zero');
    return this.database.transaction(async (transaction) => {
      const before = await this.repository.lockBalance(accountId, transaction);
      if (before === undefined) throw new ApiError('not_found', 'There is no such account.');
      const granted = await this.repository.amountGranted(accountId, grant.idempotency_key, transaction);
      if (granted === grant.amount) return { balance: before };
      if (granted !== undefined) throw new ApiError('conflict', 'This idempotency key was used for another amount.');
      const balance = before + grant.amount;
      if (balance < 0 || balance > MAX_BALANCE) {
        throw invalidField(['body', 'amount'], `Would take the balance of ${before} outside 0..${MAX_BALANCE}`);
      }
      await this.repository.grant(accountId, grant, this.clock.realNow(), transaction);
      await this.audit.record(actor, { action: 'credits.grant', target: accountId, details: grant }, transaction);
      return { balance };
    });
  }

  async ledger(call: Call, accountId: string, page: PageQuery): Promise<Ledger> {
    const { balance } = await this.accounts.get(accountId);
    const { rows, next_cursor } = await this.cursors.list(call, ['ledger', accountId], page, (range) =>
      this.repository.newestFirst(accountId, range),
    );
    return { balance, entries: rows, next_cursor };
  }

  async usage(accountId: string, days: number): Promise<Usage> {
    const since = dateOf(dayOf(this.clock.realNow()) - days + 1);
    const { balance } = await this.accounts.get(accountId);
    const usage = await this.repository.usageSince(accountId, since);
    return {
      account_id: accountId,
      balance,
      since,
      total_credits: usage.reduce((sum, { credits }) => sum + credits, 0),
      usage,
    };
  }
}
