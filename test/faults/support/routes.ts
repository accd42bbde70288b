import { type BoundOperation, exampleOf } from '../../../src/platform/index.js';
import type { Client } from '../../support/index.js';

export const label = ({ method, path }: BoundOperation) => `${method} ${path}`;
export const encode = (value: unknown) => encodeURIComponent(String(value).toWellFormed());
export const isAdmin = ({ path }: BoundOperation) => path.startsWith('/v2/admin');

/** Without a value, the path of an unpriced operation names nothing, so that no call changes or starts anything. */
export function pathOf({ path, inputs, credits }: BoundOperation, value?: unknown) {
  const example = inputs.path && credits ? exampleOf(inputs.path) : {};
  return path.replace(/\{(\w+)\}/g, (_whole, name) => encode(value ?? example[name] ?? 'nothing'));
}

export function use(client: Client, operation: BoundOperation, body?: unknown, path = pathOf(operation)) {
  return client.send(operation.method === 'ALL' ? 'POST' : operation.method, path, body);
}

export const useTool = (client: Client, name: unknown, args: unknown) =>
  client.post('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } }, MCP_HEADERS);

export const MCP_HEADERS = { Accept: 'application/json, text/event-stream', 'Content-Type': 'application/json' };
