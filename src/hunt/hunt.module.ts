import { Module } from '@nestjs/common';
import { ResolutionModule } from '../resolution/index.js';
import { HuntController } from './hunt.controller.js';
import { HuntService } from './hunt.service.js';
import { ObservationReader } from './observations.js';

@Module({
  imports: [ResolutionModule],
  controllers: [HuntController],
  providers: [HuntService, ObservationReader],
  exports: [HuntService],
})
export class HuntModule {}
