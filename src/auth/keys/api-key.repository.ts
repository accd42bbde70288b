import { Injectable } from '@nestjs/common';
import { Database, type Positioned, type Queryable, type RowRange, type Scope } from '../../platform/index.js';
import type { ApiKey, KeyChanges } from './api-key.dto.js';

const COLUMNS = `id AS key_id, user_id AS principal_id, (SELECT email FROM users WHERE users.id = user_id) AS user_email,
  name, scopes, created_at, expires_at, last_used_at`;

export interface KeyRow {
  id: string;
  digest: string;
  name: string;
  scopes: readonly Scope[];
  expiresAt?: string;
}

/** Every method takes the owner's id, so that nobody reaches another's keys. */
@Injectable()
export class ApiKeyRepository {
  constructor(private readonly database: Database) {}

  async add(userId: string, { id, digest, name, scopes, expiresAt }: KeyRow, within: Queryable): Promise<ApiKey> {
    const [key] = await within.query<ApiKey>(
      `INSERT INTO api_keys (user_id, id, digest, name, scopes, expires_at) VALUES ($1, $2, $3, $4, $5, $6)
       RETURNING ${COLUMNS}`,
      [userId, id, digest, name, scopes, expiresAt],
    );
    return key as ApiKey;
  }

  async change(
    userId: string,
    id: string,
    { name, scopes }: KeyChanges,
    within: Queryable,
  ): Promise<ApiKey | undefined> {
    const [key] = await within.query<ApiKey>(
      `UPDATE api_keys SET name = coalesce($3, name), scopes = coalesce($4, scopes)
       WHERE user_id = $1 AND id = $2 AND revoked_at IS NULL RETURNING ${COLUMNS}`,
      [userId, id, name, scopes],
    );
    return key;
  }

  async revoke(userId: string, id: string, within: Queryable): Promise<ApiKey | undefined> {
    const [key] = await within.query<ApiKey>(
      `UPDATE api_keys SET revoked_at = now() WHERE user_id = $1 AND id = $2 AND revoked_at IS NULL RETURNING ${COLUMNS}`,
      [userId, id],
    );
    return key;
  }

  newestFirst(userId: string, { after, count }: RowRange): Promise<Positioned<ApiKey>[]> {
    return this.database.query(
      `SELECT position, ${COLUMNS} FROM api_keys
       WHERE user_id = $1 AND revoked_at IS NULL AND ($2::bigint IS NULL OR position < $2)
       ORDER BY position DESC LIMIT $3`,
      [userId, after, count],
    );
  }
}
