import { Flag, Integer, List, Open, Reply, Text } from '../platform/index.js';

/** The base of every reply's metadata. */
@Reply()
@Open()
export class KnowledgeMetadata {
  @Integer({ description: 'With the request and the UTC day, it determines the reply.', example: 12 })
  knowledge_version!: number;

  @Flag({ description: 'A source that the answer needs is missing or stale.', example: false })
  degraded!: boolean;

  @List(Text({ example: 'source_missing: kev' })) degraded_reasons!: string[];
}

@Reply()
export class ListMetadata extends KnowledgeMetadata {
  @Flag({ description: 'A list was cut, and no cursor leads to the rest.', example: false })
  truncated!: boolean;
}
