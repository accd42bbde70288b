import type { AddressInfo } from 'node:net';
import type { Type } from '@nestjs/common';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, Response } from 'express';
import { Metrics } from '../metrics.js';
import { Call, CallRecorder, overloaded, requestIdFrom } from '../operations/index.js';
import { type Platform, PlatformModule } from '../platform.module.js';
import { Readiness } from '../readiness.js';
import { CLIENT_LIMITS } from './client-limits.js';
import { drain } from './drain.js';
import type { Exchange } from './exchange.js';
import { OpenRequests } from './open-requests.js';
import { refuseUnreadable } from './unreadable-request.js';

export interface Server {
  app: NestExpressApplication;
  /** Starts to accept requests, and gives the address that a client on this machine can use. */
  listen(): Promise<string>;
  /** Finishes the requests in progress, then stops the application. The database stays open. */
  stop(): Promise<void>;
}

/** Builds and initialises the application. */
export async function createServer(appModule: Type, platform: Platform, limits = CLIENT_LIMITS): Promise<Server> {
  const { settings } = platform;
  // Commands that serve nothing start sooner without Nest's core and Express.
  const { NestFactory } = await import('@nestjs/core');
  const { HttpAdapter } = await import('./http-adapter.js');
  const app = await NestFactory.create<NestExpressApplication>(
    { module: appModule, imports: [PlatformModule.forRoot(platform)] },
    new HttpAdapter(limits),
    { bodyParser: false, logger: false, abortOnError: false },
  );
  const readiness = app.get(Readiness);
  app.disable('x-powered-by').set('trust proxy', settings.trustProxy);
  const isClosing = (): boolean => !app.getHttpServer().listening;
  const requests = new OpenRequests(limits, app.get(CallRecorder));
  app.use(beginCalls(requests, isClosing, settings.trustProxy > 0));
  await app.init();

  const http = app.getHttpServer();
  http.on('clientError', refuseUnreadable);
  return {
    app,
    async listen() {
      await app.get(Metrics).listen();
      await app.listen(settings.port, settings.host);
      const { address, family, port } = http.address() as AddressInfo;
      if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`;
      return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
    },
    async stop() {
      readiness.draining = true;
      if (http.listening) await drain(http, settings.drainSeconds * 1000, limits.lastRequestsMs);
      requests.close();
      await app.close();
    },
  };
}

function beginCalls(requests: OpenRequests, isClosing: () => boolean, behindProxy: boolean) {
  return (request: Request, response: Response, next: NextFunction): void => {
    const call = new Call(
      requestIdFrom(request.headers['x-request-id']),
      behindProxy ? request.ip : request.socket.remoteAddress,
    );
    (request as Exchange).call = call;
    response.setHeader('X-Request-ID', call.requestId);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cache-Control', 'no-store');
    if (isClosing()) response.setHeader('Connection', 'close');
    requests.add(request as Exchange, response);
    next(requests.tooMany ? overloaded() : undefined);
  };
}
