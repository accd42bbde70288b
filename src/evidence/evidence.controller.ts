import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { KnowledgeService } from '../knowledge/index.js';
import { Call, CurrentCall, Operation, runBatch } from '../platform/index.js';
import { sourcesOfType } from '../resolution/index.js';
import {
  EvidenceBatchReply,
  EvidenceBatchRequest,
  EvidencePath,
  EvidenceReply,
  EvidenceRequest,
  HydratedEvidence,
} from './evidence.dto.js';
import { EvidenceService } from './evidence.service.js';

export const EVIDENCE_CREDITS = 3;

@Controller('v2/evidence')
export class EvidenceController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly evidence: EvidenceService,
  ) {}

  @Post()
  @Operation({
    auth: 'apiKey',
    scope: 'read:evidence',
    credits: EVIDENCE_CREDITS,
    tool: 'claim_evidence',
    summary: 'Find the records that bear on a claim',
    description:
      'Lists what supports or contradicts a claim about an entity, statements before mentions. Use it to check a ' +
      'claim before acting on it. On `entity_ambiguous`, send one of the candidates as `subject`.',
    reply: EvidenceReply,
    errors: [400, 410],
  })
  find(@Body() request: EvidenceRequest, @CurrentCall() call: Call): Promise<EvidenceReply> {
    return this.evidence.find(request, this.knowledge.inquiry(call));
  }

  @Post('batch')
  @Operation({
    auth: 'apiKey',
    scope: ['read:evidence', 'batch:evidence'],
    credits: `${EVIDENCE_CREDITS} for each ok item`,
    summary: 'Find the evidence for up to 50 claims',
    reply: EvidenceBatchReply,
  })
  findBatch(@Body() batch: EvidenceBatchRequest, @CurrentCall() call: Call): Promise<EvidenceBatchReply> {
    return runBatch(batch, call, {
      credits: EVIDENCE_CREDITS,
      metadata: this.knowledge.metadata(this.knowledge.inquiry(call), sourcesOfType(undefined)),
      answer: (item, itemCall) => this.evidence.find(item, this.knowledge.inquiry(itemCall)),
    });
  }

  @Get(':evidence_id')
  @Operation({
    auth: 'apiKey',
    scope: 'read:evidence',
    credits: 1,
    agentHeaders: true,
    tool: 'get_evidence',
    summary: 'Fetch a record by its evidence id',
    description:
      'Gives the record behind an evidence id from any earlier reply, with its source and licence. Use it to cite.',
    reply: HydratedEvidence,
  })
  hydrate(@Param() path: EvidencePath, @CurrentCall() call: Call): Promise<HydratedEvidence> {
    return this.evidence.hydrate(path.evidence_id, this.knowledge.inquiry(call));
  }
}
