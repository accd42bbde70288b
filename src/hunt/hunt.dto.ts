import { EnvironmentContext } from '../assessments/index.js';
import { MAX_URL_LENGTH } from '../domain/index.js';
import { ListMetadata } from '../knowledge/index.js';
import {
  AgentContext,
  AnyValue,
  Choice,
  Decimal,
  Flag,
  Integer,
  List,
  Nested,
  Open,
  Reply,
  Text,
} from '../platform/index.js';
import { Resolution, Subject, SubjectRequest } from '../resolution/index.js';

export const PIVOT_TYPES = [
  'telemetry_search',
  'ioc_expansion',
  'technique_hunt',
  'asset_exposure_check',
  'identity_pivot',
  'network_pivot',
  'process_pivot',
  'case_escalation',
  'suppression_check',
] as const;
export type PivotType = (typeof PIVOT_TYPES)[number];

const PRIORITIES = ['low', 'medium', 'high', 'critical'] as const;
const RECOMMENDATIONS = ['continue', 'collect_context', 'escalate', 'suppress', 'stop'] as const;
const MODES = ['subject_led', 'observation_led'] as const;
const RESOLUTION_STATUSES = ['resolved', 'unresolved', 'not_applicable'] as const;
const DETECTION_TYPES = ['sigma_rule', 'analytic', 'log_source'] as const;

@Open()
export class ObservedValue {
  @Text({ max: 64, description: 'Such as ip, domain, url, sha256, email, process or user.', example: 'ip' })
  type?: string;

  @Text({ required: true, min: 1, max: MAX_URL_LENGTH, description: 'It may be defanged.', example: '203.0.113.7' })
  value!: string;

  @Text({ max: 64, description: 'Its part in the event, such as source or destination.' }) role?: string;
}

@Open()
export class Observed {
  @List(ObservedValue) iocs?: ObservedValue[];
  @List(Text({ max: 256 }), { description: 'ATT&CK ids or names.' }) techniques?: string[];

  @Text({
    max: 8192,
    description: 'What was seen, in words. Names, indicators and common behaviours are read from it.',
  })
  anomaly_summary?: string;

  @AnyValue({ description: 'Where it was seen: text, a list or an object. Platforms named in it rank detections.' })
  telemetry_context?: unknown;
}

@Open()
export class HuntEnvironment extends EnvironmentContext {
  @List(Text({ max: 128 }), {
    description: 'ATT&CK platforms, or names such as AWS, Okta and Ubuntu. Detections for others are left out.',
  })
  platforms?: string[];
}

@Open()
class HuntOptions {
  @Integer({ min: 1, max: 20, default: 10 }) max_pivots!: number;
  @Flag({ default: true }) include_attack_chains!: boolean;
}

export class HuntRequest extends SubjectRequest {
  @Nested(AgentContext, { required: true }) override agent_context?: AgentContext;
  @Nested(Observed, { description: 'What was seen. It may stand alone, or beside a subject.' }) observed?: Observed;
  @Nested(HuntEnvironment) environment_context?: HuntEnvironment;
  @Nested(HuntOptions) options?: HuntOptions;
}

@Reply()
export class Detection {
  @Choice(DETECTION_TYPES) type!: (typeof DETECTION_TYPES)[number];
  @Text({ example: 'New Port Forwarding Rule Added Via Netsh.EXE' }) name!: string;
  @Text({ description: "It hydrates as evidence; a rule's, with its text." }) evidence_id!: string;
  @Text({ optional: true, description: 'Of an analytic or a log source.' }) canonical_id?: string;
  @Text({ optional: true, example: 'windows/process_creation' }) log_source?: string;
  @List(Text(), { optional: true }) platforms?: readonly string[];
  @Text({ optional: true, example: 'high' }) level?: string;
  @Text({ optional: true }) author?: string;
  @Text({ optional: true, description: 'What an analytic looks for, or which events of a log it reads.' })
  summary?: string;
}

@Reply()
export class Pivot {
  @Choice(PIVOT_TYPES) pivot_type!: PivotType;
  @Choice(PRIORITIES) priority!: (typeof PRIORITIES)[number];
  @Text() question!: string;
  @Text({ description: 'What to search for, in words.' }) query_intent!: string;
  @Text() why!: string;
  @Decimal({ min: 0, max: 1, description: 'How well the evidence supports the reason.' }) confidence!: number;
  @List(Text()) required_fields!: readonly string[];
  @Text({ example: 'last 90 days' }) time_window!: string;
  @List(Subject) related_entities!: Subject[];
  @List(Text()) evidence_refs!: readonly string[];
  @List(Text()) caveats!: readonly string[];
  @List(Detection) detections!: readonly Detection[];
}

@Reply()
class ChainStep {
  @Text({ example: 'Initial Access' }) tactic!: string;
  @Text({ example: 'T1190' }) technique!: string;
  @Text({ example: 'Exploit Public-Facing Application' }) technique_name!: string;
  @Text() reason!: string;
}

@Reply()
export class AttackChain {
  @Text({ example: 'chain--actor--apt29' }) chain_id!: string;
  @Decimal({ min: 0, max: 1 }) confidence!: number;
  @List(Text()) evidence_refs!: string[];
  @List(ChainStep, { description: 'In the order of the tactics.' }) steps!: ChainStep[];
}

@Reply()
export class NextDecision {
  @Choice(RECOMMENDATIONS) recommendation!: (typeof RECOMMENDATIONS)[number];
  @Text() reason!: string;
}

@Reply()
class ObservationVerdict extends Subject {
  @Text({ example: 'unknown' }) disposition!: string;
}

@Reply()
class HuntMetadata extends ListMetadata {
  @Integer({ description: 'How many pivots there were to choose from.' }) candidate_count!: number;
  @List(Text(), { description: 'The ATT&CK platforms that detections were limited to.' }) platforms!: string[];
  @List(ObservationVerdict, { description: 'The observables, worst first.' }) observables!: ObservationVerdict[];
}

@Reply()
export class HuntReply {
  @Choice(MODES) mode!: (typeof MODES)[number];
  @Choice(RESOLUTION_STATUSES) resolution_status!: (typeof RESOLUTION_STATUSES)[number];
  @Nested(Subject, { nullable: true }) subject!: Subject | null;
  @Nested(Resolution, { optional: true, description: 'When the name is unresolved, with any candidates.' })
  resolution?: Resolution;
  @List(Pivot) recommended_pivots!: Pivot[];
  @List(AttackChain) likely_attack_chains!: AttackChain[];
  @Nested(NextDecision) next_decision!: NextDecision;
  @List(Text()) caveats!: string[];
  @Nested(HuntMetadata) metadata!: HuntMetadata;
}
