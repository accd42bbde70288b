import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import { ExpressAdapter } from '@nestjs/platform-express';
import type { Express, Request, Response } from 'express';
import { JsonText } from '../operations/index.js';
import type { ClientLimits } from './client-limits.js';
import { sendJson } from './exchange.js';
import { SWEEP_MS } from './open-requests.js';

/** Longer than a load balancer's usual minute, so that it is never the server that closes a connection in use. */
const KEEP_ALIVE_MS = 65_000;

export class HttpAdapter extends ExpressAdapter {
  constructor(private readonly limits: ClientLimits) {
    super();
  }

  /**
   * Express changes the prototype of each request and response, which makes all of Node's HTTP code slow. Making them
   * with that prototype in the first place leaves it nothing to change.
   */
  override initHttpServer(): void {
    const app = this.getInstance<Express>();
    class AppRequest extends IncomingMessage {}
    class AppResponse extends ServerResponse<AppRequest> {}
    app.request = Object.setPrototypeOf(AppRequest.prototype, app.request) as Request;
    app.response = Object.setPrototypeOf(AppResponse.prototype, app.response) as Response;
    const options = {
      IncomingMessage: AppRequest,
      ServerResponse: AppResponse,
      keepAliveTimeout: KEEP_ALIVE_MS,
      headersTimeout: this.limits.patienceMs,
      connectionsCheckingInterval: SWEEP_MS,
      // Node's five minutes would cut off a large upload. `OpenRequests` watches a body's progress instead.
      requestTimeout: 0,
    };
    this.httpServer = Object.assign(createServer(options, app), { maxConnections: this.limits.connections });
  }

  override reply(response: Response, body: unknown, status?: number): unknown {
    if (body instanceof JsonText) return sendJson(response, status ?? response.statusCode, body.text);
    return super.reply(response, body, status);
  }
}
