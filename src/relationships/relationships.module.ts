import { Module } from '@nestjs/common';
import { ResolutionModule } from '../resolution/index.js';
import { DetectionFinder } from './finders/detection.finder.js';
import { GraphRelationshipFinder } from './finders/graph.finder.js';
import { IndicatorRelationshipFinder } from './finders/indicator.finder.js';
import { RelationshipsController } from './relationships.controller.js';
import { RelationshipsService } from './relationships.service.js';

@Module({
  imports: [ResolutionModule],
  controllers: [RelationshipsController],
  providers: [RelationshipsService, GraphRelationshipFinder, DetectionFinder, IndicatorRelationshipFinder],
  exports: [RelationshipsService],
})
export class RelationshipsModule {}
