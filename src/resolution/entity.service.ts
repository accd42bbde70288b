import { Injectable } from '@nestjs/common';
import {
  type EntityType,
  type Identity,
  observableFromId,
  readCountry,
  readCve,
  readSector,
  splitId,
} from '../domain/index.js';
import { graphOf, type Inquiry, KnowledgeService } from '../knowledge/index.js';
import { describeEntity, sourcesOfType } from './describe-entity.js';
import type { EntityQuery, EntityReply } from './entity.dto.js';
import { CveLookup } from './lookups/cve.lookup.js';
import type { EntityLookup } from './lookups/entity-lookup.js';
import { IndicatorLookup } from './lookups/indicator.lookup.js';

/** Finds entities wherever they live: in the graph, in the database, or only in the syntax of their id. */
@Injectable()
export class EntityService {
  readonly lookups: readonly EntityLookup[];
  private readonly lookupOf: ReadonlyMap<EntityType, EntityLookup>;

  constructor(
    private readonly knowledge: KnowledgeService,
    indicators: IndicatorLookup,
    cves: CveLookup,
  ) {
    this.lookups = [indicators, cves];
    this.lookupOf = new Map(this.lookups.flatMap((lookup) => lookup.types.map((type) => [type, lookup])));
  }

  async hydrate(id: string, options: EntityQuery, inquiry: Inquiry): Promise<EntityReply> {
    const identity = await this.identify(id, inquiry);
    const metadata = this.knowledge.metadata(inquiry, sourcesOfType(identity?.type ?? splitId(id)?.type));
    return {
      canonical_id: identity?.id ?? id,
      status: identity ? 'found' : 'not_found',
      canonical_name: identity?.name ?? null,
      entity_type: identity?.type ?? null,
      aliases: identity && options.include_aliases ? this.aliasesOf(identity, inquiry) : [],
      metadata:
        identity && options.include_metadata ? { ...(await this.factsOf(identity, inquiry)), ...metadata } : metadata,
    };
  }

  /** The entity that an id leads to. */
  async identify(id: string, inquiry: Inquiry): Promise<Identity | undefined> {
    const parsed = splitId(id);
    if (!parsed) return undefined;
    const graph = graphOf(inquiry);
    const identity = graph.follow(id) ?? observableFromId(id) ?? readTerm(parsed.type, parsed.slug);
    if (identity) return graph.entity(identity.id) ?? identity;
    return (await this.lookupOf.get(parsed.type)?.find(id.toLowerCase(), inquiry))?.identity;
  }

  /** Whether any source has a record of it. */
  async isHeld({ id, type }: Identity, inquiry: Inquiry): Promise<boolean> {
    const entity = graphOf(inquiry).entity(id);
    if (entity && describeEntity(entity).known) return true;
    return (await this.lookupOf.get(type)?.find(id, inquiry)) !== undefined;
  }

  aliasesOf({ id }: Identity, inquiry: Inquiry): readonly string[] {
    return graphOf(inquiry).entity(id)?.aliases ?? [];
  }

  async factsOf({ id, type }: Identity, inquiry: Inquiry): Promise<Record<string, unknown>> {
    const entity = graphOf(inquiry).entity(id);
    const facts = entity ? describeEntity(entity) : { known: false };
    const held = await this.lookupOf.get(type)?.find(id, inquiry);
    if (!held) return facts;
    const sources = [...new Set([facts.sources ?? [], held.metadata.sources ?? []].flat())];
    return { ...facts, ...held.metadata, sources, known: true };
  }
}

function readTerm(type: EntityType, slug: string): Identity | undefined {
  if (type === 'cve') return readCve(slug) ?? readCve(`CVE-${slug}`);
  if (type === 'country') return readCountry(slug.toUpperCase()) ?? readCountry(slug);
  return type === 'sector' ? readSector(slug) : undefined;
}
