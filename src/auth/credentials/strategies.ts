import type { Request } from 'express';
import { Strategy } from 'passport-custom';
import type { Scheme } from '../../platform/index.js';
import type { CredentialKind, Credentials } from './credentials.js';

/** How each scheme is sent. A key has a colon and a token has none, so neither can pass for the other. */
const FORMS: Record<Scheme, { header: RegExp; kind: CredentialKind; grants: Scheme }> = {
  apiKey: { header: /^ApiKey +([^\s:]+:\S+)$/i, kind: 'key', grants: 'apiKey' },
  bearerKey: { header: /^Bearer +([^\s:]+:\S+)$/i, kind: 'key', grants: 'apiKey' },
  machineToken: { header: /^Bearer +([^\s:]+)$/i, kind: 'token', grants: 'machineToken' },
  consoleToken: { header: /^Bearer +([^\s:]+)$/i, kind: 'token', grants: 'consoleToken' },
};

/** A passport strategy for each scheme. One that fails on a guess says so with the challenge `unknown`. */
export function strategiesFor(credentials: Credentials): [Scheme, InstanceType<typeof Strategy>][] {
  return Object.entries(FORMS).map(([scheme, { header, kind, grants }]) => [
    scheme as Scheme,
    new Strategy((request: Request, done: (error: unknown, caller?: object, challenge?: string) => void) => {
      const credential = header.exec(request.headers.authorization ?? '')?.[1];
      if (!credential) return done(null);
      credentials.check(kind, credential).then((check) => {
        if (typeof check === 'string') done(null, undefined, check);
        else done(null, check.scheme === grants ? check : undefined);
      }, done);
    }),
  ]);
}
