import { Injectable } from '@nestjs/common';
import { ApiError } from '../../platform/index.js';
import { type Actor, AuditLog } from '../audit/audit-log.js';
import { newId } from '../secrets.js';
import type { Account, AccountChanges, NewAccount } from './account.dto.js';
import { AccountRepository } from './account.repository.js';

const DEFAULTS = {
  feed_enabled: false,
  rate_limit_per_minute: 20_000,
  key_rate_limit_per_minute: 6_000,
  suspended: false,
};

function found(account: Account | undefined): Account {
  if (!account) throw new ApiError('not_found', 'There is no such account.');
  return account;
}

@Injectable()
export class Accounts {
  constructor(
    private readonly repository: AccountRepository,
    private readonly audit: AuditLog,
  ) {}

  create(actor: Actor, account: NewAccount): Promise<Account> {
    const id = newId('acct');
    const details = { ...DEFAULTS, ...account };
    return this.audit.commit(actor, { action: 'account.create', target: id, details }, (transaction) =>
      this.repository.add(id, details, transaction),
    );
  }

  change(actor: Actor, id: string, changes: AccountChanges): Promise<Account> {
    return this.audit.commit(actor, { action: 'account.change', target: id, details: changes }, async (transaction) =>
      found(await this.repository.change(id, changes, transaction)),
    );
  }

  async get(id: string): Promise<Account> {
    return found(await this.repository.find(id));
  }
}
