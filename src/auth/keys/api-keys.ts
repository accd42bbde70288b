import { Injectable } from '@nestjs/common';
import {
  ApiError,
  type Call,
  type Caller,
  Clock,
  invalidField,
  requireScopes,
  type Scope,
  SCOPES,
  SERVICE_NAME,
} from '../../platform/index.js';
import { type Actor, AuditLog } from '../audit/audit-log.js';
import { TokenRepository } from '../credentials/token.repository.js';
import { digestOf, newId, newSecret } from '../secrets.js';
import type { ApiKey, CreatedKey, KeyChanges, MachineToken, NewKey } from './api-key.dto.js';
import { ApiKeyRepository } from './api-key.repository.js';

const DEFAULT_SCOPES = SCOPES.filter((scope) => /^(read|batch):/.test(scope));
const MACHINE_TOKEN_SECONDS = 1800;

const distinct = (scopes: readonly Scope[]): Scope[] => [...new Set(scopes)];

function found(key: ApiKey | undefined): ApiKey {
  if (!key) throw new ApiError('not_found', 'You have no such key.');
  return key;
}

@Injectable()
export class ApiKeys {
  constructor(
    private readonly repository: ApiKeyRepository,
    private readonly tokens: TokenRepository,
    private readonly audit: AuditLog,
    private readonly clock: Clock,
  ) {}

  async create(actor: Actor, userId: string, request: NewKey): Promise<CreatedKey> {
    const id = newId('key');
    const secret = newSecret();
    const token = `${id}:${secret}`;
    const details = {
      name: request.name ?? 'Unnamed key',
      scopes: distinct(request.scopes ?? DEFAULT_SCOPES),
      expiresAt: this.expiryOf(request),
    };
    const key = await this.audit.commit(actor, { action: 'key.create', target: id, details }, (transaction) =>
      this.repository.add(userId, { id, digest: digestOf(token), ...details }, transaction),
    );
    return { ...key, secret, token };
  }

  change(call: Call, id: string, { name, scopes }: KeyChanges): Promise<ApiKey> {
    const details = { name, scopes: scopes && distinct(scopes) };
    return this.audit.commit(call, { action: 'key.change', target: id, details }, async (transaction) =>
      found(await this.repository.change(call.caller.userId, id, details, transaction)),
    );
  }

  revoke(call: Call, id: string): Promise<ApiKey> {
    return this.audit.commit(call, { action: 'key.revoke', target: id }, async (transaction) =>
      found(await this.repository.revoke(call.caller.userId, id, transaction)),
    );
  }

  async mintToken(caller: Caller, wanted: readonly Scope[] = caller.scopes): Promise<MachineToken> {
    const scopes = distinct(wanted);
    requireScopes(caller, scopes);
    const { userId, keyId = '' } = caller;
    const issuedAt = Math.floor(this.clock.realMs() / 1000);
    const expiresAt = issuedAt + MACHINE_TOKEN_SECONDS;
    return {
      access_token: await this.tokens.issue({ userId, keyId, scopes, expiresAt: new Date(expiresAt * 1000) }),
      token_type: 'Bearer',
      expires_in: MACHINE_TOKEN_SECONDS,
      issued_at: issuedAt,
      expires_at: expiresAt,
      principal_id: userId,
      api_key_id: keyId,
      scopes,
      audiences: [`${SERVICE_NAME}/v2`],
      issuer: SERVICE_NAME,
    };
  }

  private expiryOf({ expires_at, expiresAt }: NewKey): string | undefined {
    const expiry = expires_at ?? expiresAt;
    if (expiresAt && expiresAt !== expiry) throw invalidField(['body', 'expiresAt'], 'Differs from expires_at');
    if (expiry && Date.parse(expiry) <= this.clock.realMs()) {
      throw invalidField(['body', expires_at ? 'expires_at' : 'expiresAt'], 'Should be in the future');
    }
    return expiry;
  }
}
