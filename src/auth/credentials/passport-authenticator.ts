import { Injectable } from '@nestjs/common';
import type { RequestHandler, Response } from 'express';
import { LRUCache } from 'lru-cache';
import passport from 'passport';
import {
  type ApiError,
  type Authenticator,
  type Caller,
  Clock,
  type Exchange,
  invalidCredentials,
  rateLimited,
  type Scheme,
} from '../../platform/index.js';
import { Credentials } from './credentials.js';
import { strategiesFor } from './strategies.js';

const GUESSES_A_MINUTE = 30;

@Injectable()
export class PassportAuthenticator implements Authenticator {
  /** Its own instance, as the shared one would mix up the applications of one process. */
  private readonly passport = new passport.Passport();
  private readonly guesses = new LRUCache<string, { count: number; until: number }>({ max: 10_000 });

  constructor(
    credentials: Credentials,
    private readonly clock: Clock,
  ) {
    for (const [scheme, strategy] of strategiesFor(credentials)) this.passport.use(scheme, strategy);
  }

  authenticate(request: Exchange, schemes: Scheme[]): Promise<Caller> {
    return new Promise((resolve, reject) => {
      const settle = (error: Error | null, caller: Caller | false, challenges: unknown[]): void => {
        if (error) reject(error);
        else if (caller) resolve(caller);
        else reject(challenges.includes('unknown') ? this.refuseGuess(request) : invalidCredentials());
      };
      (this.passport.authenticate(schemes, settle) as RequestHandler)(request, request.res as Response, reject);
    });
  }

  /** Only failures are counted or refused, so a valid key at the same address is never held up. */
  private refuseGuess({ call, operation }: Exchange): ApiError {
    const now = this.clock.realMs();
    const source = `${call.clientAddress} ${operation?.name}`;
    let window = this.guesses.get(source);
    if (!window || window.until <= now) this.guesses.set(source, (window = { count: 0, until: now + 60_000 }));
    if (++window.count <= GUESSES_A_MINUTE) return invalidCredentials();
    return rateLimited('Too many invalid credentials from this address.', window.until - now);
  }
}
