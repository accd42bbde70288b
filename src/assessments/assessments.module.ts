import { Module } from '@nestjs/common';
import { EvidenceModule } from '../evidence/index.js';
import { ResolutionModule } from '../resolution/index.js';
import { ASSESSMENT_KINDS, AssessmentService } from './assessment.service.js';
import { AssessmentBatchController } from './batch.controller.js';
import { IOC_CONTROLLERS, IOC_SERVICES } from './ioc/index.js';
import { KINDS } from './kinds.js';
import { ThreatAssessmentsController } from './threats/threat-assessments.controller.js';
import { VULNERABILITY_CONTROLLERS, VULNERABILITY_SERVICES } from './vulnerabilities/index.js';

const services = [
  AssessmentService,
  ...KINDS.map(({ assessor }) => assessor),
  ...IOC_SERVICES,
  ...VULNERABILITY_SERVICES,
];

@Module({
  imports: [ResolutionModule, EvidenceModule],
  controllers: [
    ThreatAssessmentsController,
    ...IOC_CONTROLLERS,
    ...VULNERABILITY_CONTROLLERS,
    AssessmentBatchController,
  ],
  providers: [{ provide: ASSESSMENT_KINDS, useValue: KINDS }, ...services],
  exports: services,
})
export class AssessmentsModule {}
