import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from '../bench.js';
import type { Measurement, Scenario } from '../scenario.js';
import { LONGEST_STALL_MS, watch } from '../watch.js';

const SERVED_WITHIN_SECONDS = 2;

/** Imports beside the running server, and gives the seconds from the import's end until it is served. */
async function importAndWait(bench: Bench, path: string): Promise<number> {
  const { stdout } = await bench.tis(['import', '--json', bench.sharedPath(path)]);
  const endedAt = performance.now();
  const ask = { path: '/v2/entity-resolution', body: { query: 'APT29' } };
  while ((await bench.json(ask)).metadata.knowledge_version < JSON.parse(stdout).knowledge_version) await sleep(20);
  return (performance.now() - endedAt) / 1000;
}

/** An older state of a source and then the current one, which leaves the database as it was. */
function replacing(older: string, current: string): (bench: Bench) => Promise<Measurement> {
  return async (bench) => {
    const { result, longestMs } = await watch(bench, async () => [
      await importAndWait(bench, older),
      await importAndWait(bench, current),
    ]);
    const slower = Math.max(...result);
    return {
      result: `served after ${slower.toFixed(1)} s; longest request ${longestMs.toFixed(0)} ms`,
      target: `${SERVED_WITHIN_SECONDS} s, ${LONGEST_STALL_MS} ms`,
      met: slower <= SERVED_WITHIN_SECONDS && longestMs <= LONGEST_STALL_MS,
    };
  };
}

export const scenarios: Scenario[] = [
  {
    name: 'requests during an import of ATT&CK',
    measure: replacing('corpus/history/attack-v18.1', 'corpus/current/attack'),
  },
  { name: 'requests during an import of IPsum', measure: replacing('corpus/history/ipsum', 'corpus/current/ipsum') },
];
