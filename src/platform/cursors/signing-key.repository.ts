import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '../database/database.js';

export interface SigningKey {
  id: number;
  secret: Buffer;
  retired: boolean;
}

@Injectable()
export class SigningKeyRepository {
  constructor(private readonly database: Database) {}

  all(): Promise<SigningKey[]> {
    return this.database.query('SELECT id, secret, retired_at IS NOT NULL AS retired FROM signing_keys');
  }

  async ensureCurrent(within: Queryable = this.database): Promise<void> {
    await within.query(
      `INSERT INTO signing_keys (secret)
       SELECT $1 WHERE NOT EXISTS (SELECT FROM signing_keys WHERE retired_at IS NULL) ON CONFLICT DO NOTHING`,
      [randomBytes(32)],
    );
  }

  rotate(): Promise<void> {
    return this.database.transaction(async (transaction) => {
      await transaction.query('UPDATE service_state SET signing_keys_version = signing_keys_version + 1');
      await transaction.query('UPDATE signing_keys SET retired_at = now() WHERE retired_at IS NULL');
      await this.ensureCurrent(transaction);
    });
  }
}
