import { ListMetadata } from '../knowledge/index.js';
import {
  AgentContext,
  Choice,
  Decimal,
  Flag,
  Integer,
  List,
  Nested,
  OneOf,
  Open,
  OpenObject,
  Reply,
  Text,
  Timestamp,
} from '../platform/index.js';
import { Resolution, Subject, SubjectRequest } from '../resolution/index.js';
import { type Level, LEVELS, URGENCIES, type Urgency } from './verdict.js';

const DETAIL_LEVELS = ['brief', 'standard', 'deep'] as const;
export type DetailLevel = (typeof DETAIL_LEVELS)[number];

@Open()
export class AssessmentOptions {
  @Choice(DETAIL_LEVELS, { default: 'standard', description: 'Bounds the length of lists. It never changes a score.' })
  detail_level!: DetailLevel;

  @Flag({ default: false, description: 'Needs the scope debug:assessments.' }) include_debug!: boolean;
}

@Open()
export class TimeRange {
  @Timestamp() start?: string;
  @Timestamp() end?: string;
}

export class ClaimedEvidence {
  @Text({ required: true, max: 1024 }) id!: string;
  @Text({ max: 100 }) type?: string;
}

const Phrases = (description: string): PropertyDecorator => List(Text({ max: 512 }), { description });

/** What the caller knows or believes. It counts, but always as a claim and never as evidence. */
export class AssessmentContext {
  @Phrases("The caller's products that it believes are affected.") affected_cpes?: string[];
  @Text({ max: 100, description: 'Such as active, ongoing, dormant or ended.' }) campaign_status?: string;
  @List(OneOf([Text({ max: 1024 }), ClaimedEvidence])) evidence_refs?: (string | ClaimedEvidence)[];
  @Text({ max: 100, description: 'low, medium or high.' }) intel_confidence?: string;
  @Flag() known_exploited?: boolean;
  @Phrases('Organisations that the caller knows were targeted.') known_targets?: string[];
  @Phrases('Sectors, as people write them.') targeted_industries?: string[];
  @Phrases('Countries or regions, as people write them.') targeted_regions?: string[];
}

export class AssessmentRequest extends SubjectRequest {
  @Nested(AgentContext, { required: true }) override agent_context?: AgentContext;
  @Nested(AssessmentContext) context?: AssessmentContext;
  @Nested(AssessmentOptions) options?: AssessmentOptions;
  @Nested(TimeRange, { description: 'Only activity within it counts.' }) time_range?: TimeRange;
}

@Reply()
export class AssessmentPriority {
  @Choice(URGENCIES, { example: 'this_week' }) decision_urgency!: Urgency;
  @Decimal({ min: 0, max: 1, example: 0.64 }) ranking_score!: number;
}

@Reply()
@Open()
export class AssessmentSignals extends AssessmentPriority {
  @Choice(LEVELS, { example: 'high' }) environment_threat!: Level;
  @Choice(LEVELS, { example: 'high' }) action_confidence!: Level;
  @Text({ example: 'hunt' }) recommended_action_type!: string;
}

@Reply()
export class EvidenceReference {
  @Text({ example: 'entry--kev--CVE-2024-3400' }) id!: string;
  @Text({ example: 'kev_listing' }) type!: string;
}

@Reply()
export class ScoreComponentItem {
  @Text({ example: 'recent_activity' }) name!: string;
  @Decimal({ example: 0.21 }) value!: number;
  @List(Text()) evidence_ids!: string[];
}

@Reply()
export class AssessmentMetadata extends ListMetadata {
  @Choice(DETAIL_LEVELS, { example: 'standard' }) detail_level!: DetailLevel;
  @List(ScoreComponentItem, { description: 'Their values add up to ranking_score.' })
  score_components!: ScoreComponentItem[];
}

/** An operation's reply class extends this to document its own signals and metadata. */
@Reply()
export class AssessmentReply {
  @Text({ example: 'actor_assessment' }) assessment_type!: string;
  @Text() trace_id!: string;
  @Integer({ description: 'Epoch seconds.' }) timestamp!: number;
  @OpenObject({ description: 'What was asked.' }) input!: object;
  @Nested(Resolution) resolution!: Resolution;
  @Nested(Subject, { nullable: true }) subject!: Subject | null;
  @Nested(AssessmentPriority) priority!: AssessmentPriority;
  @Nested(AssessmentSignals) signals!: AssessmentSignals;
  @Decimal({ min: 0, max: 1, description: 'How well the evidence supports the verdict.', example: 0.9 })
  confidence!: number;
  @List(Text()) rationale_codes!: string[];
  @List(Text()) recommended_actions!: string[];
  @List(Text()) caveats!: string[];
  @List(EvidenceReference) evidence_refs!: EvidenceReference[];
  @Nested(AssessmentMetadata) metadata!: AssessmentMetadata;
  @OpenObject({ optional: true }) debug?: object | undefined;
}
