import { Injectable } from '@nestjs/common';
import { Database, type Role, type Scope } from '../../platform/index.js';

export interface StoredCredential {
  account_id: string;
  user_id: string;
  email: string;
  role: Role;
  key_id: string | null;
  scopes: Scope[];
  expires_at: Date | null;
  revoked: boolean;
  feed_enabled: boolean;
  suspended: boolean;
  rate_limit_per_minute: number | null;
  key_rate_limit_per_minute: number | null;
}

const HOLDER = `account_id, users.id AS user_id, email, role, feed_enabled, suspended,
  rate_limit_per_minute, key_rate_limit_per_minute`;

@Injectable()
export class CredentialRepository {
  constructor(private readonly database: Database) {}

  async findKey(digest: string): Promise<StoredCredential | undefined> {
    const [key] = await this.database.query<StoredCredential>(
      `SELECT ${HOLDER}, api_keys.id AS key_id, scopes, expires_at, revoked_at IS NOT NULL AS revoked
       FROM api_keys JOIN users ON users.id = user_id JOIN accounts ON accounts.id = account_id
       WHERE digest = $1`,
      [digest],
    );
    return key;
  }

  /** A machine token never has more than its key has now. */
  async findToken(digest: string): Promise<StoredCredential | undefined> {
    const [token] = await this.database.query<StoredCredential>(
      `SELECT ${HOLDER}, key_id, revoked_at IS NOT NULL AS revoked,
              least(tokens.expires_at, api_keys.expires_at) AS expires_at,
              ARRAY(SELECT scope FROM unnest(tokens.scopes) scope
                    WHERE key_id IS NULL OR scope = ANY (api_keys.scopes)) AS scopes
       FROM tokens JOIN users ON users.id = tokens.user_id JOIN accounts ON accounts.id = account_id
       LEFT JOIN api_keys ON api_keys.id = key_id
       WHERE tokens.digest = $1`,
      [digest],
    );
    return token;
  }

  async noteUse(keyId: string): Promise<void> {
    await this.database.query(
      `UPDATE api_keys SET last_used_at = now()
       WHERE id = $1 AND (last_used_at IS NULL OR last_used_at < now() - interval '30 seconds')`,
      [keyId],
    );
  }
}
