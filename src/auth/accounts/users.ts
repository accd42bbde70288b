import { hash } from '@node-rs/argon2';
import { Injectable } from '@nestjs/common';
import { ApiError } from '../../platform/index.js';
import { type Actor, AuditLog } from '../audit/audit-log.js';
import { TokenRepository } from '../credentials/token.repository.js';
import { newId } from '../secrets.js';
import type { NewUser, User } from './account.dto.js';
import { Accounts } from './accounts.js';
import { UserRepository } from './user.repository.js';

@Injectable()
export class Users {
  constructor(
    private readonly repository: UserRepository,
    private readonly tokens: TokenRepository,
    private readonly accounts: Accounts,
    private readonly audit: AuditLog,
  ) {}

  async create(actor: Actor, accountId: string, { email, password, role }: NewUser): Promise<User> {
    await this.accounts.get(accountId);
    const user = { user_id: newId('user'), account_id: accountId, email, role };
    const passwordHash = await hash(password);
    return this.audit.commit(
      actor,
      { action: 'user.create', target: user.user_id, details: user },
      async (transaction) => {
        const added = await this.repository.add(user, passwordHash, transaction);
        if (!added) throw new ApiError('conflict', 'A user with this email address exists.');
        return added;
      },
    );
  }

  /** The user's keys and tokens go too. */
  remove(actor: Actor, accountId: string, userId: string): Promise<void> {
    return this.audit.commit(actor, { action: 'user.delete', target: userId }, async (transaction) => {
      if (!(await this.repository.remove(accountId, userId, transaction))) {
        throw new ApiError('not_found', 'The account has no such user.');
      }
      if (!(await this.repository.anyOperator(transaction))) {
        throw new ApiError('conflict', 'The last operator cannot be deleted.');
      }
    });
  }

  /** Signs the user out everywhere, except in the session that asks. */
  async setPassword(actor: Actor, userId: string, password: string): Promise<void> {
    const passwordHash = await hash(password);
    await this.audit.commit(actor, { action: 'user.password', target: userId }, async (transaction) => {
      await this.repository.setPassword(userId, passwordHash, transaction);
      await this.tokens.endOtherSessions(userId, actor === 'system' ? undefined : actor.caller.tokenId, transaction);
    });
  }
}
