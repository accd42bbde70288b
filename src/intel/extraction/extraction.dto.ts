import { ENTITY_TYPES, type TypeName } from '../../domain/index.js';
import { ListMetadata } from '../../knowledge/index.js';
import { AgentRequest, Choice, Decimal, Flag, Integer, List, Nested, Reply, Text } from '../../platform/index.js';
import { ExpectedTypes } from '../../resolution/index.js';

export class ExtractionRequest extends AgentRequest {
  @Text({
    required: true,
    min: 1,
    max: 262_144,
    description: 'An alert, a ticket or a report, as plain text.',
    example: 'Cozy Bear exploited CVE-2024-3400 and beacons to update[.]example[.]com.',
  })
  text!: string;

  @ExpectedTypes()
  expected_types?: TypeName[];
}

@Reply()
export class TextMention {
  @Integer({ description: 'In UTF-16 code units, from 0.' }) start!: number;
  @Integer({ description: 'Exclusive.' }) end!: number;
  @Text() text!: string;
}

@Reply()
export class ExtractedEntity {
  @Text() canonical_id!: string;
  @Text() canonical_name!: string;
  @Choice(ENTITY_TYPES) entity_type!: string;

  @Decimal({ min: 0, max: 1, description: 'That the text means this entity. Holders of one name share it.' })
  confidence!: number;

  @Flag({ description: 'Some source holds a record of it. It is no verdict.' }) known!: boolean;
  @List(TextMention) mentions!: TextMention[];
}

@Reply()
export class ExtractionMetadata extends ListMetadata {
  @Integer({ description: 'Entities found, before any budget cut the list.' }) total!: number;
}

@Reply()
export class ExtractionReply {
  @List(ExtractedEntity, { description: 'In the order of their first mention.' }) items!: ExtractedEntity[];
  @Nested(ExtractionMetadata) metadata!: ExtractionMetadata;
}
