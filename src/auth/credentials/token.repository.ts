import { Injectable } from '@nestjs/common';
import { Database, type Queryable, type Scope } from '../../platform/index.js';
import { digestOf, newSecret } from '../secrets.js';

export interface Grant {
  userId: string;
  /** The key that a machine token stands for; a console token has none. */
  keyId?: string;
  scopes: readonly Scope[];
  expiresAt: Date;
}

@Injectable()
export class TokenRepository {
  constructor(private readonly database: Database) {}

  /** Gives the token, of which only a digest is kept. */
  async issue({ userId, keyId, scopes, expiresAt }: Grant, within: Queryable = this.database): Promise<string> {
    const token = `${keyId ? 'tism' : 'tisc'}_${newSecret()}`;
    await within.query('INSERT INTO tokens (digest, user_id, key_id, scopes, expires_at) VALUES ($1, $2, $3, $4, $5)', [
      digestOf(token),
      userId,
      keyId,
      scopes,
      expiresAt,
    ]);
    return token;
  }

  async end(digest: string | undefined, within: Queryable): Promise<void> {
    await within.query('DELETE FROM tokens WHERE digest = $1', [digest]);
  }

  async endOtherSessions(userId: string, keptDigest: string | undefined, within: Queryable): Promise<void> {
    await within.query('DELETE FROM tokens WHERE user_id = $1 AND key_id IS NULL AND digest IS DISTINCT FROM $2', [
      userId,
      keptDigest,
    ]);
  }

  async prune(now: Date): Promise<void> {
    await this.database.query('DELETE FROM tokens WHERE expires_at < $1', [now]);
  }
}
