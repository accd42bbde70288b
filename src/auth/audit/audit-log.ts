import { Injectable } from '@nestjs/common';
import { type Call, Database, type Queryable, ServiceState } from '../../platform/index.js';
import { AuditRepository } from './audit.repository.js';

/** The call of a console user, or `system` for the command line and start-up. */
export type Actor = Call | 'system';

export interface Change {
  /** As `noun.verb`. */
  action: string;
  target: string;
  /** Never a secret. */
  details?: object;
}

@Injectable()
export class AuditLog {
  constructor(
    private readonly repository: AuditRepository,
    private readonly database: Database,
    private readonly state: ServiceState,
  ) {}

  record(actor: Actor, { action, target, details = {} }: Change, within?: Queryable): Promise<void> {
    const by =
      actor === 'system' ? { actor, request_id: null } : { actor: actor.caller.email, request_id: actor.requestId };
    return this.repository.add({ ...by, action, target, details }, within);
  }

  /** Makes a change and its entry in one transaction. When it returns, this replica already acts on the change. */
  async commit<Result>(
    actor: Actor,
    change: Change,
    work: (transaction: Queryable) => Promise<Result>,
  ): Promise<Result> {
    const result = await this.database.transaction(async (transaction) => {
      const done = await work(transaction);
      await this.record(actor, change, transaction);
      return done;
    });
    await this.state.refresh();
    return result;
  }
}
