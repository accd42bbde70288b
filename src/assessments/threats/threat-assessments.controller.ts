import { Body, Controller, Post } from '@nestjs/common';
import { KnowledgeService } from '../../knowledge/index.js';
import { Call, CurrentCall, Operation } from '../../platform/index.js';
import { AssessmentReply, AssessmentRequest } from '../assessment.dto.js';
import { AssessmentService } from '../assessment.service.js';
import { ACTOR_ASSESSMENT, THREAT_ASSESSMENT } from './threat-kinds.js';

@Controller('v2')
export class ThreatAssessmentsController {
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
}
