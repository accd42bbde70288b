import { randomUUID } from 'node:crypto';
import { isJsonObject } from '../platform/index.js';

type Fields = Record<string, unknown>;

/** A tool's arguments, with whatever their agent contexts lack filled in. What is wrong is left for validation. */
export function withAgentContext(tool: string, args: Fields): Fields {
  const id = randomUUID();
  const agent_context = filled(args.agent_context ?? {}, {
    objective: `Use the tool ${tool}`,
    requested_outcome: 'An answer',
    workflow_stage: 'other',
    run_id: `mcp-${id}`,
    step_id: id.slice(0, 8),
  });
  const completed: Fields = { ...args, agent_context };
  if (Array.isArray(args.items) && isJsonObject(agent_context)) {
    completed.items = args.items.map((item: unknown) => {
      const whole = withInherited(item, agent_context);
      return isJsonObject(whole) && whole.payload
        ? { ...whole, payload: withInherited(whole.payload, agent_context) }
        : whole;
    });
  }
  return completed;
}

function withInherited(item: unknown, context: Fields): unknown {
  return isJsonObject(item) && item.agent_context
    ? { ...item, agent_context: filled(item.agent_context, context) }
    : item;
}

function filled(context: unknown, defaults: Fields): unknown {
  if (!isJsonObject(context)) return context;
  const whole = { ...context };
  for (const name in defaults) whole[name] ??= defaults[name];
  return whole;
}
