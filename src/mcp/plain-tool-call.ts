import type { IncomingHttpHeaders } from 'node:http';
import {
  type CallToolResult,
  classifyInboundRequest,
  isJsonContentType,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { isJsonObject, SERVICE_NAME, SERVICE_VERSION } from '../platform/index.js';

export const SERVER_INFO = { name: SERVICE_NAME, version: SERVICE_VERSION };
const MODERN_REVISION = '2026-07-28';

export interface PlainToolCall {
  name: string;
  args: Record<string, unknown>;
  /** The JSON-RPC response that carries a result. */
  respond(result: CallToolResult): object;
}

interface ToolMessage {
  id: string | number;
  params: { name?: unknown; arguments?: unknown; _meta?: unknown };
}

/**
 * Recognises one well-formed `tools/call` that asks for nothing special. The SDK builds a whole server and a pair of
 * web streams for every request, which costs several times what most answers do, so these calls go around that.
 */
export function readPlainToolCall(headers: IncomingHttpHeaders, body: unknown): PlainToolCall | undefined {
  if (!isJsonObject(body) || body.method !== 'tools/call' || !isJsonObject(body.params)) return undefined;
  const { id, params } = body as unknown as ToolMessage;
  const { name, arguments: args = {} } = params;
  const special = Object.keys(params).some((key) => key !== 'name' && key !== 'arguments' && key !== '_meta');
  if (special || id === undefined || typeof name !== 'string' || !isJsonObject(args)) return undefined;
  if (!isJsonContentType(headers['content-type'] ?? null)) return undefined;

  const sent = headers as Record<string, string | undefined>;
  const { 'mcp-protocol-version': version, 'mcp-method': method, 'mcp-name': headerName } = sent;
  const { kind } = classifyInboundRequest({
    httpMethod: 'POST',
    protocolVersionHeader: version,
    mcpMethodHeader: method,
    mcpNameHeader: headerName,
    body,
  });
  if (kind === 'legacy' && (version === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(version))) {
    return { name, args, respond: (result) => ({ jsonrpc: '2.0', id, result }) };
  }
  if (kind === 'modern' && version === MODERN_REVISION && method === 'tools/call' && headerName === name) {
    return { name, args, respond: (result) => ({ jsonrpc: '2.0', id, result: asModern(result) }) };
  }
  return undefined;
}

function asModern(result: CallToolResult): object {
  return { ...result, resultType: 'complete', _meta: { ...result._meta, [SERVER_INFO_META_KEY]: SERVER_INFO } };
}
