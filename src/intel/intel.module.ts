import { Module } from '@nestjs/common';
import { ResolutionModule } from '../resolution/index.js';
import { ExtractionService } from './extraction/extraction.service.js';
import { IntelController } from './intel.controller.js';
import { IntelSearchService } from './search/intel-search.service.js';

@Module({
  imports: [ResolutionModule],
  controllers: [IntelController],
  providers: [IntelSearchService, ExtractionService],
})
export class IntelModule {}
