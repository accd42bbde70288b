import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeService } from '../../knowledge/index.js';
import { Call, CurrentCall, Operation } from '../../platform/index.js';
import type { AssessmentReply } from '../assessment.dto.js';
import { AssessmentService } from '../assessment.service.js';
import type { AssessmentKind } from '../assessor.js';
import {
  CveAssessmentReply,
  CveAssessmentRequest,
  EnvironmentAssessmentReply,
  EnvironmentAssessmentRequest,
} from './assessment.dto.js';
import { CveAssessor } from './cve.assessor.js';
import { EnvironmentAssessor } from './environment.assessor.js';

export const CVE_ASSESSMENT: AssessmentKind = {
  name: 'cve_assessment',
  credits: 8,
  request: CveAssessmentRequest,
  assessor: CveAssessor,
};

export const ENVIRONMENT_ASSESSMENT: AssessmentKind<EnvironmentAssessmentRequest> = {
  name: 'environment_assessment',
  credits: 10,
  request: EnvironmentAssessmentRequest,
  subjectOptional: true,
  assessor: EnvironmentAssessor,
};

@Controller('v2')
export class VulnerabilityAssessmentsController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly assessments: AssessmentService,
  ) {}

  @Post('cve-assessments')
  @Operation({
    auth: 'apiKey',
    scope: 'read:assessments',
    credits: CVE_ASSESSMENT.credits,
    tool: 'cve_assessment',
    summary: 'Judge how far a CVE is exploited',
    description:
      'Gives the KEV listing, EPSS, CVSS and SSVC of a CVE, and how urgent it is. Its confidence is support for known ' +
      'exploitation. To learn whether your own versions are affected, use the environment assessment.',
    reply: CveAssessmentReply,
    errors: [400],
  })
  assessCve(@Body() request: CveAssessmentRequest, @CurrentCall() call: Call): Promise<AssessmentReply> {
    return this.assessments.assess(CVE_ASSESSMENT, request, this.knowledge.inquiry(call));
  }

  @Post('environment-assessments')
  @Operation({
    auth: 'apiKey',
    scope: 'read:assessments',
    credits: ENVIRONMENT_ASSESSMENT.credits,
    tool: 'environment_assessment',
    summary: 'Judge whether a CVE or threat affects an inventory',
    description:
      'Says of each product whether it is affected, unaffected or unknown, with the reason, range and fix. Give full ' +
      'versions. Without a query it checks every known-exploited CVE. Unknown is no all-clear: read the reason.',
    reply: EnvironmentAssessmentReply,
    errors: [400],
  })
  assessEnvironment(
    @Body() request: EnvironmentAssessmentRequest,
    @CurrentCall() call: Call,
  ): Promise<AssessmentReply> {
    return this.assessments.assess(ENVIRONMENT_ASSESSMENT, request, this.knowledge.inquiry(call));
  }
}
