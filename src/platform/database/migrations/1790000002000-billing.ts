import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Billing1790000002000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- An account's amounts add up to its balance: a row for each grant, and one for each day's use of an operation.
      CREATE TABLE ledger (
        position bigint GENERATED ALWAYS AS IDENTITY,
        account_id text COLLATE "C" NOT NULL REFERENCES accounts,
        day date NOT NULL,
        amount bigint NOT NULL,
        operation text,
        requests bigint,
        reason text,
        idempotency_key text,
        created_at timestamptz NOT NULL,
        PRIMARY KEY (account_id, position),
        UNIQUE (account_id, day, operation),
        UNIQUE (account_id, idempotency_key)
      );

      CREATE TABLE run_steps (
        position bigint GENERATED ALWAYS AS IDENTITY,
        charged_at timestamptz NOT NULL,
        knowledge_version bigint,
        group_id uuid NOT NULL,
        credits integer NOT NULL,
        account_id text COLLATE "C" NOT NULL,
        run_id text COLLATE "C" NOT NULL,
        step_id text NOT NULL,
        parent_step_id text,
        objective text NOT NULL,
        operation text NOT NULL,
        request_id text NOT NULL,
        PRIMARY KEY (account_id, position)
      );
      CREATE INDEX ON run_steps (account_id, run_id, position);

      -- A debit is known by its group and its place there. The outcome of each is the balance that it left, or, if
      -- it was refused, -1 minus the balance that it met. A group that was called off has no outcomes.
      CREATE TABLE debit_groups (
        id uuid PRIMARY KEY,
        outcomes bigint[] NOT NULL,
        charged_at timestamptz NOT NULL
      );

      CREATE TYPE debit AS (
        account_id text, credits integer, operation text, request_id text, run_id text, step_id text,
        parent_step_id text, objective text, knowledge_version bigint
      );

      -- "payers" is in id order; "payer_of" and "prices" give each debit's place in it and its credits.
      CREATE FUNCTION commit_debits(
        this_group uuid, at timestamptz, payers text[], payer_of integer[], prices integer[], debits json
      ) RETURNS bigint[] LANGUAGE plpgsql
      -- Its plans are made once, perhaps while the tables are so small that a scan looks cheaper than an index.
      SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
      DECLARE
        balances bigint[];
        result bigint[];
      BEGIN
        balances := ARRAY(SELECT balance FROM accounts WHERE id = ANY (payers) ORDER BY id FOR NO KEY UPDATE);
        SELECT outcomes INTO result FROM debit_groups WHERE id = this_group;
        IF FOUND THEN RETURN result; END IF;

        FOR place IN 1 .. cardinality(prices) LOOP
          IF balances[payer_of[place]] >= prices[place] THEN
            balances[payer_of[place]] := balances[payer_of[place]] - prices[place];
            result[place] := balances[payer_of[place]];
          ELSE
            result[place] := -1 - balances[payer_of[place]];
          END IF;
        END LOOP;

        WITH paid AS (
          SELECT * FROM json_populate_recordset(NULL::debit, debits) WITH ORDINALITY WHERE result[ordinality] >= 0
        ), steps AS (
          INSERT INTO run_steps (charged_at, group_id, account_id, credits, operation, request_id, run_id, step_id,
                                 parent_step_id, objective, knowledge_version)
          SELECT at, this_group, account_id, credits, operation, request_id, run_id, step_id,
                 parent_step_id, objective, knowledge_version
          FROM paid WHERE run_id IS NOT NULL
        ), totals AS (
          INSERT INTO ledger (account_id, day, operation, amount, requests, created_at)
          SELECT account_id, (at AT TIME ZONE 'UTC')::date, operation, -sum(credits), count(*), at
          FROM paid GROUP BY account_id, operation
          ON CONFLICT (account_id, day, operation)
          DO UPDATE SET amount = ledger.amount + excluded.amount, requests = ledger.requests + excluded.requests
        ), remembered AS (
          INSERT INTO debit_groups VALUES (this_group, result, at)
        )
        UPDATE accounts SET balance = balances[array_position(payers, id)] WHERE id = ANY (payers);
        RETURN result;
      END $$;

      -- Undoes a group if it was committed, and bars it if it is still on its way.
      CREATE FUNCTION call_off_debits(this_group uuid, at timestamptz, payers text[], debits json)
      RETURNS void LANGUAGE plpgsql AS $$
      DECLARE
        result bigint[];
      BEGIN
        PERFORM FROM accounts WHERE id = ANY (payers) ORDER BY id FOR NO KEY UPDATE;
        SELECT outcomes INTO result FROM debit_groups WHERE id = this_group;
        INSERT INTO debit_groups VALUES (this_group, '{}', at) ON CONFLICT (id) DO UPDATE SET outcomes = '{}';

        WITH paid AS (
          SELECT * FROM json_populate_recordset(NULL::debit, debits) WITH ORDINALITY WHERE result[ordinality] >= 0
        ), steps AS (
          DELETE FROM run_steps step USING paid
          WHERE (step.account_id, step.run_id, step.group_id) = (paid.account_id, paid.run_id, this_group)
        ), totals AS (
          UPDATE ledger SET amount = amount + refund.credits, requests = requests - refund.count
          FROM (SELECT account_id, operation, sum(credits) AS credits, count(*) FROM paid GROUP BY 1, 2) refund
          WHERE (ledger.account_id, ledger.operation) = (refund.account_id, refund.operation)
            AND day = (at AT TIME ZONE 'UTC')::date
        )
        UPDATE accounts SET balance = balance + refund.credits
        FROM (SELECT account_id, sum(credits) AS credits FROM paid GROUP BY 1) refund WHERE id = refund.account_id;
      END $$;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION call_off_debits, commit_debits;
      DROP TYPE debit;
      DROP TABLE debit_groups, run_steps, ledger;
    `);
  }
}
