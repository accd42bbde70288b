import { Choice, Decimal, Flag, Integer, List, Nested, readDto, Text } from '../dto/index.js';
import { ApiError, type Problem, validationError } from '../errors.js';

const WORKFLOW_STAGES = [
  'resolve',
  'evidence',
  'relationships',
  'assessment',
  'hunt',
  'hydrate',
  'batch',
  'finalize',
  'other',
] as const;
export type WorkflowStage = (typeof WORKFLOW_STAGES)[number];

export class AgentClient {
  @Text() agent_name?: string;
  @Text() agent_version?: string;
  @Text() framework?: string;
}

export class AgentConstraints {
  @Integer({ min: 50, max: 30_000, description: 'Past it the reply is a 504, and nothing is charged.' })
  latency_budget_ms?: number;

  @Integer({ min: 1, max: 200, description: 'Caps every result list.' })
  max_results_budget?: number;

  @Decimal({ min: 0, max: 1, description: 'A weaker best match becomes `ambiguous`.' })
  min_resolution_confidence?: number;

  @Flag({ description: 'No fuzzy or in-text matches.' })
  strict_mode?: boolean;
}

export class AgentContext {
  @Text({ required: true, min: 8, max: 280, example: 'Triage an alert on the VPN gateway' })
  objective!: string;

  @Text({ required: true, min: 3, max: 280, example: 'Decide whether to escalate' })
  requested_outcome!: string;

  @Choice(WORKFLOW_STAGES, { required: true, example: 'resolve' })
  workflow_stage!: WorkflowStage;

  @Text({ required: true, min: 4, max: 64, description: 'Groups the steps of one investigation.', example: 'run-0001' })
  run_id!: string;

  @Text({ required: true, min: 1, max: 64, example: 'step-1' })
  step_id!: string;

  @Text({ max: 64 }) parent_step_id?: string;
  @List(Text(), { max: 12 }) tags?: string[];
  @Choice(['low', 'normal', 'high', 'urgent']) priority?: string;
  @Nested(AgentClient) client?: AgentClient;
  @Nested(AgentConstraints) constraints?: AgentConstraints;
}

/** The base of a request that must say what it is for. In a batch item, the batch's context stands in. */
export class AgentRequest {
  @Nested(AgentContext, { required: true }) agent_context!: AgentContext;
}

export class OptionalAgentRequest {
  @Nested(AgentContext) agent_context?: AgentContext;
}

/** The header that carries each field on a GET. */
export const AGENT_HEADERS: Readonly<Record<string, string>> = {
  objective: 'X-Agent-Objective',
  requested_outcome: 'X-Agent-Requested-Outcome',
  workflow_stage: 'X-Agent-Workflow-Stage',
  run_id: 'X-Agent-Run-ID',
  step_id: 'X-Agent-Step-ID',
  parent_step_id: 'X-Agent-Parent-Step-ID',
};

const HEADER_KEYS = Object.entries(AGENT_HEADERS).map(([name, header]) => [name, header.toLowerCase()] as const);

export function agentFieldsOf(headers: Record<string, unknown>): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [name, key] of HEADER_KEYS) fields[name] = headers[key];
  return fields;
}

export function readAgentHeaders(fields: unknown): AgentContext {
  try {
    return readDto(AgentContext, fields, ['header']);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const byHeader = ({ loc: [, name = '', ...rest], ...problem }: Problem): Problem => ({
      loc: ['header', AGENT_HEADERS[name] ?? name, ...rest],
      ...problem,
    });
    throw validationError((error.extras.detail as Problem[]).map(byHeader));
  }
}

/** How many results a list may hold: what was asked for, capped by the context's `max_results_budget`. */
export function withinBudget(wanted: number, context: AgentContext | undefined): number {
  return Math.min(wanted, context?.constraints?.max_results_budget ?? wanted);
}
