import { Injectable } from '@nestjs/common';
import { Database, type Positioned, type Queryable, type RowRange } from '../platform/index.js';
import type { CreditGrant, DailyUsage, LedgerEntry } from './billing.dto.js';

@Injectable()
export class LedgerRepository {
  constructor(private readonly database: Database) {}

  /** Holds the account's row until the transaction ends. Undefined if there is no such account. */
  async lockBalance(accountId: string, within: Queryable): Promise<number | undefined> {
    const sql = 'SELECT balance FROM accounts WHERE id = $1 FOR NO KEY UPDATE';
    return (await within.query<{ balance: number }>(sql, [accountId]))[0]?.balance;
  }

  async amountGranted(
    accountId: string,
    idempotencyKey: string | undefined,
    within: Queryable,
  ): Promise<number | undefined> {
    const sql = 'SELECT amount FROM ledger WHERE account_id = $1 AND idempotency_key = $2';
    return (await within.query<{ amount: number }>(sql, [accountId, idempotencyKey]))[0]?.amount;
  }

  async grant(
    accountId: string,
    { amount, reason, idempotency_key }: CreditGrant,
    at: Date,
    within: Queryable,
  ): Promise<void> {
    await within.query(
      `WITH entry AS (
         INSERT INTO ledger (account_id, amount, reason, idempotency_key, created_at, day)
         VALUES ($1, $2, $3, $4, $5, ($5::timestamptz AT TIME ZONE 'UTC')::date)
       )
       UPDATE accounts SET balance = balance + $2 WHERE id = $1`,
      [accountId, amount, reason, idempotency_key, at],
    );
  }

  newestFirst(accountId: string, { after, count }: RowRange): Promise<Positioned<LedgerEntry>[]> {
    return this.database.query(
      `SELECT position, CASE WHEN operation IS NULL THEN 'grant' ELSE 'usage' END AS kind,
              amount, day, operation, requests, reason, idempotency_key, created_at
       FROM ledger WHERE account_id = $1 AND ($2::bigint IS NULL OR position < $2) ORDER BY position DESC LIMIT $3`,
      [accountId, after, count],
    );
  }

  usageSince(accountId: string, day: string): Promise<DailyUsage[]> {
    return this.database.query(
      `SELECT day, operation, requests, -amount AS credits FROM ledger
       WHERE account_id = $1 AND day >= $2 AND requests > 0 ORDER BY day DESC, operation COLLATE "C"`,
      [accountId, day],
    );
  }
}
