import { hash, verify } from '@node-rs/argon2';
import { Injectable } from '@nestjs/common';
import { ApiError, type Call, Clock, invalidCredentials, rateLimited, SCOPES } from '../../platform/index.js';
import type { User } from '../accounts/account.dto.js';
import { UserRepository } from '../accounts/user.repository.js';
import { Users } from '../accounts/users.js';
import { AuditLog } from '../audit/audit-log.js';
import { RateWindowRepository } from '../limits/rate-window.repository.js';
import { digestOf } from '../secrets.js';
import { TokenRepository } from './token.repository.js';

const SESSION_SECONDS = 8 * 3600;
const FAILURE_WINDOW_MS = 5 * 60_000;
/** Failed logins allowed in a window. The tightest needs both, so that a stranger can't easily lock a user out. */
const FAILURES = { emailAtAddress: 10, address: 100, email: 100 };

export interface Session {
  access_token: string;
  token_type: 'Bearer';
  expires_in: number;
}

/** Console sign-in. */
@Injectable()
export class Sessions {
  constructor(
    private readonly users: Users,
    private readonly userRepository: UserRepository,
    private readonly tokens: TokenRepository,
    private readonly windows: RateWindowRepository,
    private readonly audit: AuditLog,
    private readonly clock: Clock,
  ) {}

  async logIn(call: Call, email: string, password: string): Promise<Session> {
    const user = await this.checkPassword(call, email.trim().toLowerCase(), password);
    if (!user) throw invalidCredentials();
    return this.start(user);
  }

  /** For a user who has already proved who they are. */
  async start(user: User): Promise<Session> {
    const expiresAt = new Date(this.clock.realMs() + SESSION_SECONDS * 1000);
    const token = await this.tokens.issue({ userId: user.user_id, scopes: SCOPES, expiresAt });
    return { access_token: token, token_type: 'Bearer', expires_in: SESSION_SECONDS };
  }

  logOut(call: Call): Promise<void> {
    return this.audit.commit(call, { action: 'user.logout', target: call.caller.userId }, (transaction) =>
      this.tokens.end(call.caller.tokenId, transaction),
    );
  }

  async changePassword(call: Call, current: string, next: string): Promise<void> {
    if (!(await this.checkPassword(call, call.caller.email, current))) {
      throw new ApiError('forbidden', 'The current password is wrong.');
    }
    await this.users.setPassword(call, call.caller.userId, next);
  }

  /** An attempt counts as failed until it succeeds, so that guesses sent together are counted too. */
  private async checkPassword({ clientAddress }: Call, email: string, password: string): Promise<User | undefined> {
    const now = this.clock.realMs();
    const limits = new Map([
      [`login ${digestOf(`${email} ${clientAddress}`)}`, FAILURES.emailAtAddress],
      [`login from ${digestOf(clientAddress)}`, FAILURES.address],
      [`login as ${digestOf(email)}`, FAILURES.email],
    ]);
    for (const [bucket, limit] of limits) {
      const { used, endsAt } = await this.windows.take(bucket, 1, now, FAILURE_WINDOW_MS);
      if (used > limit) throw rateLimited('Too many failed logins.', endsAt - now);
    }
    const user = await this.userRepository.findByEmail(email);
    // Hashing takes as long as verifying, so the time doesn't tell whether the user exists.
    const matches = user ? await verify(user.password_hash, password) : !(await hash(password));
    if (!matches) return undefined;
    for (const bucket of limits.keys()) await this.windows.giveBack(bucket);
    return user;
  }
}
