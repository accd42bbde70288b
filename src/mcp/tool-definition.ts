import type { Tool } from '@modelcontextprotocol/server';
import {
  AgentContext,
  type BoundOperation,
  describeObject,
  type DtoClass,
  type JsonSchema,
  termsOf,
} from '../platform/index.js';

export const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

/** A refusal is structured content too, and some clients check that against the output schema. */
const REFUSAL = { type: 'object', required: ['error_code', 'message', 'status_code'] };

/** Written out in full, because many clients don't follow references. */
function schemaOf(dto: DtoClass): JsonSchema {
  const schema = describeObject(dto, { schemaOf, inheritsContext: true });
  if (dto !== AgentContext) return schema;
  return { ...schema, required: undefined, description: 'Optional, like each of its fields.' };
}

/** An operation as a tool, whose arguments are the fields of its path, query and body together. */
export function defineTool(operation: BoundOperation, name: string): Tool {
  const { path, query, body } = operation.inputs;
  const parts = [path, query, body].flatMap((dto) => (dto ? [schemaOf(dto)] : []));
  const properties = Object.assign({}, ...parts.map((part) => part.properties)) as JsonSchema;
  if (operation.agentHeaders) properties.agent_context = schemaOf(AgentContext);
  const definition = {
    name,
    title: operation.summary,
    description: [operation.description ?? `${operation.summary}.`, termsOf(operation)].join('\n\n'),
    inputSchema: {
      type: 'object',
      properties,
      required: parts.flatMap((part) => part.required ?? []),
      additionalProperties: false,
    },
    outputSchema: operation.reply && { type: 'object', anyOf: [schemaOf(operation.reply), REFUSAL] },
    annotations: READ_ONLY,
  };
  return JSON.parse(JSON.stringify(definition)) as Tool;
}
