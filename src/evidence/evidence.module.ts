import { Module } from '@nestjs/common';
import { ResolutionModule } from '../resolution/index.js';
import { EvidenceController } from './evidence.controller.js';
import { EvidenceService } from './evidence.service.js';
import { CveEvidenceFinder } from './finders/cve.finder.js';
import { GraphEvidenceFinder } from './finders/graph.finder.js';
import { IndicatorEvidenceFinder } from './finders/indicator.finder.js';
import { ReportEvidenceFinder } from './finders/report.finder.js';
import { RuleEvidenceFinder } from './finders/rule.finder.js';

@Module({
  imports: [ResolutionModule],
  controllers: [EvidenceController],
  providers: [
    EvidenceService,
    GraphEvidenceFinder,
    IndicatorEvidenceFinder,
    CveEvidenceFinder,
    ReportEvidenceFinder,
    RuleEvidenceFinder,
  ],
  exports: [EvidenceService],
})
export class EvidenceModule {}
