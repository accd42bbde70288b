import type { Identity } from '../../domain/index.js';

export const MATCH_TYPES = ['exact', 'alias', 'external_id', 'normalized', 'in_text', 'fuzzy', 'syntax'] as const;
export type MatchType = (typeof MATCH_TYPES)[number];

export const RESOLUTION_STATUSES = ['resolved', 'ambiguous', 'not_found', 'not_applicable'] as const;
export type ResolutionStatus = (typeof RESOLUTION_STATUSES)[number];

export interface Match {
  readonly identity: Identity;
  readonly type: MatchType;
  /** The name or value that the query was matched with. */
  readonly matchedOn: string;
  readonly score: number;
}

/** The candidates are best first. When resolved, the first is the answer. */
export interface Outcome {
  readonly status: ResolutionStatus;
  readonly candidates: readonly Match[];
}

export const NOT_FOUND: Outcome = { status: 'not_found', candidates: [] };
export const NOT_APPLICABLE: Outcome = { status: 'not_applicable', candidates: [] };

export function resolvedAs(identity: Identity, type: MatchType, score = 1): Outcome {
  return { status: 'resolved', candidates: [{ identity, type, matchedOn: identity.name, score }] };
}

export function answerOf({ status, candidates }: Outcome): Identity | undefined {
  return status === 'resolved' ? candidates[0]?.identity : undefined;
}
