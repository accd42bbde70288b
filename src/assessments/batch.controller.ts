import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeMetadata, KnowledgeService } from '../knowledge/index.js';
import {
  BatchReply,
  BatchRequest,
  Call,
  Choice,
  CurrentCall,
  Deferred,
  OneOf,
  Operation,
  OptionalAgentRequest,
  readPart,
  runBatch,
} from '../platform/index.js';
import { sourcesOfType } from '../resolution/index.js';
import { AssessmentReply } from './assessment.dto.js';
import { AssessmentService } from './assessment.service.js';
import type { AssessmentKind } from './assessor.js';
import { KINDS } from './kinds.js';

const KIND_NAMED = new Map(KINDS.map((kind) => [kind.name, kind]));

class AssessmentBatchItem extends OptionalAgentRequest {
  @Choice([...KIND_NAMED.keys()], { required: true, example: 'threat_assessment' }) assessment_type!: string;

  @Deferred(OneOf([...new Set(KINDS.map(({ request }) => request))]), {
    required: true,
    description: 'The body of the single operation.',
    example: { query: 'Midnight Blizzard' },
  })
  payload!: unknown;
}

class AssessmentBatchRequest extends BatchRequest(AssessmentBatchItem) {}
class AssessmentBatchReply extends BatchReply(AssessmentReply, KnowledgeMetadata) {}

@Controller('v2')
export class AssessmentBatchController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly assessments: AssessmentService,
  ) {}

  @Post('assessments/batch')
  @Operation({
    auth: 'apiKey',
    scope: ['read:assessments', 'batch:assessments'],
    credits: 'each ok item at the price of its single operation',
    tool: 'assessments_batch',
    summary: 'Run up to 50 assessments of any kinds',
    description:
      'Use it to triage the indicators, CVEs and names of one alert together. Each item succeeds or fails on its own.',
    reply: AssessmentBatchReply,
  })
  assess(@Body() batch: AssessmentBatchRequest, @CurrentCall() call: Call): Promise<AssessmentBatchReply> {
    return runBatch(batch, call, {
      metadata: this.knowledge.metadata(this.knowledge.inquiry(call), sourcesOfType(undefined)),
      answer: ({ assessment_type, payload }, itemCall) => {
        const kind = KIND_NAMED.get(assessment_type) as AssessmentKind;
        itemCall.credits = kind.credits;
        return this.assessments.assess(
          kind,
          readPart(kind.request, payload, itemCall, 'payload'),
          this.knowledge.inquiry(itemCall),
        );
      },
    });
  }
}
