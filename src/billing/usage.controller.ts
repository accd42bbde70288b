import { Controller, Get, Param, Query } from '@nestjs/common';
import { Call, CurrentCall, Operation } from '../platform/index.js';
import { Run, RunList, RunPageQuery, RunPath, Usage, UsageQuery } from './billing.dto.js';
import { Credits } from './credits.js';
import { Runs } from './runs.js';

const USAGE = { summary: "The account's balance, and its credits by day and operation", reply: Usage };
const RUN = { summary: "A run's charged steps, in order", description: 'Steps are kept for 90 days.', reply: Run };

@Controller('v2')
export class UsageController {
  constructor(
    private readonly credits: Credits,
    private readonly runs: Runs,
  ) {}

  @Get('usage')
  @Operation({ auth: 'apiKey', ...USAGE })
  usage(@Query() { days }: UsageQuery, @CurrentCall() call: Call): Promise<Usage> {
    return this.credits.usage(call.caller.accountId, days);
  }

  @Get('console/usage')
  @Operation({ auth: 'consoleToken', ...USAGE })
  consoleUsage(@Query() query: UsageQuery, @CurrentCall() call: Call): Promise<Usage> {
    return this.usage(query, call);
  }

  @Get('runs/:run_id')
  @Operation({ auth: 'apiKey', ...RUN })
  run(@Param() { run_id }: RunPath, @Query() page: RunPageQuery, @CurrentCall() call: Call): Promise<Run> {
    return this.runs.get(call, run_id, page);
  }

  @Get('console/runs/:run_id')
  @Operation({ auth: 'consoleToken', ...RUN })
  consoleRun(@Param() path: RunPath, @Query() page: RunPageQuery, @CurrentCall() call: Call): Promise<Run> {
    return this.run(path, page, call);
  }

  @Get('console/runs')
  @Operation({ auth: 'consoleToken', summary: "The account's runs, latest first", reply: RunList })
  consoleRuns(@Query() page: RunPageQuery, @CurrentCall() call: Call): Promise<RunList> {
    return this.runs.list(call, page);
  }
}
