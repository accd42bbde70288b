import { Injectable } from '@nestjs/common';
import { type DtoClass, planOf, readDto, refuseDeepNesting } from '../dto/index.js';
import { ApiError } from '../errors.js';
import { Foreground } from '../foreground.js';
import { type OptionalAgentRequest, readAgentHeaders } from './agent-context.js';
import type { BatchOf } from './batch.js';
import type { Call } from './call.js';
import { type Caller, requireScopes } from './caller.js';
import { withinLatencyBudget } from './latency-budget.js';
import type { BoundOperation, ParameterKind } from './operation-registry.js';
import { overloaded, SMALL_BYTES } from './visit.js';
import { WorkQueue } from './work-queue.js';

const MAX_CALLS_AT_ONCE = 2_000;
/** Its text, and the bytes that wait for the client. */
const REPLY_COPIES = 2;

export abstract class RateLimiter {
  /** Counts one request, or refuses it with a 429. */
  abstract admit(caller: Caller): void | Promise<void>;
}

export abstract class Biller {
  /** Refuses with a 402 if the account can't pay. */
  abstract ensureAffordable(accountId: string, credits: number): void | Promise<void>;
  /** Commits the debit of `call.credits` and gives the balance left, or refuses with a 402. */
  abstract debit(call: Call, operation: string): Promise<number>;
}

/** What a caller sent, not yet checked. The agent headers' fields are in `call.sentContext`. */
export interface Input {
  body?: unknown;
  /** Why the body couldn't be read. It waits its turn, after the credentials and the rate limit. */
  bodyError?: ApiError;
  query?: Record<string, unknown>;
  path?: Record<string, unknown>;
  request?: unknown;
  response?: unknown;
}

/** A reply that is already JSON. A handler that isn't a tool may return one. */
export class JsonText {
  constructor(readonly text: string) {}
}

/**
 * The result as JSON, made before the debit so that nothing can fail between the debit and the reply. The result itself
 * is let go, or it would outlive the young generation while the debit commits.
 */
export interface Answer {
  json: string | undefined;
}

/** The steps of every operation after its credentials, in the order that callers rely on. */
@Injectable()
export class Pipeline {
  private readonly queue = new WorkQueue();

  constructor(
    private readonly rateLimiter: RateLimiter,
    private readonly biller: Biller,
    private readonly foreground: Foreground,
  ) {}

  async run(operation: BoundOperation, call: Call, input: Input): Promise<Answer> {
    if (operation.schemes.length === 0 || operation.relay) return this.work(operation, call, input);
    if (this.foreground.calls.size >= MAX_CALLS_AT_ONCE) throw overloaded();
    const { visit } = call;
    const leave = this.foreground.calls.add(call);
    if (visit) visit.working++;
    try {
      authorize(operation, call.caller);
      await this.rateLimiter.admit(call.caller);
      const answer = await this.work(operation, call, input);
      if (!operation.credits) return answer;
      refuseIfAbandoned(call);
      call.creditsRemaining = await this.biller.debit(call, operation.name);
      return answer;
    } finally {
      leave();
      if (visit) visit.working--;
    }
  }

  private async work(operation: BoundOperation, call: Call, input: Input): Promise<Answer> {
    const values = validate(operation, call, input);
    if (typeof operation.credits === 'number' && operation.credits > 0) {
      call.credits = operation.credits;
      await this.biller.ensureAffordable(call.caller.accountId, call.credits);
    }
    const invoke = (): unknown => {
      if (operation.credits) refuseIfAbandoned(call);
      return operation.invoke(...operation.parameters.map((kind) => values[kind]));
    };
    const work = operation.credits ? this.queue.run(placesFor(values.body), invoke) : invoke();
    return answerOf(await withinLatencyBudget(call, work), operation, call);
  }
}

/** Five full batches keep the thread busy. With more, their working outlives V8's young generation, and all are slower. */
function placesFor(body: unknown): number {
  const batch = body as BatchOf<object> | undefined;
  return batch?.itemClass ? batch.items.length * 2 : 1;
}

function answerOf(result: unknown, operation: BoundOperation, call: Call): Answer {
  if (operation.parameters.includes('response')) return { json: undefined };
  const json = result instanceof JsonText ? result.text : (JSON.stringify(result) as string | undefined);
  const hasRoom = !json || json.length <= SMALL_BYTES || call.hold(REPLY_COPIES * json.length);
  // A change that has been made is reported all the same.
  if (!hasRoom && (operation.credits || operation.method === 'GET')) throw overloaded();
  return { json };
}

/** Nobody pays for a reply that can no longer reach them. */
function refuseIfAbandoned({ visit }: Call): void {
  if (visit?.abandoned) throw new ApiError('service_unavailable', 'The client has gone.');
}

function authorize(operation: BoundOperation, caller: Caller): void {
  const forbid = (code: 'forbidden' | 'feed_access_required', message: string): never => {
    throw new ApiError(code, message, { required_scopes: operation.scopes });
  };
  // An operator stays in, or suspending their own account would lock everyone out.
  if (caller.suspended && caller.role !== 'operator') forbid('forbidden', 'The account is suspended.');
  if (operation.role && caller.role !== operation.role) forbid('forbidden', 'Only an operator may do this.');
  requireScopes(caller, operation.scopes);
  if (operation.feedAccess && !caller.feedEnabled) forbid('feed_access_required', 'The account has no feed access.');
}

function validate(operation: BoundOperation, call: Call, input: Input): Record<ParameterKind, unknown> {
  const { body: bodyClass, query: queryClass, path: pathClass } = operation.inputs;
  if (input.bodyError) throw input.bodyError;
  refuseDeepNesting(input.body);
  if (queryClass && operation.strictQuery) refuseUnsupported(queryClass, input.query ?? {});

  if (operation.agentHeaders) call.agentContext = readAgentHeaders(call.sentContext);
  const path = pathClass && readDto(pathClass, input.path, ['path']);
  const query = queryClass && readDto(queryClass, input.query, ['query']);
  const body = bodyClass && readDto<OptionalAgentRequest>(bodyClass, input.body ?? {});
  call.agentContext ??= body?.agent_context;
  return { body, query, path, call, request: input.request, response: input.response };
}

function refuseUnsupported(queryClass: DtoClass, query: Record<string, unknown>): void {
  const { names } = planOf(queryClass);
  for (const [name, value] of Object.entries(query)) {
    if (names.has(name) && !Array.isArray(value)) continue;
    const fault = names.has(name) ? 'is given more than once' : `is not one of: ${[...names].join(', ')}`;
    throw new ApiError('unsupported_parameter', `The query parameter "${name.slice(0, 64)}" ${fault}.`);
  }
}
