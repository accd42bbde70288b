import {
  ENTITY_TYPES,
  type EntityType,
  type Identity,
  MAX_URL_LENGTH,
  TYPE_NAMES,
  type TypeName,
} from '../domain/index.js';
import { type Inquiry, KnowledgeMetadata, ListMetadata, shownName } from '../knowledge/index.js';
import {
  AgentRequest,
  BatchReply,
  BatchRequest,
  Choice,
  Decimal,
  type Field,
  Flag,
  Integer,
  List,
  Nested,
  OpenObject,
  OptionalAgentRequest,
  Reply,
  Text,
} from '../platform/index.js';
import { MATCH_TYPES, type MatchType, RESOLUTION_STATUSES, type ResolutionStatus } from './matching/match.js';

export const MAX_QUERY_LENGTH = 1024;

export const ExpectedTypes = (): Field =>
  List(Choice(TYPE_NAMES, { anyCase: true }), {
    description: 'Only these types are considered. `ioc` is any observable.',
  });

export const Query = (options: { required?: boolean } = {}): Field =>
  Text({
    ...options,
    min: 1,
    max: MAX_URL_LENGTH,
    description: 'A name, alias, id, CVE or observable. At most 1,024 characters, or 8,192 for a URL.',
    example: 'Midnight Blizzard',
  });

export class ResolutionOptions {
  @Flag({ default: false }) include_aliases!: boolean;
  @Flag({ default: false }) include_metadata!: boolean;
  @Integer({ min: 1, max: 25, default: 5, description: 'How many candidates.' }) max_results!: number;
}

export class ResolutionRequest extends AgentRequest {
  @Query({ required: true }) query!: string;
  @ExpectedTypes() expected_types?: TypeName[];
  @Nested(ResolutionOptions) resolution?: ResolutionOptions;
}

export class ResolutionBatchRequest extends BatchRequest(ResolutionRequest) {}

export class SubjectInput {
  @Choice(TYPE_NAMES, { required: true, anyCase: true, example: 'actor' }) entity_type!: TypeName;
  @Text({ max: MAX_QUERY_LENGTH, example: 'actor--apt29' }) canonical_id?: string;
  @Text({ max: MAX_URL_LENGTH }) canonical_name?: string;
}

/** The base of a request about one entity. Those that need an agent context declare it again as required. */
export class SubjectRequest extends OptionalAgentRequest {
  @Nested(SubjectInput, { description: 'An entity from an earlier reply. It wins over `query`.' })
  subject?: SubjectInput;
  @Query() query?: string;
  @ExpectedTypes() expected_types?: TypeName[];
  @Nested(ResolutionOptions) resolution?: ResolutionOptions;
}

@Reply()
export class Subject {
  @Text({ example: 'actor--apt29' }) canonical_id!: string;
  @Choice(ENTITY_TYPES) entity_type!: EntityType;
  @Text({ example: 'APT29' }) canonical_name!: string;
}

export function toSubject({ id, type, name }: Identity): Subject {
  return { canonical_id: id, entity_type: type, canonical_name: name };
}

/** The subject of a reply, which may be too long to repeat. */
export function shownSubject({ id, type, name }: Identity, inquiry: Inquiry): Subject {
  return { canonical_id: id, entity_type: type, canonical_name: shownName(name, inquiry) };
}

@Reply()
export class Candidate extends Subject {
  @Choice(MATCH_TYPES, { example: 'alias' }) match_type!: MatchType;
  @Decimal({ min: 0, max: 1, example: 0.975 }) score!: number;
  @Text({ example: 'Midnight Blizzard' }) matched_on!: string;
  @List(Text(), { description: 'Empty without `include_aliases`.' }) aliases!: readonly string[];
  @OpenObject({ description: 'Empty without `include_metadata`.' }) metadata!: object;
}

export const INPUT_MODES = ['subject', 'query'] as const;
export type InputMode = (typeof INPUT_MODES)[number];

@Reply()
export class Resolution {
  @Choice(RESOLUTION_STATUSES) status!: ResolutionStatus;
  @Choice(INPUT_MODES, { example: 'query' }) input_mode!: InputMode;
  @Text({ nullable: true, example: 'actor--apt29' }) canonical_id!: string | null;
  @Text({ nullable: true, example: 'APT29' }) canonical_name!: string | null;
  @Choice(ENTITY_TYPES, { nullable: true }) entity_type!: EntityType | null;
  @Decimal({ min: 0, max: 1, example: 0.975 }) resolution_confidence!: number;
  @List(Candidate) candidates!: Candidate[];
  @Integer({ description: 'How many candidates there were before the list was cut.', example: 1 })
  candidate_count!: number;
}

@Reply()
export class ResolutionReply {
  @Text({ example: 'Midnight Blizzard' }) input!: string;
  @Nested(Resolution) resolution!: Resolution;
  @Nested(ListMetadata) metadata!: ListMetadata;
}

export class ResolutionBatchReply extends BatchReply(ResolutionReply, KnowledgeMetadata) {}
