import { Module } from '@nestjs/common';
import { AssessmentsModule } from '../assessments/index.js';
import { EvidenceModule } from '../evidence/index.js';
import { HuntModule } from '../hunt/index.js';
import { RelationshipsModule } from '../relationships/index.js';
import { ResolutionModule } from '../resolution/index.js';
import { InvestigationService } from './investigation.service.js';
import { InvestigationsController } from './investigations.controller.js';

@Module({
  imports: [ResolutionModule, AssessmentsModule, EvidenceModule, RelationshipsModule, HuntModule],
  controllers: [InvestigationsController],
  providers: [InvestigationService],
})
export class InvestigationsModule {}
