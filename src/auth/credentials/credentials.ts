import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Caller, Clock, type Scheme, ServiceState } from '../../platform/index.js';
import { digestOf } from '../secrets.js';
import { CredentialRepository, type StoredCredential } from './credential.repository.js';

/** Reading a key again is what keeps its `last_used_at` current. */
const CACHE_MS = 60_000;
/** Console users have a limit of their own, so that an account at its limit can still be managed. */
const CONSOLE_RATE_LIMITS = { account: null, key: 6_000 };

export type CredentialKind = 'key' | 'token';

/** `unknown` is a guess. `lapsed` was once good, and has expired or been revoked. */
export type Check = Caller | 'unknown' | 'lapsed';

interface Known {
  caller: Caller;
  validUntil: number;
}

/** Checks keys and tokens against a cache that is emptied whenever any replica changes who may do what. */
@Injectable()
export class Credentials implements OnModuleInit {
  /** Promises are cached, so that a read that began before a revocation is forgotten with the rest. */
  private readonly cache = new LRUCache<string, Promise<Known | undefined>>({
    max: 20_000,
    ttl: CACHE_MS,
    ttlResolution: 1000,
  });
  private accessVersion: number | undefined;

  constructor(
    private readonly repository: CredentialRepository,
    private readonly state: ServiceState,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.state.subscribe<{ access_version: number }>(({ access_version }) => {
      if (access_version !== this.accessVersion) this.cache.clear();
      this.accessVersion = access_version;
    });
  }

  async check(kind: CredentialKind, credential: string): Promise<Check> {
    if (!this.state.fresh) await this.state.ensureFresh();
    const digest = digestOf(credential);
    const known = await (this.cache.get(digest) ?? this.read(kind, digest));
    if (!known) return 'unknown';
    return known.validUntil > this.clock.realMs() ? known.caller : 'lapsed';
  }

  private read(kind: CredentialKind, digest: string): Promise<Known | undefined> {
    const reading = this.find(kind, digest);
    const forget = (): boolean => this.cache.delete(digest);
    this.cache.set(digest, reading);
    reading.then((known) => known ?? forget(), forget);
    return reading;
  }

  private async find(kind: CredentialKind, digest: string): Promise<Known | undefined> {
    const stored = await (kind === 'key' ? this.repository.findKey(digest) : this.repository.findToken(digest));
    if (!stored) return undefined;
    const validUntil = stored.revoked ? 0 : (stored.expires_at?.getTime() ?? Infinity);
    if (stored.key_id && validUntil > this.clock.realMs()) await this.repository.noteUse(stored.key_id);
    return { caller: callerOf(stored, kind === 'token' ? digest : undefined), validUntil };
  }
}

function callerOf(stored: StoredCredential, tokenId: string | undefined): Caller {
  const isConsole = stored.key_id === null;
  const tokenScheme: Scheme = isConsole ? 'consoleToken' : 'machineToken';
  return {
    scheme: tokenId ? tokenScheme : 'apiKey',
    accountId: stored.account_id,
    userId: stored.user_id,
    email: stored.email,
    keyId: stored.key_id ?? undefined,
    role: isConsole ? stored.role : undefined,
    tokenId,
    scopes: stored.scopes,
    feedEnabled: stored.feed_enabled,
    suspended: stored.suspended,
    rateLimits: isConsole
      ? CONSOLE_RATE_LIMITS
      : { account: stored.rate_limit_per_minute, key: stored.key_rate_limit_per_minute },
  };
}
