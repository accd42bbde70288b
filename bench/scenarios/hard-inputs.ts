import type { Bench } from '../bench.js';
import type { BenchRequest, Scenario } from '../scenario.js';
import { entitiesOf, isHub, many, queriesOf, subjectOf } from './core.js';
import { priorities } from './decisions.js';
import { materialOf, phrase } from './reports.js';

const LONGEST_QUERY = 1024;
const LONGEST_URL = 8192;
const MOST_PAGES = 40;

/** Every page but the first of the best-connected entities, as far as `MOST_PAGES`. */
function laterPages(path: string): (bench: Bench) => Promise<BenchRequest[]> {
  return async (bench) => {
    const requests: BenchRequest[] = [];
    for (const hub of (await entitiesOf(bench)).filter(isHub)) {
      let request: BenchRequest = { path, body: subjectOf(hub) };
      for (let page = 1; page < MOST_PAGES; page++) {
        const { next_cursor: cursor } = await bench.json(request);
        if (!cursor) break;
        requests.push((request = { path, body: { ...subjectOf(hub), cursor } }));
      }
    }
    return requests;
  };
}

function longQueries(path: string, fields: object = {}): (bench: Bench) => Promise<BenchRequest[]> {
  return async (bench) => {
    const material = await materialOf(bench);
    const sentence = (): string => `${phrase(bench, material, 30)} ${bench.random.pick(material.names)}.`;
    return many(
      () => ({ path, body: { query: many(sentence, 6).join(' ').slice(0, LONGEST_QUERY), ...fields } }),
      2000,
    );
  };
}

/** A row with no target does many times the work of the operation's usual request. */
export const scenarios: Scenario[] = [
  { name: 'hard: relationships, deep pages', target: 0.35, requests: laterPages('/v2/relationships') },
  { name: 'hard: evidence, deep pages', target: 0.35, requests: laterPages('/v2/evidence') },
  { name: 'hard: resolution of 1,024 characters', requests: longQueries('/v2/entity-resolution') },
  { name: 'hard: search for 1,024 characters', requests: longQueries('/v2/intel-search', { time_window_days: 3650 }) },
  {
    name: 'hard: IOC assessment of an 8 KB URL',
    requests: () =>
      many((at) => {
        const query = `https://a.b.c.host-${at}.example/${at}?`.padEnd(LONGEST_URL, `key${at}=value%20&`);
        return { path: '/v2/ioc-assessments', body: { query } };
      }, 2000),
  },
  { name: 'hard: prioritize, up to 40 products', requests: priorities(40) },
  {
    name: 'hard: resolution from 200 accounts',
    target: 0.5,
    accounts: 200,
    async requests(bench) {
      const query = await queriesOf(bench);
      return many(() => ({ path: '/v2/entity-resolution', body: { query: query() } }));
    },
  },
];
