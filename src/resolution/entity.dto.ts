import { ENTITY_TYPES, type EntityType } from '../domain/index.js';
import { KnowledgeMetadata } from '../knowledge/index.js';
import { Choice, Flag, List, Nested, Reply, Text } from '../platform/index.js';
import { MAX_QUERY_LENGTH } from './resolution.dto.js';

export class EntityPath {
  @Text({ required: true, min: 1, max: MAX_QUERY_LENGTH, example: 'actor--apt29' }) canonical_id!: string;
}

export class EntityQuery {
  @Flag({ default: true }) include_aliases!: boolean;
  @Flag({ default: true }) include_metadata!: boolean;
}

@Reply()
export class EntityReply {
  @Text({ description: 'Its current id, which may differ from the one asked for.', example: 'actor--apt29' })
  canonical_id!: string;

  @Choice(['found', 'not_found']) status!: 'found' | 'not_found';
  @Text({ nullable: true, example: 'APT29' }) canonical_name!: string | null;
  @Choice(ENTITY_TYPES, { nullable: true }) entity_type!: EntityType | null;
  @List(Text({ example: 'Cozy Bear' })) aliases!: readonly string[];
  @Nested(KnowledgeMetadata, { description: 'What the sources say of it, and which they are.' })
  metadata!: KnowledgeMetadata;
}
