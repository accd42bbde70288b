import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { program } from 'commander';
import { Bench, type BenchOptions } from './bench.js';
import { CONNECTIONS, type Load, WARM_UP_SECONDS } from './load.js';
import { MEMORY_TARGET_MB, run, ServerProcess } from './processes.js';
import { type LoadScenario, readScenarios, type Scenario } from './scenario.js';

const HEADINGS = ['per second', 'of floor', 'target', 'p50 ms', 'p99 ms', 'CPU µs', 'peak MB', 'not 200'];

function printRow(name: string, cells: (string | number)[], met?: boolean): void {
  if (met === false) process.exitCode = 1;
  console.log(name.padEnd(44), ...cells.map((cell) => String(cell).padStart(10)), met === false ? ' MISSED' : '');
}

function printLoad(name: string, load: Load, floor: number, server: ServerProcess, scenario?: LoadScenario): void {
  const rate = load.perSecond * (scenario?.itemsPerRequest ?? 1);
  const speed = [rate.toFixed(0), (rate / floor).toFixed(3), scenario?.target ?? ''];
  const cost = [
    load.p50.toFixed(1),
    load.p99.toFixed(1),
    load.cpuMicrosEach.toFixed(0),
    server.peakMegabytes.toFixed(0),
  ];
  printRow(name, [...speed, ...cost, load.failed], rate / floor >= (scenario?.target ?? 0) && load.failed === 0);
}

async function measureFloor(bench: Bench): Promise<void> {
  const script = fileURLToPath(new URL('./floor-server.js', import.meta.url));
  const server = await ServerProcess.start([script], process.env, join(bench.folder, 'floor.log'));
  const requests = [{ path: '/', body: { query: 'Cozy Bear' } }];
  await bench.load(requests, { seconds: WARM_UP_SECONDS, server });
  const load = await bench.load(requests, { server });
  bench.floor = load.perSecond;
  printLoad('floor: an empty Nest route', load, bench.floor, server);
  await server.stop();
}

/** The requests still under way when a load ends are charged a moment later. */
async function settledDebits(bench: Bench): Promise<number> {
  for (let last = -1; ; await sleep(500)) {
    const debits = await bench.debits();
    if (debits === last) return debits;
    last = debits;
  }
}

async function measureLoad(bench: Bench, scenario: LoadScenario): Promise<void> {
  const requests = bench.random.shuffled(await scenario.requests(bench));
  const keys = await bench.keysOf(scenario.accounts ?? 1);
  await bench.load(requests, { seconds: WARM_UP_SECONDS, keys });
  await bench.waitOutLoad(requests);
  const before = await settledDebits(bench);
  const load = await bench.load(requests, { keys });
  const debits = (await settledDebits(bench)) - before;
  printLoad(scenario.name, load, bench.floor, bench.server, scenario);
  // wrk hangs up without reading the last reply on each connection.
  if (debits < load.answered || debits > load.answered + CONNECTIONS) {
    throw new Error(`the ledger has ${debits} debits for ${load.answered} answers`);
  }
}

async function measure(bench: Bench, scenario: Scenario): Promise<void> {
  try {
    if ('requests' in scenario) return await measureLoad(bench, scenario);
    const { result, target, met } = await scenario.measure(bench);
    printRow(scenario.name, [result, `(target: ${target})`], met);
  } catch (error) {
    printRow(scenario.name, [`failed: ${(error as Error).message}`], false);
  }
}

program
  .description('Measures the built service on DATABASE_URL, which it writes to, or else on the embedded database.')
  .argument('[name...]', 'only the rows whose names match one of these patterns')
  .option('--seconds <n>', 'how long each load lasts', Number, 10)
  .option('--no-import', 'the database already holds the corpus')
  .option('--shared <folder>', 'the folder that holds corpus/', process.env.TIS_TEST_SHARED ?? '../shared')
  .option('--profile <folder>', "write the server's CPU and heap profiles there")
  .parse();

await run('wrk', ['--version']).catch(() => program.error('The benchmark needs wrk: apt-get install wrk'));
const scenarios = await readScenarios(program.args);
const options = program.opts<BenchOptions & { import: boolean }>();
const bench = new Bench(options);
try {
  if (options.import) await bench.importCorpus();
  await bench.start();
  printRow(bench.database.embedded ? 'on the embedded database' : 'on PostgreSQL', HEADINGS);
  await measureFloor(bench);
  for (const scenario of scenarios) await measure(bench, scenario);
  const peak = bench.server.peakMegabytes;
  printRow(
    'server memory at its peak',
    [`${peak.toFixed(0)} MB`, `(target: under ${MEMORY_TARGET_MB})`],
    peak < MEMORY_TARGET_MB,
  );
} finally {
  await bench.stop();
}
