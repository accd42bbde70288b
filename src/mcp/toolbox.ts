import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import {
  type BoundOperation,
  Call,
  CallRecorder,
  envelopeOf,
  type Input,
  invalidField,
  planOf,
  Logger,
  OperationRegistry,
  Pipeline,
  refusalFor,
} from '../platform/index.js';
import { withAgentContext } from './agent-defaults.js';
import { GUIDE, GUIDE_TOOL } from './guide.js';
import { defineTool, READ_ONLY } from './tool-definition.js';

const GUIDE_DEFINITION: Tool = {
  name: GUIDE_TOOL,
  title: 'How to investigate',
  description: 'Which tool to use for what, in which order, and how to read verdicts and errors. Read it first. Free.',
  inputSchema: { type: 'object', properties: {} },
  annotations: READ_ONLY,
};

/** The operations that declare a `tool`, run through the same pipeline as over HTTP. */
@Injectable()
export class Toolbox implements OnApplicationBootstrap {
  readonly definitions = [GUIDE_DEFINITION];
  private readonly operations = new Map<string, BoundOperation>();

  constructor(
    private readonly registry: OperationRegistry,
    private readonly pipeline: Pipeline,
    private readonly recorder: CallRecorder,
    private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    for (const operation of this.registry.all) {
      if (!operation.tool) continue;
      this.operations.set(operation.tool, operation);
      this.definitions.push(defineTool(operation, operation.tool));
    }
  }

  isOperation(name: string): boolean {
    return this.operations.has(name);
  }

  /** Undefined if there is no such tool. */
  async use(name: string, args: Record<string, unknown>, request: Call): Promise<CallToolResult | undefined> {
    const operation = this.operations.get(name);
    if (!operation) return name === GUIDE_TOOL ? { content: [{ type: 'text', text: GUIDE }] } : undefined;

    const call = new Call(request.requestId, request.clientAddress, request.startedAt);
    const fields = withAgentContext(name, args);
    call.identity = request.identity;
    call.visit = request.visit;
    call.sentContext = fields.agent_context;
    try {
      const { json = '{}' } = await this.pipeline.run(operation, call, inputOf(operation, fields));
      this.recorder.record(call, 'MCP', operation.name, 200);
      return {
        content: [{ type: 'text', text: json }],
        structuredContent: JSON.parse(json) as unknown,
        _meta: { credits_charged: call.credits, credits_remaining: call.creditsRemaining },
      };
    } catch (error) {
      const envelope = envelopeOf(refusalFor(error, call, this.logger), call);
      this.recorder.record(call, 'MCP', operation.name, envelope.status_code);
      return {
        content: [{ type: 'text', text: JSON.stringify(envelope) }],
        structuredContent: envelope,
        isError: true,
      };
    }
  }
}

/** Deals a tool's arguments out to the operation's path, query and body. */
function inputOf({ inputs }: BoundOperation, fields: Record<string, unknown>): Input {
  if (!inputs.path && !inputs.query) return { body: fields };
  const takes = (part: 'path' | 'query', name: string): boolean =>
    !!inputs[part] && planOf(inputs[part]).names.has(name);
  const entries = Object.entries(fields);
  const rest = entries.filter(([name]) => !takes('path', name) && !takes('query', name));
  const unknown = inputs.body ? undefined : rest.find(([name]) => name !== 'agent_context')?.[0];
  return {
    path: fields,
    query: Object.fromEntries(entries.filter(([name]) => takes('query', name))),
    body: Object.fromEntries(rest),
    bodyError:
      unknown === undefined
        ? undefined
        : invalidField(['body', unknown.slice(0, 64)], 'Unknown field', 'extra_forbidden'),
  };
}
