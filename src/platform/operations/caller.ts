import { ApiError } from '../errors.js';

export const SCOPES = [
  'read:health',
  'read:resolution',
  'read:intel',
  'read:evidence',
  'read:relationships',
  'read:hunt_pivots',
  'read:prioritize',
  'read:assessments',
  'batch:resolution',
  'batch:evidence',
  'batch:relationships',
  'batch:assessments',
  'debug:assessments',
] as const;
export type Scope = (typeof SCOPES)[number];

/** `bearerKey` is an API key sent as a bearer token, for MCP clients that can send nothing else. */
export type Scheme = 'apiKey' | 'bearerKey' | 'machineToken' | 'consoleToken';

export const ROLES = ['member', 'operator'] as const;
export type Role = (typeof ROLES)[number];

/** Whoever presented valid credentials. */
export interface Caller {
  scheme: Scheme;
  accountId: string;
  /** The console user, or the user who made the key. */
  userId: string;
  email: string;
  /** Absent for a console user. */
  keyId?: string;
  /** Only a console user has one. */
  role?: Role;
  /** Names the token that was presented, if one was. */
  tokenId?: string;
  scopes: readonly Scope[];
  feedEnabled: boolean;
  suspended: boolean;
  /** Requests a minute; null is no limit. */
  rateLimits: { account: number | null; key: number | null };
}

export function requireScopes(caller: Caller, required: readonly Scope[]): void {
  if (required.every((scope) => caller.scopes.includes(scope))) return;
  const missing = required.filter((scope) => !caller.scopes.includes(scope));
  throw new ApiError('insufficient_scope', `The credential lacks the scope ${missing.join(' and ')}.`, {
    required_scopes: required,
  });
}
