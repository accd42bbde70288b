import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { KnowledgeService } from '../knowledge/index.js';
import { Call, CurrentCall, Operation, runBatch } from '../platform/index.js';
import { sourcesOfType } from './describe-entity.js';
import { EntityPath, EntityQuery, EntityReply } from './entity.dto.js';
import { EntityService } from './entity.service.js';
import { ResolutionBatchReply, ResolutionBatchRequest, ResolutionReply, ResolutionRequest } from './resolution.dto.js';
import { ResolutionService } from './resolution.service.js';

export const RESOLUTION_CREDITS = 1;

@Controller('v2')
export class ResolutionController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly resolution: ResolutionService,
    private readonly entities: EntityService,
  ) {}

  @Post('entity-resolution')
  @Operation({
    auth: 'apiKey',
    scope: 'read:resolution',
    credits: RESOLUTION_CREDITS,
    tool: 'entity_resolution',
    summary: 'Resolve a name or indicator',
    description:
      'Turns a name, alias, ATT&CK id, CVE or observable into a canonical entity. Start here. If the status is ' +
      '`ambiguous`, never guess: ask again with `expected_types`, or choose among the candidates.',
    reply: ResolutionReply,
  })
  resolve(@Body() request: ResolutionRequest, @CurrentCall() call: Call): Promise<ResolutionReply> {
    return this.resolution.resolve(request, this.knowledge.inquiry(call));
  }

  @Post('entity-resolution/batch')
  @Operation({
    auth: 'apiKey',
    scope: ['read:resolution', 'batch:resolution'],
    credits: `${RESOLUTION_CREDITS} for each ok item`,
    tool: 'entity_resolution_batch',
    summary: 'Resolve up to 50 names or indicators',
    description: 'Each item is resolved on its own, and may come back `ambiguous` or `not_found`.',
    reply: ResolutionBatchReply,
  })
  resolveBatch(@Body() batch: ResolutionBatchRequest, @CurrentCall() call: Call): Promise<ResolutionBatchReply> {
    return runBatch(batch, call, {
      credits: RESOLUTION_CREDITS,
      metadata: this.knowledge.metadata(this.knowledge.inquiry(call), sourcesOfType(undefined)),
      answer: (item, itemCall) => this.resolution.resolve(item, this.knowledge.inquiry(itemCall)),
    });
  }

  @Get('entities/:canonical_id')
  @Operation({
    auth: 'apiKey',
    scope: 'read:resolution',
    credits: 1,
    agentHeaders: true,
    tool: 'get_entity',
    summary: 'Fetch an entity by its id',
    description: 'Gives the aliases, description and sources of a `canonical_id` from any earlier reply.',
    reply: EntityReply,
  })
  hydrate(@Param() path: EntityPath, @Query() options: EntityQuery, @CurrentCall() call: Call): Promise<EntityReply> {
    return this.entities.hydrate(path.canonical_id, options, this.knowledge.inquiry(call));
  }
}
