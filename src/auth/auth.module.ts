import { Global, Module } from '@nestjs/common';
import { Authenticator, RateLimiter } from '../platform/index.js';
import { AccessPruner } from './access-pruner.js';
import { AccountRepository } from './accounts/account.repository.js';
import { Accounts } from './accounts/accounts.js';
import { UserRepository } from './accounts/user.repository.js';
import { Users } from './accounts/users.js';
import { AuditLog } from './audit/audit-log.js';
import { AuditRepository } from './audit/audit.repository.js';
import { CredentialRepository } from './credentials/credential.repository.js';
import { Credentials } from './credentials/credentials.js';
import { PassportAuthenticator } from './credentials/passport-authenticator.js';
import { Sessions } from './credentials/sessions.js';
import { TokenRepository } from './credentials/token.repository.js';
import { ApiKeyRepository } from './keys/api-key.repository.js';
import { ApiKeysController } from './keys/api-keys.controller.js';
import { ApiKeys } from './keys/api-keys.js';
import { RateWindowRepository } from './limits/rate-window.repository.js';
import { SharedRateLimiter } from './limits/shared-rate-limiter.js';

const shared = [
  { provide: Authenticator, useClass: PassportAuthenticator },
  { provide: RateLimiter, useClass: SharedRateLimiter },
  Accounts,
  AccountRepository,
  ApiKeys,
  AuditLog,
  AuditRepository,
  RateWindowRepository,
  Sessions,
  Users,
  UserRepository,
];

@Global()
@Module({
  controllers: [ApiKeysController],
  providers: [...shared, AccessPruner, ApiKeyRepository, CredentialRepository, Credentials, TokenRepository],
  exports: shared,
})
export class AuthModule {}
