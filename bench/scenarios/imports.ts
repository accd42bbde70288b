import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Bench } from '../bench.js';
import type { Finished } from '../processes.js';
import type { Measurement, Scenario } from '../scenario.js';
import { describeStalls, LONGEST_STALL_MS, watch } from '../watch.js';

const SERVED_WITHIN_SECONDS = 2;

/** An older state of a source and then the current one, which leaves the database as it was. */
async function replace(bench: Bench, older: string, current: string): Promise<Measurement> {
  const { result, ...stalls } = await watch(bench, async () => [
    await bench.importAndWait(older),
    await bench.importAndWait(bench.sharedPath(current)),
  ]);
  const slower = Math.max(...result.map(({ servedAfter }) => servedAfter));
  const compiling = Math.max(...result.map(({ compiledIn }) => compiledIn));
  return {
    result: `compiled in ${compiling.toFixed(1)} s, served after ${slower.toFixed(1)} s; ${describeStalls(stalls)}`,
    target: `${SERVED_WITHIN_SECONDS} s, ${LONGEST_STALL_MS} ms`,
    met: slower <= SERVED_WITHIN_SECONDS && stalls.longestMs <= LONGEST_STALL_MS,
  };
}

/** An older list is left out, so this one takes the date of the current one. */
function redatedIpsum(bench: Bench): string {
  const dateLine = /^# Last update.*$/m;
  const current = readFileSync(bench.sharedPath('corpus/current/ipsum/ipsum.txt'), 'utf8');
  const older = gunzipSync(readFileSync(bench.sharedPath('corpus/history/ipsum/ipsum-2026-01-02.txt.gz'))).toString();
  const path = join(bench.folder, 'ipsum.txt');
  writeFileSync(path, older.replace(dateLine, dateLine.exec(current)?.[0] ?? ''));
  return path;
}

/** The rows of every record table that a version later than this one added or superseded. */
async function rowsWrittenAfter(bench: Bench, version: number): Promise<number> {
  const tables = await bench.database.query<{ name: string }>(
    `SELECT table_name AS name FROM information_schema.columns WHERE column_name = 'digest' AND table_name IN (
       SELECT table_name FROM information_schema.columns WHERE column_name = 'from_version')`,
  );
  let rows = 0;
  for (const { name } of tables) {
    const sql = `SELECT count(*) FROM ${name} WHERE from_version > $1 OR to_version > $1`;
    rows += (await bench.database.query<{ count: number }>(sql, [version]))[0].count;
  }
  return rows;
}

async function measureUnchanged(bench: Bench): Promise<Measurement> {
  const importAll = (): Promise<Finished> => bench.importValidFiles(['--json', bench.sharedPath('corpus/current')]);
  const version = JSON.parse((await importAll()).stdout).knowledge_version;
  const { seconds } = await importAll();
  const [held, rewritten] = [await rowsWrittenAfter(bench, 0), await rowsWrittenAfter(bench, version)];
  return {
    result: `${rewritten} of ${held} rows rewritten, ${seconds.toFixed(0)} s`,
    target: 'none',
    met: rewritten === 0,
  };
}

export const scenarios: Scenario[] = [
  {
    name: 'requests during an import of ATT&CK',
    measure: (bench) => replace(bench, bench.sharedPath('corpus/history/attack-v18.1'), 'corpus/current/attack'),
  },
  {
    name: 'requests during an import of IPsum',
    measure: (bench) => replace(bench, redatedIpsum(bench), 'corpus/current/ipsum'),
  },
  { name: 'import corpus/current again', measure: measureUnchanged },
];
