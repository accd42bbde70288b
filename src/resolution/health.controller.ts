import { Controller, Get } from '@nestjs/common';
import { ENTITY_TYPES } from '../domain/index.js';
import {
  graphOf,
  type Inquiry,
  type Knowledge,
  KnowledgeMetadata,
  KnowledgeService,
  EVERY_SOURCE,
} from '../knowledge/index.js';
import {
  Call,
  Choice,
  CurrentCall,
  Dictionary,
  Flag,
  Integer,
  List,
  Nested,
  Operation,
  Reply,
  SERVICE_NAME,
  SERVICE_VERSION,
  Text,
  Timestamp,
} from '../platform/index.js';
import { EntityService } from './entity.service.js';

@Reply()
class SourceHealth {
  @Text({ example: 'kev' }) name!: string;
  @Text({ example: 'CISA' }) publisher!: string;
  @Text({ example: 'CC0-1.0' }) licence!: string;
  @Integer({ example: 1500 }) records!: number;
  @Timestamp({ nullable: true }) imported_at!: string | null;
  @Timestamp({ nullable: true, description: 'The newest date that its files state, else its last import.' }) as_of!:
    string | null;
  @Integer({ nullable: true, example: 1 }) age_days!: number | null;
  @Flag({ example: false }) stale!: boolean;
}

@Reply()
class HealthReply {
  @Choice(['ok']) status!: 'ok';
  @Text({ example: SERVICE_NAME }) service!: string;
  @Text({ example: SERVICE_VERSION }) version!: string;
  @Integer({ example: 12 }) knowledge_version!: number;
  @Dictionary(Integer(), { description: 'Active entities, by type.' }) counts!: Record<string, number>;
  @List(SourceHealth) sources!: SourceHealth[];
  @Nested(KnowledgeMetadata) metadata!: KnowledgeMetadata;
}

const CORE_SOURCES = ['attack', 'galaxy', 'kev'];

@Controller('v2')
export class HealthController {
  private readonly counts = new WeakMap<Knowledge, Promise<Record<string, number>>>();

  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly entities: EntityService,
  ) {}

  @Get('health')
  @Operation({
    auth: 'apiKey',
    scope: 'read:health',
    summary: 'Say what is known, and how old it is',
    reply: HealthReply,
  })
  async health(@CurrentCall() call: Call): Promise<HealthReply> {
    const inquiry = this.knowledge.inquiry(call);
    let counts = this.counts.get(inquiry.knowledge);
    if (!counts) {
      this.counts.set(inquiry.knowledge, (counts = this.count(inquiry)));
      counts.catch(() => this.counts.delete(inquiry.knowledge));
    }
    return {
      status: 'ok',
      service: SERVICE_NAME,
      version: SERVICE_VERSION,
      knowledge_version: inquiry.knowledge.version,
      counts: await counts,
      sources: this.knowledge
        .sourceAges(inquiry)
        .all.map(({ source, counts: records, importedAt, asOf, ageDays, stale }) => ({
          name: source.name,
          publisher: source.publisher,
          licence: source.licence,
          records: Object.values(records).reduce((sum, count) => sum + count, 0),
          imported_at: importedAt ?? null,
          as_of: asOf ?? null,
          age_days: ageDays ?? null,
          stale,
        })),
      metadata: this.knowledge.metadata(inquiry, [...CORE_SOURCES, EVERY_SOURCE]),
    };
  }

  private async count(inquiry: Inquiry): Promise<Record<string, number>> {
    const stored = await Promise.all(this.entities.lookups.map((lookup) => lookup.count(inquiry)));
    return Object.fromEntries(
      ENTITY_TYPES.map((type) => {
        const inGraph = graphOf(inquiry)
          .ofType(type)
          .filter(({ active, entries }) => active && entries.length > 0).length;
        return [type, Math.max(inGraph, ...stored.map((counts) => counts[type] ?? 0))];
      }),
    );
  }
}
