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
import { type Identity, isObservableType, MAX_URL_LENGTH, typesNamed, WORST_FIRST } from '../domain/index.js';
import { EVIDENCE_CREDITS, EvidenceService } from '../evidence/index.js';
import { BRIEF_HUNT, FULL_HUNT, HUNT_CREDITS, type HuntLimits, HuntService } from '../hunt/index.js';
import { type Inquiry, shownName } from '../knowledge/index.js';
import { RELATIONSHIPS_CREDITS, RelationshipsService } from '../relationships/index.js';
import {
  answerOf,
  RESOLUTION_CREDITS,
  ResolutionService,
  shownSubject,
  type SubjectRequest,
} from '../resolution/index.js';
import type { InvestigationReply, InvestigationRequest, InvestigationStep } from './investigation.dto.js';

interface Sizes {
  readonly evidence: number;
  readonly relationships: number;
  readonly pivots: number;
  readonly hunt: HuntLimits;
  readonly products: number;
  /** A reply repeats each product as it was sent, at any length. */
  readonly productBytes: number;
  /** In characters: the query, the subject's name in the resolution, and any name anywhere else. */
  readonly longest: { readonly input: number; readonly subject: number; readonly name: number };
}

/** How much of each step a detail level shows. A brief investigation stays under 16 KB, a standard one under 64. */
const SIZES: Record<DetailLevel, Sizes> = {
  brief: {
    evidence: 2,
    relationships: 5,
    pivots: 2,
    hunt: BRIEF_HUNT,
    products: 5,
    productBytes: 1400,
    longest: { input: 250, subject: 1000, name: 150 },
  },
  standard: {
    evidence: 6,
    relationships: 12,
    pivots: 5,
    hunt: FULL_HUNT,
    products: 100,
    productBytes: 24_000,
    longest: { input: Infinity, subject: MAX_URL_LENGTH, name: 250 },
  },
  deep: {
    evidence: 25,
    relationships: 50,
    pivots: 15,
    hunt: FULL_HUNT,
    products: Infinity,
    productBytes: Infinity,
    longest: { input: Infinity, subject: MAX_URL_LENGTH, name: 250 },
  },
};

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
  async investigate(request: InvestigationRequest, opened: Inquiry): Promise<InvestigationReply> {
    const { longest } = SIZES[request.options.detail_level];
    const outcome = await this.resolution.match(request.query, typesNamed(request.expected_types), opened);
    const subject = answerOf(outcome);
    const { knowledge, day, call } = opened;
    const inquiry: Inquiry = { knowledge, day, call, subject, longestName: longest.name };
    const { input, resolution, metadata } = await this.resolution.reply(outcome, request, inquiry);
    if (subject) resolution.canonical_name = shownName(subject.name, { longestName: longest.subject });
    const steps: InvestigationStep[] = [{ operation: 'entity_resolution', credits: RESOLUTION_CREDITS }];
    const found = subject && (await this.followUp(subject, request, steps, inquiry));
    inquiry.call.credits = steps.reduce((sum, { credits }) => sum + credits, 0);

    const parts = [metadata, ...Object.values(found ?? {}).map((reply) => reply.metadata)];
    const reasons = [...new Set(parts.flatMap(({ degraded_reasons }) => degraded_reasons))];
    return {
      input: shownName(input, { longestName: longest.input }),
      resolution,
      ...(found ?? { assessment: null, evidence: null, relationships: null, hunt_pivots: null }),
      metadata: {
        knowledge_version: metadata.knowledge_version,
        degraded: reasons.length > 0,
        degraded_reasons: reasons,
        truncated: parts.some(({ truncated }) => truncated) || (subject?.name.length ?? 0) > longest.subject,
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
    const about: SubjectRequest = { subject: shownSubject(subject, inquiry) };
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
    keepWorstProducts(assessment, sizes);
    return { assessment, evidence, relationships, hunt_pivots };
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
function keepWorstProducts({ metadata }: FollowUp['assessment'], sizes: Sizes): void {
  const { applicability: products = [] } = metadata as { applicability?: ProductApplicability[] };
  const rankOf = ({ status, product_match }: ProductApplicability): number =>
    2 * WORST_FIRST.indexOf(status) + Number(product_match !== 'product');
  const kept = new Set<ProductApplicability>();
  let bytes = 0;
  for (const product of products.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, sizes.products)) {
    bytes += Buffer.byteLength(JSON.stringify(product));
    if (bytes > sizes.productBytes) break;
    kept.add(product);
  }
  if (kept.size < products.length)
    Object.assign(metadata, { applicability: products.filter((product) => kept.has(product)), truncated: true });
}
