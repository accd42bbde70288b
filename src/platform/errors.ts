/** Every `error_code`, with its status. */
export const ERROR_STATUS = {
  malformed_json: 400,
  invalid_cursor: 400,
  cursor_filter_mismatch: 400,
  invalid_confidence_interval: 400,
  unsupported_parameter: 400,
  entity_not_resolved: 400,
  entity_ambiguous: 400,
  invalid_credentials: 401,
  insufficient_credits: 402,
  insufficient_scope: 403,
  feed_access_required: 403,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  snapshot_required: 410,
  cursor_expired: 410,
  payload_too_large: 413,
  validation_error: 422,
  rate_limited: 429,
  internal_error: 500,
  feed_unavailable: 503,
  service_unavailable: 503,
  latency_budget_exceeded: 504,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A refusal. The caller sees its message, and its extras as fields of the error envelope. */
export class ApiError extends Error {
  readonly status: number;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly extras: Record<string, unknown> = {},
  ) {
    super(message);
    this.status = ERROR_STATUS[code];
  }
}

export type Location = (string | number)[];

export interface Problem {
  /** Starts with `body`, `query`, `path` or `header`. */
  loc: Location;
  msg: string;
  type: string;
}

export function validationError(detail: Problem[]): ApiError {
  const summary = detail.slice(0, 3).map(({ loc, msg }) => `${loc.join('.')}: ${msg}`);
  return new ApiError('validation_error', `Invalid request. ${summary.join('; ')}`, { detail });
}

/** The 422 for one field: `invalidField(['body', 'subject'], 'Give a subject or a query')`. */
export function invalidField(loc: Location, msg: string, type = 'value_error'): ApiError {
  return validationError([{ loc, msg, type }]);
}

export function rateLimited(message: string, retryAfterMs: number): ApiError {
  return new ApiError('rate_limited', message, { retry_after_seconds: Math.max(1, Math.ceil(retryAfterMs / 1000)) });
}

export function insufficientCredits(requested: number, available: number): ApiError {
  return new ApiError(
    'insufficient_credits',
    `The request costs ${requested} and the account has ${available} credits.`,
    {
      requested_credits: requested,
      available_credits: available,
      reason: 'credit_exhausted',
    },
  );
}
