import { MAX_URL_LENGTH, OBSERVABLE_TYPES } from '../../domain/index.js';
import { FEED_EXCLUSIONS, LISTING_STATES, TIES } from '../../knowledge/index.js';
import { Choice, Decimal, Flag, Integer, List, Nested, Reply, Text, Timestamp } from '../../platform/index.js';
import { AssessmentMetadata, AssessmentReply, AssessmentRequest, AssessmentSignals } from '../assessment.dto.js';
import { DISPOSITIONS } from './judgement.js';

export class IocAssessmentRequest extends AssessmentRequest {
  @Text({ min: 1, max: MAX_URL_LENGTH, description: 'One value, defanged or not.', example: '203.0.113[.]7' })
  override query?: string;
}

@Reply()
class WarningListMatch {
  @Text({ example: 'amazon-aws' }) name!: string;
  @Choice(['benign', 'shared', 'context'], { description: 'What the match means for this value.' }) class!: string;
}

@Reply()
class IocSignals extends AssessmentSignals {
  @Choice(DISPOSITIONS, { description: 'A value that nothing lists is unknown, never benign.' }) disposition!: string;
  @Choice(OBSERVABLE_TYPES) indicator_type!: string;
  @List(Text(), { description: 'The sources that list it.' }) sources!: string[];
  @Integer() listing_count!: number;
  @Decimal({ nullable: true, min: 0, max: 1, description: 'The highest that a source states.' }) source_confidence!:
    number | null;
  @Timestamp({ nullable: true, description: 'The latest observation that a source states.' }) last_seen!: string | null;
  @Timestamp({ nullable: true, description: 'The time from which its newest listing ages.' }) last_listed!:
    string | null;
  @List(WarningListMatch) warning_lists!: WarningListMatch[];
  @Flag({ optional: true, description: 'Only with a `time_range`.' }) listed_in_time_range?: boolean;
}

@Reply()
class IocMetadata extends AssessmentMetadata {
  @Choice(['applied', 'no_match']) ioc_lookup_status!: string;
  @Choice([...LISTING_STATES, 'unlisted'], { description: 'That of its own most telling listing.' }) ioc_state!: string;
  @Choice(['exact', 'same_file', ...TIES, 'none']) matched_on!: string;
  @Text({ nullable: true, description: 'The listed value, which may be its host or another hash.' }) matched_value!:
    string | null;
  @List(Text()) sources_checked!: string[];
  @Flag() feed_eligible!: boolean;
  @Choice(FEED_EXCLUSIONS, { optional: true }) feed_ineligible_reason?: string;
  @Flag() ioc_enriched!: boolean;
  @Decimal({ min: 0, max: 8, description: 'Points, each 0.01 of confidence.' }) ioc_enrichment_boost!: number;
  @List(Text(), { description: 'Names of actors, malware and campaigns.' }) attributions!: string[];
  @List(Text()) attributed_entity_ids!: string[];
  @List(Text()) ioc_mitre_techniques!: string[];
  @List(Text()) target_industries!: string[];
}

@Reply()
export class IocAssessmentReply extends AssessmentReply {
  @Nested(IocSignals) declare signals: IocSignals;
  @Nested(IocMetadata) declare metadata: IocMetadata;
}
