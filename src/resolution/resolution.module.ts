import { Module } from '@nestjs/common';
import { EntityService } from './entity.service.js';
import { HealthController } from './health.controller.js';
import { CveLookup } from './lookups/cve.lookup.js';
import { IndicatorLookup } from './lookups/indicator.lookup.js';
import { ResolutionController } from './resolution.controller.js';
import { ResolutionService } from './resolution.service.js';
import { SubjectService } from './subject.service.js';

@Module({
  controllers: [ResolutionController, HealthController],
  providers: [EntityService, ResolutionService, SubjectService, IndicatorLookup, CveLookup],
  exports: [EntityService, ResolutionService, SubjectService],
})
export class ResolutionModule {}
