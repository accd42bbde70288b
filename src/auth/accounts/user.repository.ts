import { Injectable } from '@nestjs/common';
import { Database, type Positioned, type Queryable, type RowRange } from '../../platform/index.js';
import type { User } from './account.dto.js';

const COLUMNS = 'id AS user_id, account_id, email, role, created_at';

@Injectable()
export class UserRepository {
  constructor(private readonly database: Database) {}

  /** Undefined if the email address is taken. */
  async add(user: Omit<User, 'created_at'>, passwordHash: string, within: Queryable): Promise<User | undefined> {
    const [added] = await within.query<User>(
      `INSERT INTO users (id, account_id, email, role, password_hash) VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (email) DO NOTHING RETURNING ${COLUMNS}`,
      [user.user_id, user.account_id, user.email, user.role, passwordHash],
    );
    return added;
  }

  async remove(accountId: string, id: string, within: Queryable): Promise<User | undefined> {
    const sql = `DELETE FROM users WHERE account_id = $1 AND id = $2 RETURNING ${COLUMNS}`;
    return (await within.query<User>(sql, [accountId, id]))[0];
  }

  async setPassword(id: string, passwordHash: string, within: Queryable): Promise<void> {
    await within.query('UPDATE users SET password_hash = $2 WHERE id = $1', [id, passwordHash]);
  }

  async findByEmail(email: string): Promise<(User & { password_hash: string }) | undefined> {
    const sql = `SELECT ${COLUMNS}, password_hash FROM users WHERE email = $1`;
    return (await this.database.query<User & { password_hash: string }>(sql, [email]))[0];
  }

  async anyOperator(within: Queryable = this.database): Promise<boolean> {
    return (await within.query("SELECT FROM users WHERE role = 'operator' LIMIT 1")).length > 0;
  }

  newestFirst(accountId: string, { after, count }: RowRange): Promise<Positioned<User>[]> {
    return this.database.query(
      `SELECT position, ${COLUMNS} FROM users
       WHERE account_id = $1 AND ($2::bigint IS NULL OR position < $2) ORDER BY position DESC LIMIT $3`,
      [accountId, after, count],
    );
  }
}
