import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeService } from '../knowledge/index.js';
import { Call, CurrentCall, Operation } from '../platform/index.js';
import { InvestigationReply, InvestigationRequest } from './investigation.dto.js';
import { InvestigationService } from './investigation.service.js';

const INVESTIGATION = { credits: 'the sum of its steps', reply: InvestigationReply };

@Controller('v2')
export class InvestigationsController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly investigations: InvestigationService,
  ) {}

  @Post('investigations')
  @Operation({
    ...INVESTIGATION,
    auth: 'apiKey',
    scope: ['read:resolution', 'read:assessments', 'read:evidence', 'read:relationships', 'read:hunt_pivots'],
    tool: 'investigate',
    summary: 'Investigate a name or indicator in one call',
    description:
      'Resolves the query, then assesses it and returns its evidence, relationships and hunt pivots. Use it first when ' +
      'you want an answer rather than one fact; `options.detail_level: "brief"` keeps it under 16 KB. If ' +
      "`resolution.status` is `ambiguous`, only that step is charged: ask again with a candidate's `canonical_id` as the query.",
  })
  investigate(@Body() request: InvestigationRequest, @CurrentCall() call: Call): Promise<InvestigationReply> {
    return this.investigations.investigate(request, this.knowledge.inquiry(call));
  }

  @Post('console/investigations')
  @Operation({
    ...INVESTIGATION,
    auth: 'consoleToken',
    summary: "Investigate from the console, charged to the user's account",
  })
  investigateFromConsole(
    @Body() request: InvestigationRequest,
    @CurrentCall() call: Call,
  ): Promise<InvestigationReply> {
    return this.investigate(request, call);
  }
}
