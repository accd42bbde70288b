import { Module } from '@nestjs/common';
import { AssessmentsModule } from '../assessments/index.js';
import { ResolutionModule } from '../resolution/index.js';
import { ExposureReader } from './exposures.js';
import { HuntController } from './hunt.controller.js';
import { HuntService } from './hunt.service.js';
import { ObservationReader } from './observations.js';

@Module({
  imports: [ResolutionModule, AssessmentsModule],
  controllers: [HuntController],
  providers: [HuntService, ObservationReader, ExposureReader],
  exports: [HuntService],
})
export class HuntModule {}
