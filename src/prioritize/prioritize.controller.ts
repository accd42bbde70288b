import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeService } from '../knowledge/index.js';
import { Call, CurrentCall, Operation } from '../platform/index.js';
import { PrioritizeReply, PrioritizeRequest } from './prioritize.dto.js';
import { PrioritizeService } from './prioritize.service.js';

@Controller('v2')
export class PrioritizeController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly priorities: PrioritizeService,
  ) {}

  @Post('prioritize')
  @Operation({
    auth: 'apiKey',
    scope: 'read:prioritize',
    credits: 8,
    tool: 'prioritize',
    summary: 'Rank what matters to an environment',
    description:
      'Ranks exploited CVEs, active threats, indicator clusters and techniques for the environment that you describe. Use ' +
      'it when you have no subject yet; give product versions where you can. Check `applicability` before acting on a ' +
      "CVE: only `affected` means patch. Pass an item's `subject` to other operations. On later calls send " +
      '`seen_signal_ids` and `seen_since`, so that only what changed comes back up.',
    reply: PrioritizeReply,
  })
  prioritize(@Body() request: PrioritizeRequest, @CurrentCall() call: Call): Promise<PrioritizeReply> {
    return this.priorities.prioritize(request, this.knowledge.inquiry(call));
  }
}
