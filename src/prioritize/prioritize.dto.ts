import { KnowledgeMetadata, RECENT_CVE_DAYS } from '../knowledge/index.js';
import {
  Choice,
  Decimal,
  Flag,
  Integer,
  List,
  Nested,
  OpenObject,
  OptionalAgentRequest,
  Reply,
  Text,
  Timestamp,
} from '../platform/index.js';
import { Subject } from '../resolution/index.js';

export const CATEGORIES = [
  'vulnerability',
  'campaign',
  'actor_activity',
  'malware_activity',
  'ioc_cluster',
  'technique_cluster',
  'identity_abuse',
  'vendor_risk_cluster',
] as const;
export type Category = (typeof CATEGORIES)[number];

const PRIORITIES = ['urgent', 'high', 'medium', 'low', 'background'] as const;
const ACTIVITY_LEVELS = ['none', 'observed', 'active', 'widespread'] as const;
export type ActivityLevel = (typeof ACTIVITY_LEVELS)[number];
const ACTIONS = ['patch', 'validate_exposure', 'hunt', 'review_controls', 'monitor', 'ignore'] as const;
export type Action = (typeof ACTIONS)[number];
const PRODUCT_MATCHES = ['product', 'vendor', 'none'] as const;
const APPLICABILITIES = ['affected', 'unaffected', 'unknown'] as const;

export const LONGEST_WINDOW_DAYS = RECENT_CVE_DAYS;

const Phrases = (description: string): PropertyDecorator => List(Text({ max: 512 }), { description });
const Score = (description: string): PropertyDecorator => Decimal({ min: 0, max: 1, description });

export class DescribedEnvironment {
  @Text({ max: 512, description: 'As people write it: banking, Finance, regional hospital.', example: 'healthcare' })
  industry?: string;

  @Phrases('Countries or regions: DE, Germany, EMEA.') geography?: string[];

  @List(Text({ max: 1024 }), { max: 2000, description: 'With versions where known. A CPE or a purl will do.' })
  products?: string[];

  @Phrases('Vendors whose products you run.') vendors?: string[];
  @Phrases('What faces the internet: a product, or a kind such as vpn, web, email or rdp.')
  external_exposure?: string[];
  @Phrases('Such as aws, azure, gcp, m365, okta.') cloud_providers?: string[];
  @Phrases('What you operate: sso, mfa, active directory, email, vpn, kubernetes, ot.') capabilities?: string[];
  @Text({ max: 512, description: 'cloud, saas, on_prem or hybrid.' }) hosting_model?: string;
}

export class PrioritizeRequest extends OptionalAgentRequest {
  @Nested(DescribedEnvironment, {
    required: true,
    description: 'It needs at least one field.',
    example: { industry: 'healthcare', geography: ['US'], products: ['Palo Alto PAN-OS 11.1.2'] },
  })
  environment!: DescribedEnvironment;

  @List(Choice(CATEGORIES), { description: 'Default: all.' }) expected_categories?: Category[];
  @Flag({ default: false, description: "Adds the parts of each item's score." }) include_debug!: boolean;
  @Integer({ min: 1, max: 100, default: 20 }) max_items!: number;
  @List(Text({ max: 128 }), { max: 500, description: 'These sink, unless something changed.' })
  seen_signal_ids?: string[];
  @Timestamp({ description: "What sources date later is a change. Default: the window's start." }) seen_since?: string;
  @Integer({ min: 1, max: LONGEST_WINDOW_DAYS, default: 30 }) time_window_days!: number;
}

@Reply()
export class SupportingEvidence {
  @Text({ example: 'entry--kev--CVE-2024-3400' }) evidence_id!: string;
  @Text({ example: 'kev_listing' }) evidence_type!: string;
  @Text({ description: 'Empty where the source gives no date.' }) published_at!: string;
  @Text({ example: 'kev' }) source!: string;
}

@Reply()
export class SignalItem {
  @Text({ description: 'The same from day to day.', example: 'vulnerability:cve--2024-3400' }) signal_id!: string;
  @Choice(CATEGORIES) category!: Category;
  @Text() title!: string;
  @Nested(Subject, { nullable: true, description: 'To pass to other operations.' }) subject!: Subject | null;
  @Choice(PRIORITIES) priority!: (typeof PRIORITIES)[number];
  @Score('The items are in this order.') priority_score!: number;
  @Score('How well the evidence supports the signal; for a CVE, that it is exploited.') confidence_score!: number;
  @Score('Falls with the age of the newest sign.') freshness_score!: number;
  @Score('1 if unseen, 0 if seen and unchanged.') novelty_score!: number;
  @Flag() is_new_to_requester!: boolean;
  @Choice(ACTIVITY_LEVELS, { description: 'Within the window.' }) activity_level!: ActivityLevel;
  @Choice(ACTIONS) recommended_action_type!: Action;
  @Text() recommended_action_summary!: string;
  @List(Text()) environment_match_reasons!: readonly string[];
  @List(Text()) suppression_reasons!: readonly string[];
  @List(Text()) what_changed!: readonly string[];
  @List(SupportingEvidence) supporting_evidence!: readonly SupportingEvidence[];
  @Timestamp({ optional: true }) first_seen?: string;
  @Timestamp({ optional: true }) last_seen?: string;
  @Text({ optional: true, example: 'CVE-2024-3400' }) cve?: string;
  @Choice(PRODUCT_MATCHES, { optional: true }) product_match?: (typeof PRODUCT_MATCHES)[number];
  @Choice(APPLICABILITIES, { optional: true, description: 'Check it before acting on a CVE.' })
  applicability?: (typeof APPLICABILITIES)[number];
  @OpenObject({ optional: true }) debug?: object;
}

@Reply()
class PrioritizeBudget {
  @Integer() candidate_limit_per_category!: number;
  @Integer() candidate_limit_total!: number;
  @Integer() report_ids_per_candidate!: number;
  @Integer() supporting_reports_per_item!: number;
}

@Reply()
class PrioritizeMeta extends KnowledgeMetadata {
  @Integer({ description: 'The signals that were scored.' }) candidate_count!: number;
  @Integer({ description: 'The items returned.' }) ranked_count!: number;
  @List(Choice(CATEGORIES)) requested_categories!: Category[];
  @List(Choice(CATEGORIES)) implemented_categories!: Category[];
  @List(Choice(CATEGORIES)) unimplemented_categories!: Category[];
  @Flag({ description: 'There are more signals than items.' }) truncated!: boolean;
  @Nested(PrioritizeBudget) budget!: PrioritizeBudget;
  @List(Text({ example: 'geography: Atlantis' }), { description: 'What was not understood, and so had no effect.' })
  unrecognised!: string[];
}

@Reply()
export class PrioritizeReply {
  @Timestamp() generated_at!: string;
  @Timestamp({ description: 'The window is in whole UTC days, and includes both.' }) window_start!: string;
  @Timestamp() window_end!: string;
  @List(SignalItem) items!: SignalItem[];
  @Nested(PrioritizeMeta) meta!: PrioritizeMeta;
}
