import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeService } from '../../knowledge/index.js';
import { Call, CurrentCall, Operation } from '../../platform/index.js';
import type { AssessmentReply } from '../assessment.dto.js';
import { AssessmentService } from '../assessment.service.js';
import type { AssessmentKind } from '../assessor.js';
import { IocAssessmentReply, IocAssessmentRequest } from './ioc-assessment.dto.js';
import { IocAssessor } from './ioc.assessor.js';

export const IOC_ASSESSMENT: AssessmentKind = {
  name: 'ioc_assessment',
  credits: 6,
  request: IocAssessmentRequest,
  assessor: IocAssessor,
};

@Controller('v2')
export class IocAssessmentsController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly assessments: AssessmentService,
  ) {}

  @Post('ioc-assessments')
  @Operation({
    auth: 'apiKey',
    scope: 'read:assessments',
    credits: IOC_ASSESSMENT.credits,
    tool: 'ioc_assessment',
    summary: 'Judge an address, domain, URL, hash or email address',
    description:
      'Says whether a value is malicious, suspicious, benign or unknown, why, and what to do. It may be defanged. ' +
      'Send a whole URL rather than its host: a bad URL never condemns a shared host, and a good host never clears a URL.',
    reply: IocAssessmentReply,
    errors: [400],
  })
  assess(@Body() request: IocAssessmentRequest, @CurrentCall() call: Call): Promise<AssessmentReply> {
    return this.assessments.assess(IOC_ASSESSMENT, request, this.knowledge.inquiry(call));
  }
}
