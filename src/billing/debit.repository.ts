import { Injectable } from '@nestjs/common';
import { Database } from '../platform/index.js';

export interface Debit {
  account_id: string;
  credits: number;
  operation: string;
  request_id: string;
  run_id?: string;
  step_id?: string;
  parent_step_id?: string;
  objective?: string;
  knowledge_version?: number;
}

/** Debits that are committed together. Sending a group again charges nothing again. */
export interface DebitGroup {
  id: string;
  at: Date;
  debits: Debit[];
}

export interface Outcome {
  paid: boolean;
  balance: number;
}

const payersOf = (debits: Debit[]): string[] => [...new Set(debits.map(({ account_id }) => account_id))].sort();

@Injectable()
export class DebitRepository {
  constructor(private readonly database: Database) {}

  /** The outcome of each debit, in order. One that its account can't pay is refused alone. */
  async commit({ id, at, debits }: DebitGroup): Promise<Outcome[]> {
    const payers = payersOf(debits);
    const places = new Map(payers.map((payer, index) => [payer, index + 1]));
    const [row] = await this.database.queryPromptly<{ outcomes: number[] }>(
      'SELECT to_json(commit_debits($1, $2, $3, $4, $5, $6)) AS outcomes',
      [
        id,
        at,
        payers,
        `{${debits.map(({ account_id }) => places.get(account_id)).join()}}`,
        `{${debits.map(({ credits }) => credits).join()}}`,
        JSON.stringify(debits),
      ],
    );
    return (row?.outcomes ?? []).map((outcome) => ({
      paid: outcome >= 0,
      balance: outcome >= 0 ? outcome : -1 - outcome,
    }));
  }

  /** Leaves the books as if the group had never been sent, whether or not it was committed. */
  async callOff({ id, at, debits }: DebitGroup): Promise<void> {
    await this.database.queryPromptly('SELECT call_off_debits($1, $2, $3, $4)', [
      id,
      at,
      payersOf(debits),
      JSON.stringify(debits),
    ]);
  }

  async balanceOf(accountId: string): Promise<number> {
    const [row] = await this.database.queryPromptly<{ balance: number }>('SELECT balance FROM accounts WHERE id = $1', [
      accountId,
    ]);
    return row?.balance ?? 0;
  }

  async forgetGroupsBefore(time: Date): Promise<void> {
    await this.database.query('DELETE FROM debit_groups WHERE charged_at < $1', [time]);
  }
}
