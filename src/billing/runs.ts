import { Injectable } from '@nestjs/common';
import { ApiError, type Call, PageCursors, type PageQuery } from '../platform/index.js';
import type { Run, RunList } from './billing.dto.js';
import { RunRepository } from './run.repository.js';

/** The charged steps of the caller's account, by the run that their agent context named. */
@Injectable()
export class Runs {
  constructor(
    private readonly repository: RunRepository,
    private readonly cursors: PageCursors,
  ) {}

  async get(call: Call, runId: string, page: PageQuery): Promise<Run> {
    const { rows, next_cursor } = await this.cursors.list(call, ['run', runId], page, (range) =>
      this.repository.steps(call.caller.accountId, runId, range),
    );
    if (rows.length === 0) throw new ApiError('not_found', 'The account has no charged step in this run.');
    return { run_id: runId, steps: rows, next_cursor };
  }

  async list(call: Call, page: PageQuery): Promise<RunList> {
    const { rows, next_cursor } = await this.cursors.list(call, 'runs', page, (range) =>
      this.repository.latestFirst(call.caller.accountId, range),
    );
    return { runs: rows, next_cursor };
  }
}
