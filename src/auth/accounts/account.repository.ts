import { Injectable } from '@nestjs/common';
import { Database, type Positioned, type Queryable, type RowRange } from '../../platform/index.js';
import type { Account, AccountChanges } from './account.dto.js';

const SETTINGS = 'name, feed_enabled, rate_limit_per_minute, key_rate_limit_per_minute, suspended';
const COLUMNS = `id AS account_id, ${SETTINGS}, balance, created_at`;

@Injectable()
export class AccountRepository {
  constructor(private readonly database: Database) {}

  async add(id: string, settings: Required<AccountChanges>, within: Queryable): Promise<Account> {
    const [account] = await within.query<Account>(
      `INSERT INTO accounts (id, ${SETTINGS})
       SELECT $1, ${SETTINGS} FROM json_populate_record(NULL::accounts, $2) RETURNING ${COLUMNS}`,
      [id, JSON.stringify(settings)],
    );
    return account as Account;
  }

  async change(id: string, changes: AccountChanges, within: Queryable): Promise<Account | undefined> {
    const [account] = await within.query<Account>(
      `UPDATE accounts SET (${SETTINGS}) = (SELECT ${SETTINGS} FROM json_populate_record(accounts, $2))
       WHERE id = $1 RETURNING ${COLUMNS}`,
      [id, JSON.stringify(changes)],
    );
    return account;
  }

  async find(id: string): Promise<Account | undefined> {
    return (await this.database.query<Account>(`SELECT ${COLUMNS} FROM accounts WHERE id = $1`, [id]))[0];
  }

  newestFirst({ after, count }: RowRange): Promise<Positioned<Account>[]> {
    return this.database.query(
      `SELECT position, ${COLUMNS} FROM accounts
       WHERE $1::bigint IS NULL OR position < $1 ORDER BY position DESC LIMIT $2`,
      [after, count],
    );
  }
}
