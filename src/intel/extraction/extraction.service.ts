import { Injectable } from '@nestjs/common';
import { type Identity, toScore, typesNamed } from '../../domain/index.js';
import { extractorOf, type Inquiry, KnowledgeService } from '../../knowledge/index.js';
import { withinBudget } from '../../platform/index.js';
import { EntityService } from '../../resolution/index.js';
import type { ExtractedEntity, ExtractionReply, ExtractionRequest } from './extraction.dto.js';

/** Look-ups in flight at once, so that a text full of values never holds the thread or the database for long. */
const LOOKUPS_AT_ONCE = 500;

@Injectable()
export class ExtractionService {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly entities: EntityService,
  ) {}

  async extract(
    { text, expected_types, agent_context }: ExtractionRequest,
    inquiry: Inquiry,
  ): Promise<ExtractionReply> {
    const { strict_mode: strict = false, min_resolution_confidence: least = 0 } = agent_context.constraints ?? {};
    const found = new Map<string, { entity: Identity; item: ExtractedEntity }>();
    for (const { start, end, entities, confidence } of extractorOf(inquiry).extract(text, {
      types: typesNamed(expected_types),
    })) {
      if (confidence < least || (strict && entities.length > 1)) continue;
      for (const entity of entities) {
        const item = found.get(entity.id)?.item ?? itemOf(entity);
        item.confidence = Math.max(item.confidence, toScore(confidence));
        item.mentions.push({ start, end, text: text.slice(start, end) });
        found.set(entity.id, { entity, item });
      }
    }

    const kept = [...found.values()].slice(0, withinBudget(found.size, agent_context));

    for (let from = 0; from < kept.length; from += LOOKUPS_AT_ONCE) {
      await Promise.all(
        kept.slice(from, from + LOOKUPS_AT_ONCE).map(async ({ entity, item }) => {
          item.known = await this.entities.isHeld(entity, inquiry);
        }),
      );
    }
    return {
      items: kept.map(({ item }) => item),
      metadata: {
        ...this.knowledge.metadata(inquiry, ['attack|galaxy']),
        total: found.size,
        truncated: kept.length < found.size,
      },
    };
  }
}

function itemOf({ id, name, type }: Identity): ExtractedEntity {
  return { canonical_id: id, canonical_name: name, entity_type: type, confidence: 0, known: false, mentions: [] };
}
