import { Injectable } from '@nestjs/common';
import { abridge, type EntityType, readCve } from '../../domain/index.js';
import { Cves, type Inquiry, signalsOfCve } from '../../knowledge/index.js';
import type { EntityLookup, HeldEntity } from './entity-lookup.js';

const PRODUCTS_SHOWN = 10;

@Injectable()
export class CveLookup implements EntityLookup {
  readonly types = ['cve'] as const;

  constructor(private readonly cves: Cves) {}

  async find(id: string, inquiry: Inquiry): Promise<HeldEntity | undefined> {
    const identity = readCve(id.replace('--', '-'));
    const facts = identity && (await this.cves.facts(identity, inquiry));
    if (!identity || !facts || facts.isEmpty) return undefined;
    const products = facts.productNames;
    const evidence = facts.listEvidence();
    return {
      identity,
      metadata: {
        ...(facts.summary && { title: facts.title, description: abridge(facts.summary, 600) }),
        ...signalsOfCve(facts),
        published_at: facts.publishedAt,
        products: products.slice(0, PRODUCTS_SHOWN),
        product_count: products.length,
        sources: [...new Set(evidence.map(({ source }) => source))],
        evidence_ids: evidence.map((reference) => reference.id),
      },
    };
  }

  async count(inquiry: Inquiry): Promise<Partial<Record<EntityType, number>>> {
    return { cve: await this.cves.count(inquiry) };
  }
}
