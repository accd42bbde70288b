import { Choice, Integer, List, PageQuery, PageReply, Reply, Text, Timestamp } from '../platform/index.js';

export const MAX_BALANCE = 1e15;

export class CreditGrant {
  @Integer({ required: true, min: -1e12, max: 1e12, description: 'Negative to take credits back.', example: 10_000 })
  amount!: number;

  @Text({ max: 280, example: 'Monthly allowance' }) reason?: string;

  @Text({ min: 1, max: 128, description: 'A grant that is sent again with the same key is made once.' })
  idempotency_key?: string;
}

@Reply()
export class Balance {
  @Integer() balance!: number;
}

@Reply()
export class LedgerEntry {
  @Choice(['grant', 'usage'], { description: "`usage` is one UTC day's charges for one operation." }) kind!: string;
  @Integer({ description: "The amounts of an account's entries add up to its balance." }) amount!: number;
  @Text({ example: '2026-08-22' }) day!: string;
  @Text({ nullable: true }) operation!: string | null;
  @Integer({ nullable: true }) requests!: number | null;
  @Text({ nullable: true }) reason!: string | null;
  @Text({ nullable: true }) idempotency_key!: string | null;
  @Timestamp() created_at!: Date;
}

export class Ledger extends PageReply {
  @Integer() balance!: number;
  @List(LedgerEntry) entries!: LedgerEntry[];
}

export class UsageQuery {
  @Integer({ min: 1, max: 3650, default: 30, description: 'How many UTC days, today included.' }) days!: number;
}

@Reply()
export class DailyUsage {
  @Text({ example: '2026-08-22' }) day!: string;
  @Text({ example: 'entity-resolution' }) operation!: string;
  @Integer() requests!: number;
  @Integer() credits!: number;
}

@Reply()
export class Usage {
  @Text() account_id!: string;
  @Integer() balance!: number;
  @Text({ description: 'The first day counted.' }) since!: string;
  @Integer() total_credits!: number;
  @List(DailyUsage, { description: 'Newest day first.' }) usage!: DailyUsage[];
}

export class RunPath {
  @Text({ required: true, example: 'run-0001' }) run_id!: string;
}

export class RunPageQuery extends PageQuery {
  @Integer({ min: 1, max: 1000, default: 50 }) override limit: number = 50;
}

@Reply()
export class RunStep {
  @Text() step_id!: string;
  @Text({ nullable: true }) parent_step_id!: string | null;
  @Text() objective!: string;
  @Text() operation!: string;
  @Text() request_id!: string;
  @Integer() credits!: number;
  @Integer({ nullable: true }) knowledge_version!: number | null;
  @Timestamp() charged_at!: Date;
}

export class Run extends PageReply {
  @Text() run_id!: string;
  @List(RunStep) steps!: RunStep[];
}

@Reply()
export class RunSummary {
  @Text() run_id!: string;
  @Text({ description: 'Of its latest step.' }) objective!: string;
  @Integer() steps!: number;
  @Integer() credits!: number;
  @Timestamp() started_at!: Date;
  @Timestamp() last_step_at!: Date;
}

export class RunList extends PageReply {
  @List(RunSummary) runs!: RunSummary[];
}
