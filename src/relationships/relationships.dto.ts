import { TYPE_NAMES, type TypeName } from '../domain/index.js';
import { PageCursor, SectorContext } from '../evidence/index.js';
import { KnowledgeMetadata, ListMetadata, type Predicate, PREDICATES } from '../knowledge/index.js';
import {
  BatchReply,
  BatchRequest,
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
import {
  INPUT_MODES,
  type InputMode,
  MAX_QUERY_LENGTH,
  Resolution,
  Subject,
  SubjectRequest,
} from '../resolution/index.js';
import { type Direction, RELATED_TYPES, type RelatedType } from './related.js';

export class RelationshipsRequest extends SubjectRequest {
  @Text({ min: 1, max: MAX_QUERY_LENGTH, example: 'Midnight Blizzard' }) override query?: string;

  @List(Choice(TYPE_NAMES), { description: 'Default: actor, campaign, malware, sector, ioc and technique.' })
  relationship_types?: TypeName[];

  @List(Choice(PREDICATES), { description: 'Only links with one of these meanings.' }) predicates?: Predicate[];
  @Choice(['outgoing', 'incoming', 'both'], { default: 'both' }) direction!: Direction | 'both';
  @Text({ max: 100, description: 'An ATT&CK platform, in any letter case.' }) platform?: string;
  @Flag({ default: false, description: 'Also revoked, deprecated and expired things.' }) include_inactive!: boolean;
  @Nested(SectorContext, { description: 'That sector, and the threats that target it, rank first.' })
  context?: SectorContext;
  @Integer({ min: 1, max: 100, default: 10 }) max_results!: number;
  @PageCursor() cursor?: string;
}

export class RelationshipsBatchRequest extends BatchRequest(RelationshipsRequest) {}

@Reply()
@Open()
export class RelationshipMetadata {
  @Choice(PREDICATES) predicate!: Predicate;
  @Choice(['outgoing', 'incoming'], { description: 'Of the last step, as seen from the subject.' })
  direction!: Direction;
  @List(Text(), { description: 'The first few; `evidence_count` says how many there are.' })
  evidence_ids!: readonly string[];
  @List(Text(), { optional: true, description: 'The ids from the subject to the target, for several steps.' }) path?:
    readonly string[] | undefined;
  @Text({ optional: true }) indicator_type?: string | undefined;
  @Text({ optional: true, example: 'S0154' }) external_id?: string | undefined;
}

@Reply()
export class RelationshipItem {
  @Text({ example: 'malware--cobalt-strike' }) canonical_id!: string;
  @Text({
    description: 'A URL of over 2,048 characters is abridged. Its entity has it whole.',
    example: 'Cobalt Strike',
  })
  canonical_name!: string;
  @Choice(RELATED_TYPES, { example: 'malware' }) target_entity_type!: RelatedType;
  @Choice(RELATED_TYPES, { example: 'malware', description: 'The requested type that it answers.' })
  relationship_type!: RelatedType;
  @Integer({ example: 1 }) evidence_count!: number;
  @Decimal({ min: 0, max: 1, example: 0.85 }) score!: number;
  @Text({ optional: true }) last_seen?: string | undefined;
  @Nested(RelationshipMetadata) metadata!: RelationshipMetadata;
}

@Reply()
export class RelationshipsReply {
  @Choice(['ok', 'no_relationships']) status!: 'ok' | 'no_relationships';
  @Choice(INPUT_MODES) input_mode!: InputMode;
  @Nested(Resolution) resolution!: Resolution;
  @Nested(Subject) subject!: Subject;
  @List(Choice(RELATED_TYPES)) relationship_types!: readonly RelatedType[];
  @Integer({ example: 10 }) max_results!: number;
  @List(RelationshipItem) items!: RelationshipItem[];
  @Text({ nullable: true }) next_cursor!: string | null;
  @Nested(ListMetadata) metadata!: ListMetadata;
}

export class RelationshipsBatchReply extends BatchReply(RelationshipsReply, KnowledgeMetadata) {}
