import type * as Platform from '../../src/platform/index.js';
import { type Bench, built } from '../bench.js';
import type { LoadScenario, Measurement, Scenario } from '../scenario.js';

const INDICATOR_FOLDERS = 'feodo ipsum lists malwarebazaar misp-events stix threatfox urlhaus'.split(' ');
const BATCH = 50;
const BARE_ROWS = 300_000;
const BARE_ROWS_AT_ONCE = 5000;

/** Listed values of every type, a fifth of them defanged, and as many again that are unlisted or only near a listing. */
async function valuesOf(bench: Bench, count: number): Promise<string[]> {
  const rows = await bench.database.query<{ value: string }>(
    `SELECT coalesce(value, substr(indicator_id, strpos(indicator_id, '--') + 2)) AS value FROM listings
     WHERE to_version IS NULL ORDER BY md5(indicator_id) LIMIT $1`,
    [count / 2],
  );
  const octet = (): number => 1 + bench.random.below(222);
  const unlisted = [
    () => `${octet()}.${octet()}.${octet()}.${octet()}`,
    (index: number) => `portal.unlisted-${index}.com`,
    (index: number) => `https://${bench.random.pick(['github.com', `site-${index}.net`])}/files/${index}?id=${octet()}`,
    (index: number) => index.toString(16).padStart(64, 'c'),
  ];
  return rows.flatMap(({ value }, index) => [
    index % 5 === 0 ? value.replace('.', '[.]').replace(/^http/, 'hxxp') : value,
    bench.random.pick(unlisted)(index),
  ]);
}

const single: LoadScenario = {
  name: 'IOC assessment',
  target: 0.25,
  requests: async (bench) =>
    (await valuesOf(bench, 20_000)).map((query) => ({ path: '/v2/ioc-assessments', body: { query } })),
};

const batched: LoadScenario = {
  name: 'IOC assessments in batches of 50',
  target: 1,
  itemsPerRequest: BATCH,
  async requests(bench) {
    const items = (await valuesOf(bench, 50_000)).map((query) => ({
      assessment_type: 'ioc_assessment',
      payload: { query },
    }));
    return Array.from({ length: Math.floor(items.length / BATCH) }, (_, index) => ({
      path: '/v2/assessments/batch',
      body: { items: items.slice(index * BATCH, (index + 1) * BATCH) },
    }));
  },
};

async function withDatabase<Result>(
  bench: Bench,
  env: NodeJS.ProcessEnv,
  work: (database: Platform.Database) => Promise<Result>,
): Promise<Result> {
  const { Database, readSettings } = await built<typeof Platform>('platform/index.js');
  const database = await Database.open(readSettings({ ...bench.env, ...env }));
  return work(database).finally(() => database.close());
}

/** Rows a second into a table with a key and three more columns, with nothing to parse or compare. */
async function bareInsertRate(database: Platform.Database): Promise<number> {
  await database.query(
    'CREATE TABLE bare (id text COLLATE "C" PRIMARY KEY, type text, value text, confidence integer)',
  );
  const startedAt = performance.now();
  for (let first = 0; first < BARE_ROWS; first += BARE_ROWS_AT_ONCE) {
    const values = Array.from(
      { length: BARE_ROWS_AT_ONCE },
      (_, row) => `${((first + row) * 7919) % 1_000_003}.example`,
    );
    await database.query('INSERT INTO bare SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::integer[])', [
      values.map((value) => `domain--${value}`),
      values.map(() => 'domain'),
      values,
      values.map(() => 75),
    ]);
  }
  return (BARE_ROWS * 1000) / (performance.now() - startedAt);
}

interface TimedImport {
  rate: number;
  bare: number;
  megabytes: number;
}

/** The whole process, from its start to its end. */
function timeImport(bench: Bench, paths: string[]): Promise<TimedImport> {
  return bench.withEmptyDatabase(async (env) => {
    const bare = await withDatabase(bench, env, bareInsertRate);
    const { seconds, peakMegabytes } = await bench.importValidFiles(
      paths.map((path) => bench.sharedPath(path)),
      env,
    );
    const [{ count }] = await withDatabase(bench, env, (database) =>
      database.query<{ count: number }>('SELECT count(*) FROM listings'),
    );
    return { rate: count / seconds, bare, megabytes: peakMegabytes };
  });
}

/** The middle round counts, since a bare insert's rate varies by a fifth from one to the next. */
async function measureImport(bench: Bench, paths: string[], count: number): Promise<Measurement> {
  const rounds: TimedImport[] = [];
  while (rounds.length < count) rounds.push(await timeImport(bench, paths));
  const shareOf = ({ rate, bare }: TimedImport): number => rate / bare;
  const middle = rounds.sort((a, b) => shareOf(a) - shareOf(b))[count >> 1];
  const shares = rounds.map((round) => shareOf(round).toFixed(3)).join(' ');
  const megabytes = Math.max(...rounds.map((round) => round.megabytes));
  return {
    result: `${middle.rate.toFixed(0)} rows a second, ${shareOf(middle).toFixed(3)} of a bare insert's ${middle.bare.toFixed(0)} (rounds: ${shares}); ${megabytes.toFixed(0)} MB`,
    target: '0.25, under 1000 MB',
    met: shareOf(middle) >= 0.25 && megabytes < 1000,
  };
}

export const scenarios: Scenario[] = [
  single,
  batched,
  {
    name: 'import indicators',
    measure: (bench) =>
      measureImport(
        bench,
        INDICATOR_FOLDERS.map((folder) => `corpus/current/${folder}`),
        5,
      ),
  },
  { name: 'import corpus/large', measure: (bench) => measureImport(bench, ['corpus/large'], 1) },
];
