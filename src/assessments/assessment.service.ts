import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { dayOf, type Identity } from '../domain/index.js';
import { type Inquiry, KnowledgeService } from '../knowledge/index.js';
import { Clock, invalidField, requireScopes, withinBudget } from '../platform/index.js';
import { type ResolvedSubject, shownSubject, SubjectService, unresolved } from '../resolution/index.js';
import type { AssessmentReply, AssessmentRequest, DetailLevel } from './assessment.dto.js';
import type { AssessmentKind, AssessmentTask, Assessor } from './assessor.js';
import { KINDS } from './kinds.js';
import { presentVerdict } from './present-verdict.js';

const LIST_LIMITS: Record<DetailLevel, number> = { brief: 3, standard: 10, deep: 40 };

type AnyAssessor = Assessor<AssessmentRequest, Identity | undefined>;

/** What every assessment has in common: its subject, its period, and the shape of its reply. */
@Injectable()
export class AssessmentService {
  private readonly assessors = new Map<AssessmentKind['assessor'], AnyAssessor>();

  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly subjects: SubjectService,
    private readonly clock: Clock,
    private readonly providers: ModuleRef,
  ) {}

  async assess<Request extends AssessmentRequest>(
    kind: AssessmentKind<Request>,
    request: Request,
    inquiry: Inquiry,
  ): Promise<AssessmentReply> {
    const { detail_level = 'standard', include_debug = false } = request.options ?? {};
    if (include_debug) requireScopes(inquiry.call.caller, ['debug:assessments']);
    const period = periodOf(request);
    const { subject, resolution } = await this.subjectOf(kind, request, inquiry);
    const chosen = kind.subjectOptional || !subject ? kind : this.specificKind(kind, subject);
    const listLimit = withinBudget(LIST_LIMITS[detail_level], inquiry.call.agentContext);

    const verdict = await this.assessorOf(chosen).assess({ subject, request, period, listLimit }, inquiry);
    const presented = presentVerdict(verdict, request.context, listLimit);
    return {
      assessment_type: kind.name,
      trace_id: inquiry.call.requestId,
      timestamp: Math.floor(this.clock.now().getTime() / 1000),
      input: {
        query: request.query,
        subject: request.subject,
        expected_types: request.expected_types,
        time_range: request.time_range,
      },
      resolution,
      subject: subject ? shownSubject(subject, inquiry) : null,
      priority: presented.priority,
      signals: presented.signals,
      confidence: presented.confidence,
      rationale_codes: presented.rationale_codes,
      recommended_actions: presented.recommended_actions,
      caveats: presented.caveats,
      evidence_refs: presented.evidence_refs,
      // Spreading these costs as much as the rest of an IOC assessment.
      metadata: Object.assign(this.knowledge.metadata(inquiry, verdict.needs), verdict.metadata, {
        assessor: chosen.name,
        caller_claims: request.context,
        detail_level,
        score_components: presented.components,
        truncated: presented.truncated,
      }),
      debug: include_debug ? { signal_data: verdict.debug ?? {} } : undefined,
    };
  }

  /** An assessor that takes any subject hands over to the one made for its type. */
  specificKind(kind: AssessmentKind, subject: Identity): AssessmentKind {
    if (this.assessorOf(kind).subjectTypes) return kind;
    return (
      KINDS.find((other) => !other.subjectOptional && this.assessorOf(other).subjectTypes?.includes(subject.type)) ??
      kind
    );
  }

  private async subjectOf(
    kind: AssessmentKind,
    request: AssessmentRequest,
    inquiry: Inquiry,
  ): Promise<ResolvedSubject<Identity | undefined>> {
    const { subjectTypes } = this.assessorOf(kind);
    if (!kind.subjectOptional || request.subject) return this.subjects.require(request, inquiry, subjectTypes);
    const found = await this.subjects.find(request, inquiry, subjectTypes);
    if (found.resolution.status === 'ambiguous') throw unresolved(found.resolution);
    return found;
  }

  private assessorOf({ assessor: provider }: AssessmentKind): AnyAssessor {
    let assessor = this.assessors.get(provider);
    if (!assessor) this.assessors.set(provider, (assessor = this.providers.get<AnyAssessor>(provider)));
    return assessor;
  }
}

function periodOf({ time_range: { start, end } = {} }: AssessmentRequest): AssessmentTask['period'] {
  const period = {
    start: start === undefined ? -Infinity : dayOf(start),
    end: end === undefined ? Infinity : dayOf(end),
  };
  if (period.start > period.end) throw invalidField(['body', 'time_range', 'end'], 'Should not be before start');
  return period;
}
