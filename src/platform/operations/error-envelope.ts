import { isDatabaseOutage, outageRefusal } from '../database/failures.js';
import { Choice, Integer, isJsonObject, List, OneOf, OpenObject, Reply, storable, Text } from '../dto/index.js';
import { ApiError, ERROR_STATUS, type ErrorCode } from '../errors.js';
import type { Logger } from '../logger.js';
import type { Call } from './call.js';

@Reply()
class ValidationProblem {
  @List(OneOf([Text(), Integer()]), { example: ['body', 'query'] }) loc!: (string | number)[];
  @Text({ example: 'Field required' }) msg!: string;
  @Text({ example: 'missing' }) type!: string;
}

@Reply()
export class ErrorEnvelope {
  @Choice(Object.keys(ERROR_STATUS)) error_code!: ErrorCode;
  @Text() message!: string;
  @Integer() status_code!: number;
  @Text() request_id!: string;
  @Text({ optional: true }) run_id?: string;
  @Text({ optional: true }) step_id?: string;
  @List(ValidationProblem, { optional: true, description: 'With a 422.' }) detail?: ValidationProblem[];
  @OpenObject({ optional: true, description: 'With `entity_ambiguous` and `entity_not_resolved`.' })
  resolution?: object;
  @Integer({ optional: true, description: 'With a 402.' }) requested_credits?: number;
  @Integer({ optional: true, description: 'With a 402.' }) available_credits?: number;
  @Text({ optional: true, description: 'With a 402: `credit_exhausted`.' }) reason?: string;
  @List(Text(), { optional: true, description: 'With a 403.' }) required_scopes?: string[];
  @Integer({ optional: true, description: 'With a 429.' }) retry_after_seconds?: number;
}

function idText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? storable(value.slice(0, 64)) : undefined;
}

export function runAndStepOf(call: Call): { run_id?: string; step_id?: string } {
  const context = call.sentContext ?? call.agentContext;
  return isJsonObject(context) ? { run_id: idText(context.run_id), step_id: idText(context.step_id) } : {};
}

export function envelopeOf(error: ApiError, call: Call): ErrorEnvelope {
  return {
    error_code: error.code,
    message: error.message,
    status_code: error.status,
    request_id: call.requestId,
    ...runAndStepOf(call),
    ...error.extras,
  };
}

/** What a caller may be told of any failure. The detail of an unexpected one goes only to the log. */
export function refusalFor(error: unknown, call: Call, logger: Logger): ApiError {
  if (error instanceof ApiError) return error;
  if (isDatabaseOutage(error)) return outageRefusal(error);
  logger.error({ err: error, request_id: call.requestId }, 'A request failed');
  return new ApiError('internal_error', 'The service failed to answer. Its log names the cause under this request id.');
}
