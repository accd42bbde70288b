import {
  Choice,
  Deferred,
  type DtoClass,
  exampleOf,
  Flag,
  Integer,
  isJsonObject,
  List,
  Nested,
  Open,
  readDto,
  Reply,
} from '../dto/index.js';
import { ApiError, type Problem, validationError } from '../errors.js';
import { AgentRequest, type OptionalAgentRequest } from './agent-context.js';
import type { Call } from './call.js';
import { envelopeOf, ErrorEnvelope } from './error-envelope.js';
import { withinLatencyBudget } from './latency-budget.js';

const MAX_BATCH_ITEMS = 50;

export interface BatchOf<Item extends object> extends AgentRequest {
  items: unknown[];
  stop_on_error: boolean;
  readonly itemClass: DtoClass<Item>;
}

export interface BatchResult<Result, Metadata extends object = object> {
  items: { index: number; status: 'ok' | 'error'; result: Result | null; error: ErrorEnvelope | null }[];
  metadata: Metadata & { total: number; processed: number; errors: number; stop_on_error: boolean };
}

/** `class EvidenceBatchRequest extends BatchRequest(EvidenceRequest) {}` */
export function BatchRequest<Item extends object>(item: DtoClass<Item>): DtoClass<BatchOf<Item>> {
  const example = [{ ...exampleOf(item), agent_context: undefined }];
  class Batch extends AgentRequest {
    @List(Deferred(item), { required: true, min: 1, max: MAX_BATCH_ITEMS, example }) items!: unknown[];
    @Flag({ default: false, description: 'End the list after the first error.' }) stop_on_error!: boolean;

    get itemClass(): DtoClass<Item> {
      return item;
    }
  }
  return Batch;
}

@Reply()
@Open()
class AnyMetadata {}

/** `class EvidenceBatchReply extends BatchReply(EvidenceReply, KnowledgeMetadata) {}` */
export function BatchReply<Result extends object, Metadata extends object = object>(
  result: DtoClass<Result>,
  metadata?: DtoClass<Metadata>,
): DtoClass<BatchResult<Result, Metadata>> {
  @Reply()
  class Item {
    @Integer({ description: 'The position of the request item.' }) index!: number;
    @Choice(['ok', 'error']) status!: string;
    @Nested(result, { nullable: true }) result!: object | null;
    @Nested(ErrorEnvelope, { nullable: true }) error!: object | null;
  }
  @Reply()
  class Counts extends ((metadata ?? AnyMetadata) as DtoClass) {
    @Integer() total!: number;
    @Integer() processed!: number;
    @Integer() errors!: number;
    @Flag() stop_on_error!: boolean;
  }
  @Reply()
  class Batch {
    @List(Item) items!: object[];
    @Nested(Counts) metadata!: object;
  }
  Object.defineProperty(Item, 'name', { value: `${result.name}BatchItem` });
  Object.defineProperty(Counts, 'name', { value: `${result.name}BatchMetadata` });
  return Batch as DtoClass<BatchResult<Result, Metadata>>;
}

/** Reads a batch item, or a `Deferred` field of one. Its own agent context, if it has one, becomes the call's. */
export function readPart<Dto extends object>(dto: DtoClass<Dto>, value: unknown, call: Call, ...path: string[]): Dto {
  if (isJsonObject(value)) call.sentContext = value.agent_context ?? call.sentContext;
  const part = readDto(dto, value, ['body', ...path], call.agentContext);
  call.agentContext = (part as OptionalAgentRequest).agent_context ?? call.agentContext;
  return part;
}

export interface BatchWork<Item, Result, Metadata> {
  /** The price of an item that succeeds, unless `answer` sets `credits` on the item's call. */
  credits?: number;
  answer: (item: Item, call: Call) => Result | Promise<Result>;
  metadata?: Metadata;
}

/** Validates and answers each item alone, all at once so that their look-ups can share a query, and prices the call. */
export async function runBatch<Item extends object, Result, Metadata extends object = object>(
  { items: sent, stop_on_error, itemClass }: BatchOf<Item>,
  call: Call,
  { credits = 0, answer, metadata }: BatchWork<Item, Result, Metadata>,
): Promise<BatchResult<Result, Metadata>> {
  const prices: number[] = [];
  const answerItem = async (value: unknown, index: number): Promise<BatchResult<Result>['items'][number]> => {
    const itemCall = call.forItem();
    itemCall.credits = credits;
    try {
      const work = answer(readPart(itemClass, value, itemCall), itemCall);
      const result = await (itemCall.agentContext === call.agentContext ? work : withinLatencyBudget(itemCall, work));
      prices[index] = itemCall.credits;
      call.knowledgeVersion ??= itemCall.knowledgeVersion;
      return { index, status: 'ok', result, error: null };
    } catch (error) {
      if (!(error instanceof ApiError) || error.status === 503) throw error;
      return { index, status: 'error', result: null, error: envelopeOf(locatedInItem(error, index), itemCall) };
    }
  };

  const items = await Promise.all(sent.map(answerItem));
  const firstError = stop_on_error ? items.findIndex(({ error }) => error) : -1;
  if (firstError >= 0) items.length = firstError + 1;
  call.credits = items.reduce((sum, { index }) => sum + (prices[index] ?? 0), 0);
  const errors = items.filter(({ error }) => error).length;
  return {
    items,
    metadata: { total: sent.length, processed: items.length, errors, stop_on_error, ...(metadata as Metadata) },
  };
}

function locatedInItem(error: ApiError, index: number): ApiError {
  if (error.code !== 'validation_error') return error;
  const problems = error.extras.detail as Problem[];
  return validationError(
    problems.map((problem) => ({ ...problem, loc: ['body', 'items', index, ...problem.loc.slice(1)] })),
  );
}
