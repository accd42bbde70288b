import { Injectable } from '@nestjs/common';
import {
  type AssessmentKind,
  AssessmentService,
  type DetailLevel,
  ENVIRONMENT_ASSESSMENT,
  type EnvironmentAssessmentRequest,
  type EnvironmentContext,
  type ProductApplicability,
  THREAT_ASSESSMENT,
} from '../assessments/index.js';
import { abridge, type Identity, isObservableType, WORST_FIRST } from '../domain/index.js';
import { EVIDENCE_CREDITS, EvidenceService } from '../evidence/index.js';
import { BRIEF_HUNT, FULL_HUNT, HUNT_CREDITS, type HuntLimits, HuntService } from '../hunt/index.js';
import type { Inquiry } from '../knowledge/index.js';
import { RELATIONSHIPS_CREDITS, RelationshipsService } from '../relationships/index.js';
import { RESOLUTION_CREDITS, ResolutionService, type SubjectRequest } from '../resolution/index.js';
import type { InvestigationReply, InvestigationRequest, InvestigationStep } from './investigation.dto.js';

/** How much of each step a detail level shows. A brief investigation stays under 16 KB, a standard one under 64. */
const SIZES: Record<
  DetailLevel,
  Record<'evidence' | 'relationships' | 'pivots' | 'products', number> & { hunt: HuntLimits }
> = {
  brief: { evidence: 2, relationships: 5, pivots: 2, products: 5, hunt: BRIEF_HUNT },
  standard: { evidence: 6, relationships: 12, pivots: 5, products: 100, hunt: FULL_HUNT },
  deep: { evidence: 25, relationships: 50, pivots: 15, products: Infinity, hunt: FULL_HUNT },
};

const LONGEST_REPEATED_NAME = 250;

/** Runs the recommended order of operations on one snapshot. */
@Injectable()
export class InvestigationService {
  constructor(
    private readonly resolution: ResolutionService,
    private readonly assessments: AssessmentService,
    private readonly evidence: EvidenceService,
    private readonly relationships: RelationshipsService,
    private readonly hunts: HuntService,
  ) {}

  /** Sets the call's price to the sum of the steps that ran. */
  async investigate(request: InvestigationRequest, inquiry: Inquiry): Promise<InvestigationReply> {
    const { input, resolution, metadata } = await this.resolution.resolve(request, inquiry);
    const steps: InvestigationStep[] = [{ operation: 'entity_resolution', credits: RESOLUTION_CREDITS }];
    const { canonical_id: id, entity_type: type, canonical_name: name } = resolution;
    const found = id && type && name ? await this.followUp({ id, type, name }, request, steps, inquiry) : undefined;
    inquiry.call.credits = steps.reduce((sum, { credits }) => sum + credits, 0);

    const parts = [metadata, ...Object.values(found ?? {}).map((reply) => reply.metadata)];
    const reasons = [...new Set(parts.flatMap(({ degraded_reasons }) => degraded_reasons))];
    return {
      input,
      resolution,
      ...(found ?? { assessment: null, evidence: null, relationships: null, hunt_pivots: null }),
      metadata: {
        knowledge_version: metadata.knowledge_version,
        degraded: reasons.length > 0,
        degraded_reasons: reasons,
        truncated: parts.some(({ truncated }) => truncated),
        steps,
      },
    };
  }

  private async followUp(
    subject: Identity,
    request: InvestigationRequest,
    steps: InvestigationStep[],
    inquiry: Inquiry,
  ): Promise<FollowUp> {
    const { environment_context, options } = request;
    const sizes = SIZES[options.detail_level];
    const about: SubjectRequest = {
      subject: { entity_type: subject.type, canonical_id: subject.id, canonical_name: subject.name },
    };
    const { kind, payload } = this.assessmentOf(subject, environment_context);
    const [assessment, evidence, relationships, hunt_pivots] = await Promise.all([
      this.assessments.assess(kind, { ...about, ...payload, options }, inquiry),
      this.evidence.find({ ...about, max_results: sizes.evidence }, inquiry),
      this.relationships.find(
        { ...about, direction: 'both', include_inactive: false, max_results: sizes.relationships },
        inquiry,
      ),
      this.hunts.hunt(
        { ...about, environment_context, options: { max_pivots: sizes.pivots, include_attack_chains: true } },
        inquiry,
        sizes.hunt,
      ),
    ]);
    steps.push(
      { operation: kind.name, credits: kind.credits },
      { operation: 'evidence', credits: EVIDENCE_CREDITS },
      { operation: 'relationships', credits: RELATIONSHIPS_CREDITS },
      { operation: 'hunt_pivots', credits: HUNT_CREDITS },
    );
    keepWorstProducts(assessment, sizes.products);
    return withNameAbridged({ assessment, evidence, relationships, hunt_pivots }, subject);
  }

  private assessmentOf(
    subject: Identity,
    environment: EnvironmentContext = {},
  ): { kind: AssessmentKind; payload: Partial<EnvironmentAssessmentRequest> } {
    const { products, sector, regions } = environment;
    if (subject.type === 'cve' && products?.length)
      return { kind: ENVIRONMENT_ASSESSMENT, payload: { environment_context: environment } };
    const kind = this.assessments.specificKind(THREAT_ASSESSMENT, subject);
    const hasTargets = subject.type !== 'cve' && !isObservableType(subject.type);
    const context = { targeted_industries: sector ? [sector] : undefined, targeted_regions: regions };
    return { kind, payload: hasTargets && (sector || regions?.length) ? { context } : {} };
  }
}

type FollowUp = {
  [Step in 'assessment' | 'evidence' | 'relationships' | 'hunt_pivots']: NonNullable<InvestigationReply[Step]>;
};

/** The counts stay whole, and the products that remain keep their order. */
function keepWorstProducts({ metadata }: FollowUp['assessment'], most: number): void {
  const { applicability: products = [] } = metadata as { applicability?: ProductApplicability[] };
  if (products.length <= most) return;
  const rankOf = ({ status, product_match }: ProductApplicability): number =>
    2 * WORST_FIRST.indexOf(status) + Number(product_match !== 'product');
  const kept = new Set(products.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, most));
  Object.assign(metadata, { applicability: products.filter((product) => kept.has(product)), truncated: true });
}

/** The steps repeat the subject's name some fifteen times. A long URL stands whole in the first resolution only. */
function withNameAbridged(steps: FollowUp, { name }: Identity): FollowUp {
  if (name.length <= LONGEST_REPEATED_NAME) return steps;
  const short = abridge(name, LONGEST_REPEATED_NAME);
  return JSON.parse(JSON.stringify(steps), (_, value: unknown) => (value === name ? short : value)) as FollowUp;
}
