import type { Bench } from '../bench.js';
import { WARM_UP_SECONDS } from '../load.js';
import { MEMORY_TARGET_MB } from '../processes.js';
import { type LoadScenario, type Measurement, readScenarios, type Scenario } from '../scenario.js';

const SHARE_KEPT = 0.8;
const TURNS = 3;

/** The two services take turns, so that both meet the same noise. */
async function shareKept(usual: Bench, large: Bench, scenario: LoadScenario): Promise<number> {
  const sides = [];
  for (const bench of [usual, large]) {
    const requests = bench.random.shuffled(await scenario.requests(bench));
    await bench.rateOf(requests, WARM_UP_SECONDS);
    sides.push({ bench, requests, total: 0 });
  }
  const seconds = Math.ceil(usual.options.seconds / TURNS);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const side of sides) side.total += await side.bench.rateOf(side.bench.random.shuffled(side.requests), seconds);
  }
  return sides[1].total / sides[0].total;
}

/** Both services are new, so that neither is warmer than the other. */
async function compare(usual: Bench, large: Bench): Promise<Measurement> {
  await large.succeed(['import', large.sharedPath('corpus/large')]);
  await large.importCorpus();
  await Promise.all([usual.start(), large.start()]);
  const shares = new Map<string, number>();
  for (const scenario of await readScenarios()) {
    if (!('requests' in scenario) || !scenario.target || scenario.name.startsWith('hard:')) continue;
    shares.set(scenario.name, await shareKept(usual, large, scenario));
  }
  const megabytes = large.server.peakMegabytes;
  const lines = [...shares].map(([name, share]) => `\n  ${share.toFixed(2)} ${name}`);
  return {
    result: `${megabytes.toFixed(0)} MB, against ${usual.server.peakMegabytes.toFixed(0)}${lines.join('')}`,
    target: `${SHARE_KEPT} of each rate, under ${MEMORY_TARGET_MB} MB`,
    met: Math.min(...shares.values()) >= SHARE_KEPT && megabytes < MEMORY_TARGET_MB,
  };
}

export const scenarios: Scenario[] = [
  {
    name: 'ten times the indicators',
    measure: (bench) =>
      bench.withSecondService({}, (usual) => bench.withEmptyService((large) => compare(usual, large))),
  },
];
