import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Caller, Clock, rateLimited, type RateLimiter } from '../../platform/index.js';
import { RateWindowRepository } from './rate-window.repository.js';

const WINDOW_MS = 60_000;
const SHARES_OF_A_LIMIT = 100;

/** This replica's part of one limit. */
interface Allowance {
  holder: string;
  limit: number;
  left: number;
  endsAt: number;
  /** The shared window has no more to give. */
  spent: boolean;
  drawing?: Promise<void>;
}

/**
 * Each replica draws a hundredth of a limit at a time from a shared window. The limit is never passed, and at most
 * that much of it lies unused in each other replica.
 */
@Injectable()
export class SharedRateLimiter implements RateLimiter {
  private readonly allowances = new LRUCache<string, Allowance>({ max: 50_000 });

  constructor(
    private readonly windows: RateWindowRepository,
    private readonly clock: Clock,
  ) {}

  async admit({ keyId, userId, accountId, rateLimits }: Caller): Promise<void> {
    const allowances: Allowance[] = [];
    if (rateLimits.key !== null) allowances.push(this.allowanceOf(keyId ?? userId, rateLimits.key));
    if (rateLimits.account !== null) allowances.push(this.allowanceOf(accountId, rateLimits.account));
    for (;;) {
      const now = this.clock.realMs();
      const short = allowances.find(({ left, endsAt }) => left === 0 || endsAt <= now);
      if (!short) break;
      if (short.spent && short.endsAt > now) {
        const holder = short.holder === accountId ? 'account' : 'credential';
        throw rateLimited(`The ${holder} is limited to ${short.limit} requests a minute.`, short.endsAt - now);
      }
      await (short.drawing ??= this.draw(short, now).finally(() => (short.drawing = undefined)));
    }
    for (const allowance of allowances) allowance.left--;
  }

  private allowanceOf(holder: string, limit: number): Allowance {
    let allowance = this.allowances.get(holder);
    if (allowance?.limit !== limit) {
      this.allowances.set(holder, (allowance = { holder, limit, left: 0, endsAt: 0, spent: false }));
    }
    return allowance;
  }

  private async draw(allowance: Allowance, now: number): Promise<void> {
    const { holder, limit } = allowance;
    const share = Math.max(1, Math.floor(limit / SHARES_OF_A_LIMIT));
    // A changed limit starts a window of its own, as shares of the old one would be counted against it.
    const { used, endsAt } = await this.windows.take(`${holder} ${limit}`, share, now, WINDOW_MS);
    allowance.left = Math.max(0, Math.min(share, limit - (used - share)));
    allowance.endsAt = endsAt;
    allowance.spent = used >= limit;
  }
}
