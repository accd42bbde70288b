import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeService } from '../knowledge/index.js';
import { Call, CurrentCall, Operation, runBatch } from '../platform/index.js';
import { sourcesOfType } from '../resolution/index.js';
import {
  RelationshipsBatchReply,
  RelationshipsBatchRequest,
  RelationshipsReply,
  RelationshipsRequest,
} from './relationships.dto.js';
import { RelationshipsService } from './relationships.service.js';

export const RELATIONSHIPS_CREDITS = 3;

@Controller('v2/relationships')
export class RelationshipsController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly relationships: RelationshipsService,
  ) {}

  @Post()
  @Operation({
    auth: 'apiKey',
    scope: 'read:relationships',
    credits: RELATIONSHIPS_CREDITS,
    tool: 'relationships',
    summary: "List an entity's related entities",
    description:
      'Pivots from an entity to its actors, campaigns, malware, sectors, indicators and techniques. Ask for ' +
      'detection_strategy, analytic, data_component or data_source to learn how to detect it. On ' +
      '`entity_ambiguous`, send one of the candidates as `subject`.',
    reply: RelationshipsReply,
    errors: [400, 410],
  })
  find(@Body() request: RelationshipsRequest, @CurrentCall() call: Call): Promise<RelationshipsReply> {
    return this.relationships.find(request, this.knowledge.inquiry(call));
  }

  @Post('batch')
  @Operation({
    auth: 'apiKey',
    scope: ['read:relationships', 'batch:relationships'],
    credits: `${RELATIONSHIPS_CREDITS} for each ok item`,
    summary: 'List the related entities of up to 50 entities',
    reply: RelationshipsBatchReply,
  })
  findBatch(@Body() batch: RelationshipsBatchRequest, @CurrentCall() call: Call): Promise<RelationshipsBatchReply> {
    return runBatch(batch, call, {
      credits: RELATIONSHIPS_CREDITS,
      metadata: this.knowledge.metadata(this.knowledge.inquiry(call), sourcesOfType(undefined)),
      answer: (item, itemCall) => this.relationships.find(item, this.knowledge.inquiry(itemCall)),
    });
  }
}
