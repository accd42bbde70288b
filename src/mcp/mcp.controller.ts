import type { NodeMcpRequestHandler } from '@modelcontextprotocol/node';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { All, Controller, Req, Res } from '@nestjs/common';
import type { Response } from 'express';
import { type Exchange, Operation, RateLimiter, readJsonBody, refuseDeepNesting, sendJson } from '../platform/index.js';
import { readPlainToolCall } from './plain-tool-call.js';
import { authInfoOf, createSdkHandler } from './sdk-handler.js';
import { Toolbox } from './toolbox.js';

/** Handshakes and tool lists have a limit of their own, so that they don't use up the key's. */
const PROTOCOL_RATE_LIMITS = { account: null, key: 6_000 };
/** A batch, a message and its parameters. */
const JSON_RPC_DEPTH = 3;

@Controller('mcp')
export class McpController {
  private readonly sdk: NodeMcpRequestHandler;

  constructor(
    private readonly toolbox: Toolbox,
    private readonly rateLimiter: RateLimiter,
  ) {
    this.sdk = createSdkHandler(toolbox);
  }

  @All()
  @Operation({ auth: ['apiKey', 'bearerKey'], relay: true, summary: 'The Model Context Protocol' })
  async relay(@Req() request: Exchange, @Res() response: Response): Promise<void> {
    const { call, headers, method } = request;
    const { body = null, bodyError } = await readJsonBody(request);
    const plain = method === 'POST' ? readPlainToolCall(headers, body) : undefined;
    if (plain && this.toolbox.isOperation(plain.name)) {
      const result = (await this.toolbox.use(plain.name, plain.args, call)) as CallToolResult;
      showCharge(result, response);
      return sendJson(response, 200, JSON.stringify(plain.respond(result)));
    }
    await this.rateLimiter.admit({
      ...call.caller,
      keyId: `${call.caller.keyId} mcp`,
      rateLimits: PROTOCOL_RATE_LIMITS,
    });
    if (bodyError) throw bodyError;
    refuseDeepNesting(body, JSON_RPC_DEPTH);
    await this.sdk(Object.assign(request, { auth: authInfoOf(call) }), response, body);
  }
}

/** The tool has a call of its own. Copying its charge to the request's call would count it twice in the metrics. */
function showCharge({ _meta }: CallToolResult, response: Response): void {
  if (typeof _meta?.credits_remaining !== 'number') return;
  response.setHeader('X-Credits-Charged', String(_meta.credits_charged));
  response.setHeader('X-Credits-Remaining', _meta.credits_remaining);
}
