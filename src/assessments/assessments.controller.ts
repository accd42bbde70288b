import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeService } from '../knowledge/index.js';
import { Call, CurrentCall, Operation } from '../platform/index.js';
import { AssessmentReply, AssessmentRequest } from './assessment.dto.js';
import { AssessmentService } from './assessment.service.js';
import { IocAssessmentReply, IocAssessmentRequest } from './ioc/ioc-assessment.dto.js';
import {
  ACTOR_ASSESSMENT,
  CVE_ASSESSMENT,
  ENVIRONMENT_ASSESSMENT,
  IOC_ASSESSMENT,
  THREAT_ASSESSMENT,
} from './kinds.js';
import {
  CveAssessmentReply,
  CveAssessmentRequest,
  EnvironmentAssessmentReply,
  EnvironmentAssessmentRequest,
} from './vulnerabilities/assessment.dto.js';

@Controller('v2')
export class AssessmentsController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly assessments: AssessmentService,
  ) {}

  @Post('threat-assessments')
  @Operation({
    auth: 'apiKey',
    scope: 'read:assessments',
    credits: THREAT_ASSESSMENT.credits,
    tool: 'threat_assessment',
    summary: 'Assess any entity',
    description:
      'Gives an urgency, its reasons and next steps for any subject, by the specific assessor where there is one. ' +
      'On `entity_ambiguous`, send one of the candidates as `subject`.',
    reply: AssessmentReply,
    errors: [400],
  })
  assessThreat(@Body() request: AssessmentRequest, @CurrentCall() call: Call): Promise<AssessmentReply> {
    return this.assessments.assess(THREAT_ASSESSMENT, request, this.knowledge.inquiry(call));
  }

  @Post('actor-assessments')
  @Operation({
    auth: 'apiKey',
    scope: 'read:assessments',
    credits: ACTOR_ASSESSMENT.credits,
    tool: 'actor_assessment',
    summary: 'Assess a threat actor',
    description:
      "Weighs an actor's capability and recent activity. Put your sector and countries in `context.targeted_industries` " +
      'and `context.targeted_regions` to learn whether it targets them. On `entity_ambiguous`, send a candidate as `subject`.',
    reply: AssessmentReply,
    errors: [400],
  })
  assessActor(@Body() request: AssessmentRequest, @CurrentCall() call: Call): Promise<AssessmentReply> {
    return this.assessments.assess(ACTOR_ASSESSMENT, request, this.knowledge.inquiry(call));
  }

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
  assessIoc(@Body() request: IocAssessmentRequest, @CurrentCall() call: Call): Promise<AssessmentReply> {
    return this.assessments.assess(IOC_ASSESSMENT, request, this.knowledge.inquiry(call));
  }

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
