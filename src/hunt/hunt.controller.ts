import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeService } from '../knowledge/index.js';
import { Call, CurrentCall, Operation } from '../platform/index.js';
import { HuntReply, HuntRequest } from './hunt.dto.js';
import { HuntService } from './hunt.service.js';

export const HUNT_CREDITS = 8;

@Controller('v2')
export class HuntController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly hunts: HuntService,
  ) {}

  @Post('hunt-pivots')
  @Operation({
    auth: 'apiKey',
    scope: 'read:hunt_pivots',
    credits: HUNT_CREDITS,
    tool: 'hunt_pivots',
    summary: 'Rank the next hunting steps',
    description:
      'Says what to search your logs for next, with the Sigma rules and ATT&CK analytics that do it. Give a `subject` or ' +
      '`query` (an actor, malware, CVE, technique or indicator), what you `observed`, or both, and your platforms in ' +
      "`environment_context.platforms`. Follow `next_decision`. A rule's `evidence_id` hydrates to its full text. If " +
      '`resolution_status` is `unresolved`, send one of `resolution.candidates` as `subject`.',
    reply: HuntReply,
  })
  hunt(@Body() request: HuntRequest, @CurrentCall() call: Call): Promise<HuntReply> {
    return this.hunts.hunt(request, this.knowledge.inquiry(call));
  }
}
