import { type NodeMcpRequestHandler, toNodeHandler } from '@modelcontextprotocol/node';
import {
  type AuthInfo,
  createMcpHandler,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from '@modelcontextprotocol/server';
import type { Call } from '../platform/index.js';
import { INSTRUCTIONS } from './guide.js';
import { SERVER_INFO } from './plain-tool-call.js';
import type { Toolbox } from './toolbox.js';

/** The SDK hands this on to the server that it builds for a request. */
export function authInfoOf(call: Call): AuthInfo {
  return { token: '', clientId: call.caller.accountId, scopes: [], extra: { call } };
}

/** Stateless Streamable HTTP, in every revision that the SDK speaks. */
export function createSdkHandler(toolbox: Toolbox): NodeMcpRequestHandler {
  const createServer = ({ authInfo }: { authInfo?: AuthInfo }): Server => {
    const server = new Server(SERVER_INFO, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
    server.setRequestHandler('tools/list', () => ({ tools: toolbox.definitions }));
    server.setRequestHandler('tools/call', async ({ params }) => {
      const result = await toolbox.use(params.name, params.arguments ?? {}, authInfo?.extra?.call as Call);
      if (result) return result;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name.slice(0, 64)}.`);
    });
    return server;
  };
  // The tools never change, so there is nothing to subscribe to.
  return toNodeHandler(createMcpHandler(createServer, { maxSubscriptions: 0 }));
}
