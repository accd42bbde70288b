import { Agent, get } from 'node:http';
import { json } from 'node:stream/consumers';
import type { FeedPage } from '../../src/ioc-feed/index.js';
import type { Bench } from '../bench.js';
import { MEMORY_TARGET_MB } from '../processes.js';
import type { Measurement, Scenario } from '../scenario.js';
import { describeStalls, LONGEST_STALL_MS, type Stalls, watch } from '../watch.js';

const FLOOR_MULTIPLE = 10;
const PUBLICATIONS = '/v2/admin/feed/publications';
/** A short chain is read again and again, since ten pages are too few to time. */
const PAGES_TIMED = 300;

const agent = new Agent({ keepAlive: true });

/** Through node:http, since fetch takes longer to read a page than the server does to make it. */
function pageOf(bench: Bench, query: string): Promise<FeedPage> {
  const headers = { Authorization: `ApiKey ${bench.keys[0]}` };
  return new Promise((resolve, reject) => {
    get(`${bench.server.url}/v2/ioc-feed?${query}`, { agent, headers }, (response) => {
      if (response.statusCode === 200) resolve(json(response) as Promise<FeedPage>);
      else reject(new Error(`the feed gave ${response.resume().statusCode}`));
    }).on('error', reject);
  });
}

interface TimedPage {
  records: number;
  ms: number;
}

async function readChain(bench: Bench, firstQuery: string): Promise<TimedPage[]> {
  const pages: TimedPage[] = [];
  for (let query = firstQuery; query;) {
    const startedAt = performance.now();
    const { records, has_more, next_cursor } = await pageOf(bench, query);
    pages.push({ records: records.length, ms: performance.now() - startedAt });
    query = has_more ? `cursor=${next_cursor}` : '';
  }
  return pages;
}

/** One client reads and parses page after page. The slower of the chain's first and last fifth counts. */
async function measureChain(bench: Bench, firstQuery: string, floor = bench.floor): Promise<Measurement> {
  const warmUp = await readChain(bench, firstQuery);
  const rounds: TimedPage[][] = [];
  while (rounds.length * warmUp.length < PAGES_TIMED) rounds.push(await readChain(bench, firstQuery));
  const sum = (some: TimedPage[], field: 'records' | 'ms'): number => some.reduce((all, page) => all + page[field], 0);
  const share = (some: TimedPage[]): number => (1000 * sum(some, 'records')) / sum(some, 'ms') / floor;
  const fifth = Math.ceil(warmUp.length / 5);
  const [first, last] = [
    share(rounds.flatMap((pages) => pages.slice(0, fifth))),
    share(rounds.flatMap((pages) => pages.slice(-fifth))),
  ];
  return {
    result: `${(share(rounds.flat()) * floor).toFixed(0)} records a second of ${sum(warmUp, 'records')}; first pages ${first.toFixed(1)}, last ${last.toFixed(1)} of the floor`,
    target: String(FLOOR_MULTIPLE),
    met: Math.min(first, last) >= FLOOR_MULTIPLE,
  };
}

/** Puts corpus/current's ThreatFox export in the feed too, and rates IPsum, so that bounds have something to select. */
async function prepare(bench: Bench, confidence = 70): Promise<void> {
  const paths = ['ipsum', 'threatfox', 'misp-events/tweetfeed-feed.zip'];
  const flags = ['--in-feed', '--confidence', String(confidence)];
  await bench.succeed(['import', ...flags, ...paths.map((path) => bench.sharedPath(`corpus/current/${path}`))]);
}

async function watchPublication(bench: Bench): Promise<Stalls & { seconds: number; written: number }> {
  const { result, ...watched } = await watch(bench, () => bench.admin(PUBLICATIONS, {}));
  return { ...watched, written: +result.added + +result.changed + +result.removed };
}

/** A service of its own publishes corpus/current, and then imports and publishes corpus/large on top of it. */
function measureLarge(bench: Bench): Promise<Measurement> {
  return bench.withEmptyService(async (large) => {
    await large.start();
    await large.importValidFiles([large.sharedPath('corpus/current')]);
    const usual = await watchPublication(large);
    const imported = await watch(large, () => large.succeed(['import', '--in-feed', large.sharedPath('corpus/large')]));
    const tenfold = await watchPublication(large);
    const unchanged = await watchPublication(large);
    const pages = await measureChain(large, 'limit=1000', bench.floor);

    const share = tenfold.written / tenfold.seconds / (usual.written / usual.seconds);
    const longestMs = Math.max(usual.longestMs, imported.longestMs, tenfold.longestMs, unchanged.longestMs);
    const megabytes = large.server.peakMegabytes;
    const times = [usual, tenfold, unchanged].map(({ written, seconds }) => `${written} in ${seconds.toFixed(1)} s`);
    return {
      result: `importing, ${describeStalls(imported)}; wrote ${times.join(', ')}; ${describeStalls(usual, tenfold, unchanged)}; ${megabytes.toFixed(0)} MB; ${pages.result}`,
      target: `0.8 of the first rate, ${LONGEST_STALL_MS} ms, ${MEMORY_TARGET_MB} MB, ${pages.target}`,
      met: share >= 0.8 && longestMs <= LONGEST_STALL_MS && megabytes < MEMORY_TARGET_MB && pages.met,
    };
  });
}

async function publishAt(bench: Bench, confidence: number): Promise<void> {
  await prepare(bench, confidence);
  await bench.admin(PUBLICATIONS, {});
}

export const scenarios: Scenario[] = [
  ...Object.entries({ 'feed snapshot': 'limit=1000', 'feed snapshot with bounds': 'min_confidence=65' }).map(
    ([name, query]): Scenario => ({
      name,
      measure: (bench) => publishAt(bench, 70).then(() => measureChain(bench, query)),
    }),
  ),
  {
    name: 'feed changes with bounds',
    async measure(bench) {
      await publishAt(bench, 70);
      let page = await pageOf(bench, 'min_confidence=65');
      while (page.has_more) page = await pageOf(bench, `cursor=${page.next_cursor}`);
      await publishAt(bench, 80);
      return measureChain(bench, `cursor=${page.next_cursor}`);
    },
  },
  { name: 'feed publication with corpus/large', measure: measureLarge },
];
