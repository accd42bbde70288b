import { Injectable } from '@nestjs/common';
import { Database, type Positioned, type RowRange } from '../platform/index.js';
import type { RunStep, RunSummary } from './billing.dto.js';

const PRUNED_AT_ONCE = 5_000;

@Injectable()
export class RunRepository {
  constructor(private readonly database: Database) {}

  steps(accountId: string, runId: string, { after, count }: RowRange): Promise<Positioned<RunStep>[]> {
    return this.database.query(
      `SELECT position, step_id, parent_step_id, objective, operation, request_id, credits, knowledge_version, charged_at
       FROM run_steps WHERE account_id = $1 AND run_id = $2 AND position > $3 ORDER BY position LIMIT $4`,
      [accountId, runId, after ?? 0, count],
    );
  }

  latestFirst(accountId: string, { after, count }: RowRange): Promise<Positioned<RunSummary>[]> {
    return this.database.query(
      `SELECT latest.*, totals.*
       FROM (
         SELECT position, run_id, objective, charged_at AS last_step_at FROM run_steps step
         WHERE account_id = $1 AND ($2::bigint IS NULL OR position < $2)
           AND position = (SELECT max(position) FROM run_steps WHERE account_id = $1 AND run_id = step.run_id)
         ORDER BY position DESC LIMIT $3
       ) latest, LATERAL (
         SELECT count(*) AS steps, sum(credits) AS credits, min(charged_at) AS started_at
         FROM run_steps WHERE account_id = $1 AND run_id = latest.run_id
       ) totals
       ORDER BY position DESC`,
      [accountId, after, count],
    );
  }

  /** In short statements, oldest first, so that debits aren't kept waiting. */
  async pruneBefore(time: Date): Promise<void> {
    const accounts = await this.database.query<{ id: string }>(
      `SELECT id FROM accounts
       WHERE (SELECT charged_at FROM run_steps WHERE account_id = accounts.id ORDER BY position LIMIT 1) < $1`,
      [time],
    );
    for (const { id } of accounts) {
      for (let pruned = PRUNED_AT_ONCE; pruned === PRUNED_AT_ONCE;) {
        const rows = await this.database.query(
          `DELETE FROM run_steps WHERE account_id = $1 AND charged_at < $2
             AND position IN (SELECT position FROM run_steps WHERE account_id = $1 ORDER BY position LIMIT $3)
           RETURNING 1`,
          [id, time, PRUNED_AT_ONCE],
        );
        pruned = rows.length;
      }
    }
  }
}
