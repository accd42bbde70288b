import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from './bench.js';

export const LONGEST_STALL_MS = 250;

const PROBE = { path: '/v2/ioc-assessments', body: { query: '198.51.100.7' } };

export interface Watched<Result> {
  result: Result;
  seconds: number;
  longestMs: number;
}

/** Does some work while a client keeps asking for something that needs the database. A failed request throws. */
export async function watch<Result>(bench: Bench, work: () => Promise<Result>): Promise<Watched<Result>> {
  await bench.json(PROBE);
  const startedAt = performance.now();
  let seconds = 0;
  let longestMs = 0;
  const working = work().finally(() => (seconds = (performance.now() - startedAt) / 1000));
  const probing = async (): Promise<void> => {
    for (; seconds === 0; await sleep(20)) {
      const askedAt = performance.now();
      await bench.json(PROBE);
      longestMs = Math.max(longestMs, performance.now() - askedAt);
    }
  };
  const [result] = await Promise.all([working, probing()]);
  return { result, seconds, longestMs };
}
