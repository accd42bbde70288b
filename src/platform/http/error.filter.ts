import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { Response } from 'express';
import { ApiError, invalidField } from '../errors.js';
import { Logger } from '../logger.js';
import { envelopeOf, refusalFor } from '../operations/index.js';
import { type Exchange, sendJson } from './exchange.js';

/** Turns every failure into the error envelope. */
@Catch()
export class ErrorFilter implements ExceptionFilter {
  constructor(private readonly logger: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const [{ call, operation }, response] = host.getArgs<[Exchange, Response]>();
    const refusal = refusalFor(fromRouter(error) ?? error, call, this.logger);
    if (response.headersSent) return void response.destroy();
    const envelope = envelopeOf(refusal, call);
    if (envelope.retry_after_seconds) response.setHeader('Retry-After', envelope.retry_after_seconds);
    if (refusal.status === 401)
      response.setHeader('WWW-Authenticate', operation?.schemes[0] === 'apiKey' ? 'ApiKey' : 'Bearer');
    sendJson(response, refusal.status, JSON.stringify(envelope));
  }
}

function fromRouter(error: unknown): ApiError | undefined {
  const status = error instanceof HttpException ? error.getStatus() : undefined;
  if (status === 404) return new ApiError('not_found', 'No operation has this method and path. See /docs.');
  if (status === 400) return invalidField(['path'], 'Should be percent-encoded UTF-8');
  return undefined;
}
