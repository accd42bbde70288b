import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServerProcess } from '../processes.js';
import type { Scenario } from '../scenario.js';

export const scenarios: Scenario[] = [
  {
    name: 'start-up: tis --help',
    async measure(bench) {
      const { seconds } = await bench.succeed(['--help']);
      return { result: `${seconds.toFixed(2)} s`, target: 'under 0.5 s', met: seconds < 0.5 };
    },
  },
  {
    name: 'start-up: another replica, until ready',
    async measure(bench) {
      const startedAt = performance.now();
      const replica = await ServerProcess.start(['bin/tis.js', 'serve'], bench.env, join(bench.folder, 'replica.log'));
      while (!(await fetch(`${replica.url}/readyz`)).ok) await sleep(20);
      const seconds = (performance.now() - startedAt) / 1000;
      await replica.stop();
      return { result: `${seconds.toFixed(1)} s`, target: 'under 10 s', met: seconds < 10 };
    },
  },
];
