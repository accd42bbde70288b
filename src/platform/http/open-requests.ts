import type { Response } from 'express';
import { type CallRecorder, MemoryBudget, Visit } from '../operations/index.js';
import { Roster } from '../roster.js';
import type { ClientLimits } from './client-limits.js';
import type { Exchange } from './exchange.js';

export const SWEEP_MS = 500;
/** In logs and metrics, as nginx has it: the client left before it had the reply. */
const CLIENT_LEFT = 499;

interface Open {
  readonly request: Exchange;
  readonly visit: Visit;
  recorded: boolean;
  /** Since when the server has waited for the client, and how many bytes had then been moved. */
  wait: { since: number; moved: number } | undefined;
  leave: () => void;
}

/** Follows each request to its end, and cuts off a client that keeps the server waiting. */
export class OpenRequests {
  private readonly open = new Roster<Open>();
  private readonly budget: MemoryBudget;
  private readonly timer = setInterval(() => this.sweep(), SWEEP_MS).unref();

  constructor(
    private readonly limits: ClientLimits,
    private readonly recorder: CallRecorder,
  ) {
    this.budget = new MemoryBudget(limits.memoryBytes);
  }

  get tooMany(): boolean {
    return this.open.size > this.limits.connections;
  }

  add(request: Exchange, response: Response): void {
    const visit = (request.call.visit = new Visit(request.socket, this.budget));
    const entry: Open = { request, visit, recorded: false, wait: undefined, leave: () => undefined };
    entry.leave = this.open.add(entry);
    response.on('finish', () => {
      this.conclude(entry, request.socket.destroyed ? CLIENT_LEFT : response.statusCode);
      if (request.complete) entry.leave();
      // Some clients read the refusal only once they have sent the whole body.
      else request.resume();
    });
  }

  close(): void {
    clearInterval(this.timer);
    this.sweep();
  }

  private sweep(): void {
    const now = performance.now();
    for (const entry of this.open.members()) {
      const { request, visit, recorded } = entry;
      if (request.socket.destroyed ? visit.working === 0 : recorded && request.complete) {
        this.conclude(entry, CLIENT_LEFT);
        entry.leave();
      } else if (this.hasWaitedTooLong(entry, now)) request.socket.destroy();
    }
  }

  private hasWaitedTooLong(entry: Open, now: number): boolean {
    const { request, recorded } = entry;
    const { bytesRead, bytesWritten, writableLength } = request.socket;
    const awaitsBody = !request.complete && (recorded || request.readableLength === 0);
    // More of a body that has been refused is no progress.
    const moved = (awaitsBody && !recorded ? bytesRead : 0) + bytesWritten - writableLength;
    if (!awaitsBody && writableLength === 0) entry.wait = undefined;
    else if (!entry.wait || Math.abs(moved - entry.wait.moved) >= this.limits.progressBytes)
      entry.wait = { since: now, moved };
    return entry.wait !== undefined && now - entry.wait.since > this.limits.patienceMs;
  }

  private conclude(entry: Open, status: number): void {
    if (entry.recorded) return;
    entry.recorded = true;
    entry.visit.release();
    const { call, method, operation } = entry.request;
    this.recorder.record(call, method, operation?.name ?? 'unknown', status);
  }
}
