import type { Day, EntityType, Identity } from '../domain/index.js';
import type { Inquiry } from '../knowledge/index.js';
import type { AssessmentRequest } from './assessment.dto.js';
import type { Verdict } from './verdict.js';

export interface AssessmentTask<Request extends AssessmentRequest = AssessmentRequest, Subject = Identity> {
  readonly subject: Subject;
  readonly request: Request;
  /** The request's `time_range`, both ends included; an open end is infinite. */
  readonly period: { readonly start: Day; readonly end: Day };
  /** How long the verdict's own lists may be at the detail level asked for. It never changes a score. */
  readonly listLimit: number;
}

/** Judges subjects of some types. */
export interface Assessor<Request extends AssessmentRequest = AssessmentRequest, Subject = Identity> {
  /** Undefined: any. */
  readonly subjectTypes: readonly EntityType[] | undefined;
  assess(task: AssessmentTask<Request, Subject>, inquiry: Inquiry): Verdict | Promise<Verdict>;
}

/** One assessment operation, as its route and a batch both run it. */
export interface AssessmentKind<Request extends AssessmentRequest = AssessmentRequest> {
  /** Its `assessment_type`. */
  readonly name: string;
  readonly credits: number;
  /** The class that a batch item's payload is validated against. */
  readonly request: new () => Request;
  /** It also runs with no subject, or with a query that names no entity. */
  readonly subjectOptional?: boolean;
  /** The provider of its assessor. A threat assessment uses it too, if it declares its subject types. */
  readonly assessor: new (...dependencies: never[]) => Assessor<Request, never>;
}
