import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { ApiError } from '../errors.js';
import { type Caller, OperationRegistry, type Scheme, SMALL_BYTES } from '../operations/index.js';
import { type Exchange, gatherInput } from './exchange.js';

export abstract class Authenticator {
  /** The caller behind the request's credentials, if they are of one of these schemes; otherwise a 401 or 429. */
  abstract authenticate(request: Exchange, schemes: Scheme[]): Promise<Caller>;
}

/** Guards every route: one that declares no operation is denied, and one that does gets its credentials checked. */
@Injectable()
export class OperationGuard implements CanActivate {
  constructor(
    private readonly registry: OperationRegistry,
    private readonly authenticator: Authenticator,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const [request, response] = context.getArgs<[Exchange, Response]>();
    const operation = this.registry.of(context.getHandler());
    if (!operation) throw new ApiError('forbidden', 'This route is closed.');
    if (request.method === 'HEAD' && operation.credits)
      throw new ApiError('not_found', 'A priced operation has no HEAD.');
    request.operation = operation;
    // A small body is read first, so that even a 401 names its run. A large one is held only for a known caller.
    const early = isSmall(request) ? await gatherInput(operation, request, response) : undefined;
    if (operation.schemes.length > 0) {
      request.call.identity = await this.authenticator.authenticate(request, operation.schemes);
    }
    request.input = early ?? (await gatherInput(operation, request, response));
    return true;
  }
}

function isSmall({ headers }: Exchange): boolean {
  return !headers['transfer-encoding'] && Number(headers['content-length'] ?? 0) <= SMALL_BYTES;
}
