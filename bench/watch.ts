import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from './bench.js';
import type { BenchRequest } from './scenario.js';

export const LONGEST_STALL_MS = 250;

const products = ['Microsoft Windows 10 22H2', 'Linux Kernel 6.1.2', 'Fortinet FortiOS 7.2.4'];

/** Each kind of work, since some build indexes of their own when they first meet a snapshot. */
const PROBES: readonly BenchRequest[] = [
  { path: '/v2/ioc-assessments', body: { query: '198.51.100.7' } },
  { path: '/v2/entity-resolution', body: { query: 'Cobalt Strik' } },
  { path: '/v2/investigations', body: { query: 'Lazarus Group' } },
  { path: '/v2/intel-search', body: { query: 'ransomware in healthcare' } },
  { path: '/v2/extractions', body: { text: 'Turla exploited CVE-2021-44228 from 198.51.100.7.' } },
  { path: '/v2/hunt-pivots', body: { observed: { anomaly_summary: 'Word spawned PowerShell' } } },
  { path: '/v2/prioritize', body: { environment: { industry: 'banking', products } } },
];

export interface Stalls {
  longestMs: number;
  /** Every reply waits for its debit to reach the disk, so none can beat the disk itself. */
  longestFlushMs: number;
}

export interface Watched<Result> extends Stalls {
  result: Result;
  seconds: number;
}

/** Does some work while a client keeps asking, and for one more round. A failed request throws. */
export async function watch<Result>(bench: Bench, work: () => Promise<Result>): Promise<Watched<Result>> {
  const requests = PROBES.map((probe) => () => bench.json(probe));
  for (const request of requests) await request();
  const file = await open(join(bench.folder, 'flushed'), 'w');
  const flush = (): Promise<void> => file.write('.', 0).then(() => file.datasync());
  await flush();

  const startedAt = performance.now();
  let seconds = 0;
  const longestOf = async (round: readonly (() => Promise<unknown>)[]): Promise<number> => {
    let longest = 0;
    for (let isLast = false; !isLast;) {
      isLast = seconds > 0;
      for (const step of round) {
        const askedAt = performance.now();
        await step();
        longest = Math.max(longest, performance.now() - askedAt);
        await sleep(20);
      }
    }
    return longest;
  };
  const [result, longestMs, longestFlushMs] = await Promise.all([
    work().finally(() => (seconds = (performance.now() - startedAt) / 1000)),
    longestOf(requests),
    longestOf([flush]),
  ]).finally(() => file.close());
  return { result, seconds, longestMs, longestFlushMs };
}

export function describeStalls(...watched: readonly Stalls[]): string {
  const longest = (field: keyof Stalls): string => Math.max(...watched.map((stalls) => stalls[field])).toFixed(0);
  return `longest request ${longest('longestMs')} ms, and bare flush ${longest('longestFlushMs')} ms`;
}
