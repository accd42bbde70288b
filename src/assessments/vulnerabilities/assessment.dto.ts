import { APPLICABILITY_REASONS, EXPLOITATIONS, SSVC_DECISIONS } from '../../domain/index.js';
import { AnyValue, Choice, Decimal, Flag, Integer, List, Nested, Reply, Text } from '../../platform/index.js';
import { AssessmentMetadata, AssessmentReply, AssessmentRequest, AssessmentSignals } from '../assessment.dto.js';
import { LEVELS } from '../verdict.js';
import { EnvironmentContext } from './environment-context.dto.js';
import { EVIDENCE_SUPPORTS } from './exploitation.js';

const STATUSES = ['affected', 'unaffected', 'unknown'] as const;

export class CveAssessmentRequest extends AssessmentRequest {
  @Text({ min: 1, max: 1024, description: 'A CVE id, or a nickname such as Log4Shell.', example: 'CVE-2024-3400' })
  override query?: string;
}

export class EnvironmentAssessmentRequest extends AssessmentRequest {
  @Text({
    min: 1,
    max: 8192,
    description: 'A CVE or a threat. Without one, the inventory is assessed against every known-exploited CVE.',
    example: 'CVE-2024-3400',
  })
  override query?: string;

  @Nested(EnvironmentContext, { required: true }) environment_context!: EnvironmentContext;
  @Flag({ description: 'As in environment_context. If both are given, both must be true.' })
  inventory_complete?: boolean;
  @Text({ max: 20_000, description: 'Free text, which is kept and not read.' }) environment?: string;
}

@Reply()
class Ssvc {
  @Choice(EXPLOITATIONS, { nullable: true }) exploitation!: string | null;
  @Flag({ nullable: true }) automatable!: boolean | null;
  @Choice(['partial', 'total'], { nullable: true }) technical_impact!: string | null;
  @Choice(LEVELS, { description: 'From critical_asset_exposure; otherwise medium.' }) mission_impact!: string;
  @Choice(SSVC_DECISIONS, { nullable: true }) decision!: string | null;
}

const ofCve = { optional: true, nullable: true } as const;

/** In an environment assessment, the facts are there when its subject is a CVE. */
@Reply()
class CveSignals extends AssessmentSignals {
  @Flag({ optional: true, description: "In CISA's catalogue." }) known_exploited?: boolean;
  @Text({ ...ofCve, example: '2024-04-12' }) kev_date_added?: string | null;
  @Text({ ...ofCve, example: '2024-04-19' }) kev_due_date?: string | null;
  @Flag({ optional: true }) ransomware_use?: boolean;
  @Decimal({ ...ofCve, description: 'The forecast chance of exploitation within 30 days.' }) epss?: number | null;
  @Decimal(ofCve) epss_percentile?: number | null;
  @Text(ofCve) epss_date?: string | null;
  @Decimal({ ...ofCve, description: 'The base score.' }) cvss?: number | null;
  @Text(ofCve) cvss_severity?: string | null;
  @Text(ofCve) cvss_version?: string | null;
  @Text(ofCve) cvss_vector?: string | null;
  @Nested(Ssvc, ofCve) ssvc?: Ssvc | null;
  @Flag({ optional: true }) rejected?: boolean;
  @Choice(STATUSES, { description: 'Of the whole environment. Without an inventory, unknown.' }) applicability!: string;
}

@Reply()
class CveMetadata extends AssessmentMetadata {
  @Choice(EVIDENCE_SUPPORTS, { description: 'The strongest kind of evidence of exploitation.' })
  evidence_support!: string;
  @List(Text(), { description: 'What must be true for the verdict to hold.' }) conditional_on!: string[];
}

@Reply()
export class CveAssessmentReply extends AssessmentReply {
  @Nested(CveSignals) declare signals: CveSignals;
  @Nested(CveMetadata) declare metadata: CveMetadata;
}

@Reply()
export class ProductApplicability {
  @AnyValue({ description: 'As sent.' }) product!: unknown;
  @Choice(STATUSES) status!: (typeof STATUSES)[number];
  @Choice(Object.keys(APPLICABILITY_REASONS)) reason!: string;
  @List(Text(), { description: 'The CVEs that affect it or, if its status is unknown, that may.' })
  cves!: readonly string[];
  @List(Text(), { description: 'Further CVEs that may affect a product that is affected.' })
  unconfirmed_cves!: readonly string[];
  @Text({ nullable: true, example: '>=11.1.0 <11.1.2-h3' }) matched_range!: string | null;
  @Text({ nullable: true, example: '11.1.2-h3' }) fixed_in!: string | null;
  @Choice(['product', 'vendor', 'none']) product_match!: string;
  @Choice(['cna', 'nvd', 'adp', 'kev'], { nullable: true, description: 'Whose listing decided.' }) decided_by!:
    string | null;
}

@Reply()
class ApplicabilityCounts {
  @Integer() affected!: number;
  @Integer() unaffected!: number;
  @Integer() unknown!: number;
}

@Reply()
class EnvironmentMetadata extends CveMetadata {
  @List(ProductApplicability, { description: 'In the order of the products.' }) applicability!: ProductApplicability[];
  @Nested(ApplicabilityCounts) applicability_counts!: ApplicabilityCounts;
  @Integer() cves_assessed!: number;
  @Flag() inventory_complete!: boolean;
  @Flag({ description: 'Always false.' }) environment_text_evaluated!: boolean;
  @Text({ optional: true }) environment?: string;
}

@Reply()
export class EnvironmentAssessmentReply extends CveAssessmentReply {
  @Nested(EnvironmentMetadata) declare metadata: EnvironmentMetadata;
}
