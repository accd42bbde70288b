import { randomUUID } from 'node:crypto';
import { ApiError } from '../errors.js';
import type { AgentContext } from './agent-context.js';
import type { Caller } from './caller.js';
import type { Visit } from './visit.js';

const MAX_REQUEST_ID_LENGTH = 128;

export function requestIdFrom(sent: unknown): string {
  const kept = typeof sent === 'string' ? sent.replace(/[^A-Za-z0-9._:-]/g, '').slice(0, MAX_REQUEST_ID_LENGTH) : '';
  return kept || randomUUID();
}

export function invalidCredentials(): ApiError {
  return new ApiError('invalid_credentials', 'The credentials are missing, invalid or not accepted by this operation.');
}

/** One use of an operation, by whatever route it came. */
export class Call {
  /** Set by whoever checks the credentials. */
  identity: Caller | undefined = undefined;
  agentContext: AgentContext | undefined = undefined;
  /** The agent context as sent, so that even a refusal before validation can name its run and step. */
  sentContext: unknown = undefined;
  /** The price. An operation that is priced after its work sets it. */
  credits = 0;
  /** Set by the knowledge service, and recorded with the debit. */
  knowledgeVersion: number | undefined = undefined;
  /** Known once the debit is committed. */
  creditsRemaining: number | undefined = undefined;
  /** Of a call that came over HTTP. */
  visit: Visit | undefined = undefined;
  private remembered: Map<unknown, unknown> | undefined = undefined;

  constructor(
    readonly requestId: string = randomUUID(),
    readonly clientAddress = '',
    readonly startedAt = performance.now(),
    /** The call of the batch that this is an item of. */
    readonly batch?: Call,
  ) {}

  get caller(): Caller {
    if (!this.identity) throw invalidCredentials();
    return this.identity;
  }

  /** Counts a large body or reply against the replica's memory. False if there is no room for it. */
  hold(bytes: number): boolean {
    return this.visit?.hold(bytes, this.identity?.accountId) ?? true;
  }

  /** Makes a value once for the whole request, so that all items of a batch share it. */
  once<Value>(key: unknown, make: () => Value): Value {
    const remembered = ((this.batch ?? this).remembered ??= new Map());
    if (!remembered.has(key)) remembered.set(key, make());
    return remembered.get(key) as Value;
  }

  forItem(): Call {
    const item = new Call(this.requestId, this.clientAddress, this.startedAt, this);
    item.identity = this.identity;
    item.agentContext = this.agentContext;
    return item;
  }
}
