import { ENTITY_TYPES } from '../../domain/index.js';
import { AgentRequest, Choice, Decimal, Integer, List, Nested, Reply, Text, Timestamp } from '../../platform/index.js';
import { ListMetadata } from '../../knowledge/index.js';
import { MAX_COUNTED_OUTSIDE } from './rank-reports.js';

export class IntelSearchRequest extends AgentRequest {
  @Text({
    required: true,
    min: 3,
    max: 1024,
    description: 'Words, names, CVE or ATT&CK ids, indicators, or a title.',
    example: 'Midnight Blizzard phishing',
  })
  query!: string;

  @Integer({ min: 1, max: 50, default: 10 }) max_results!: number;

  @Integer({ min: 1, max: 3650, default: 30, description: 'Only reports published in so many days.' })
  time_window_days!: number;

  @List(Text({ max: 200 }), {
    max: 20,
    description: 'Source or publisher names, or the kinds `feed`, `blog` and `report`.',
  })
  source_filters?: string[];
}

@Reply()
export class ReportEntity {
  @Text() canonical_id!: string;
  @Text() canonical_name!: string;
  @Choice(ENTITY_TYPES) entity_type!: string;
  @Decimal({ min: 0, max: 1 }) confidence!: number;
}

@Reply()
export class ReportCapsule {
  @Integer() report_id!: number;
  @Text() report_uuid!: string;
  @Text({ description: 'Hydrates at `/v2/evidence/{evidence_id}`.' }) evidence_id!: string;
  @Text() title!: string;
  @Text({ max: 500 }) abstract_stub!: string;
  @Text({ description: 'The imported source that holds it.' }) source!: string;
  @Text() publisher!: string;
  @Text({ optional: true }) url?: string;
  @Timestamp({ optional: true }) published_date?: string;
  @Choice(['public', 'restricted']) access_level!: string;
  @Text({ optional: true }) access_hint?: string;
  @List(ReportEntity) canonical_entities!: ReportEntity[];
  @Integer({ optional: true, description: 'How many more entities the report has; its evidence lists them.' })
  entities_omitted?: number;
  @List(Text()) claim_tags!: string[];
  @List(Text()) match_reasons!: string[];
  @Decimal({ min: 0, max: 1 }) match_score!: number;
}

@Reply()
export class IntelSearchMetadata extends ListMetadata {
  @Integer() time_window_days!: number;

  @Integer({ description: `Older reports that match, counted up to ${MAX_COUNTED_OUTSIDE}.` })
  matches_outside_window!: number;

  @List(Text(), { description: 'The ids of the entities that the query was taken to name.' })
  query_entities!: string[];
}

@Reply()
export class IntelSearchReply {
  @Choice(['ok', 'no_results']) status!: string;
  @Text() query!: string;
  @Integer() max_results!: number;
  @List(ReportCapsule) items!: ReportCapsule[];
  @Nested(IntelSearchMetadata) metadata!: IntelSearchMetadata;
}
