import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Roster } from './roster.js';

/** Background work waits at most this long for each millisecond that it ran, so it ends under any load. */
const WAIT_PER_MS_RUN = 2;
const LONGEST_WAIT_MS = 200;
/** An older call is waiting for something else, perhaps for the background work itself. */
const RECENT_MS = 300;

/**
 * The calls that are being answered. Each takes several turns of the event loop, with a round trip to the database
 * between them, so background work that yielded only one turn would put a step of its own before every one.
 */
@Injectable()
export class Foreground {
  readonly calls = new Roster<{ readonly startedAt: number }>();
  private savedMs = 0;
  private resumedAt = 0;

  /** To be awaited between the steps of long background work. */
  readonly giveWay = async (): Promise<void> => {
    const now = performance.now();
    const until = now + Math.min(this.savedMs + WAIT_PER_MS_RUN * (now - this.resumedAt), LONGEST_WAIT_MS);
    await nextTurn();
    while (performance.now() < until && this.hasCallSince(now - RECENT_MS)) await sleep(1);
    this.resumedAt = performance.now();
    this.savedMs = Math.max(until - this.resumedAt, 0);
  };

  private hasCallSince(time: number): boolean {
    return this.calls.members().some(({ startedAt }) => startedAt > time);
  }
}
