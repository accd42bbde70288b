import { AssessmentOptions, AssessmentReply, EnvironmentContext } from '../assessments/index.js';
import type { TypeName } from '../domain/index.js';
import { EvidenceReply } from '../evidence/index.js';
import { HuntReply } from '../hunt/index.js';
import { ListMetadata } from '../knowledge/index.js';
import { AgentRequest, Integer, List, Nested, Reply, Text } from '../platform/index.js';
import { RelationshipsReply } from '../relationships/index.js';
import { ExpectedTypes, Query, Resolution } from '../resolution/index.js';

export class InvestigatedEnvironment extends EnvironmentContext {
  @List(Text({ max: 128 }), { description: 'Limits the detections of the hunt pivots.' }) platforms?: string[];
}

export class InvestigationRequest extends AgentRequest {
  @Query({ required: true }) query!: string;
  @ExpectedTypes() expected_types?: TypeName[];
  @Nested(InvestigatedEnvironment) environment_context?: InvestigatedEnvironment;
  @Nested(AssessmentOptions, { default: {} }) options!: AssessmentOptions;
}

@Reply()
export class InvestigationStep {
  @Text({ example: 'entity_resolution' }) operation!: string;
  @Integer({ example: 1 }) credits!: number;
}

@Reply()
export class InvestigationMetadata extends ListMetadata {
  @List(InvestigationStep, { description: 'The steps that ran. The price is their sum.' }) steps!: InvestigationStep[];
}

const UNLESS_UNRESOLVED = { nullable: true, description: 'Null unless the query resolved.' };

@Reply()
export class InvestigationReply {
  @Text({ example: 'Midnight Blizzard' }) input!: string;
  @Nested(Resolution) resolution!: Resolution;
  @Nested(AssessmentReply, UNLESS_UNRESOLVED) assessment!: AssessmentReply | null;
  @Nested(EvidenceReply, UNLESS_UNRESOLVED) evidence!: EvidenceReply | null;
  @Nested(RelationshipsReply, UNLESS_UNRESOLVED) relationships!: RelationshipsReply | null;
  @Nested(HuntReply, UNLESS_UNRESOLVED) hunt_pivots!: HuntReply | null;
  @Nested(InvestigationMetadata) metadata!: InvestigationMetadata;
}
