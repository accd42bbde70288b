import { Module } from '@nestjs/common';
import { ResolutionModule } from '../resolution/index.js';
import { AssessmentService } from './assessment.service.js';
import { AssessmentsController } from './assessments.controller.js';
import { AssessmentBatchController } from './batch.controller.js';
import { KINDS } from './kinds.js';

@Module({
  imports: [ResolutionModule],
  controllers: [AssessmentsController, AssessmentBatchController],
  providers: [AssessmentService, ...KINDS.map(({ assessor }) => assessor)],
  exports: [AssessmentService],
})
export class AssessmentsModule {}
