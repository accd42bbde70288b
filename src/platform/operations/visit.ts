import type { Socket } from 'node:net';
import { ApiError } from '../errors.js';

/** A body or reply up to this size is bounded by the number of requests alone. */
export const SMALL_BYTES = 16_384;

export const overloaded = (): ApiError => new ApiError('service_unavailable', 'The service is overloaded.');

/** The memory that large bodies and replies may take together. One account gets half, so that it can't stop the rest. */
export class MemoryBudget {
  private total = 0;
  private readonly byAccount = new Map<string, number>();

  constructor(private readonly limit: number) {}

  take(account: string, bytes: number): boolean {
    const held = (this.byAccount.get(account) ?? 0) + bytes;
    if (held > this.limit / 2 || this.total + bytes > this.limit) return false;
    this.total += bytes;
    this.byAccount.set(account, held);
    return true;
  }

  giveBack(account: string, bytes: number): void {
    const held = (this.byAccount.get(account) ?? 0) - bytes;
    this.total -= bytes;
    if (held > 0) this.byAccount.set(account, held);
    else this.byAccount.delete(account);
  }
}

/** A request's stay on the server, until its reply is taken or its client has gone. */
export class Visit {
  /** How many of its calls are being worked on. */
  working = 0;
  private account = '';
  private held = 0;

  constructor(
    private readonly socket: Socket,
    private readonly budget: MemoryBudget,
  ) {}

  /** No reply can reach the client any longer. */
  get abandoned(): boolean {
    return !this.socket.writable;
  }

  /** Counts memory against the budget for the rest of the visit. False if there is no room. */
  hold(bytes: number, account = ''): boolean {
    if (this.held === 0) this.account = account;
    if (this.abandoned || !this.budget.take(this.account, bytes)) return false;
    this.held += bytes;
    return true;
  }

  release(): void {
    if (this.held > 0) this.budget.giveBack(this.account, this.held);
    this.held = 0;
  }
}
