import type { Scenario } from '../scenario.js';
import { entitiesOf, queriesOf } from './core.js';

export const scenarios: Scenario[] = [
  {
    name: 'investigation',
    target: 0.05,
    async requests(bench) {
      const query = await queriesOf(bench);
      return Array.from({ length: 5000 }, () => ({ path: '/v2/investigations', body: { query: query() } }));
    },
  },
  {
    name: 'investigation, best-connected entities',
    target: 0.05,
    async requests(bench) {
      const hubs = (await entitiesOf(bench)).filter(
        ({ outgoing, incoming }) => outgoing.length + incoming.length >= 50,
      );
      return hubs.flatMap(({ id }) =>
        ['brief', 'standard'].map((detail_level) => ({
          path: '/v2/investigations',
          body: { query: id, options: { detail_level } },
        })),
      );
    },
  },
  {
    name: 'tis investigate, against a server',
    async measure(bench) {
      const { seconds } = await bench.succeed(['investigate', '--url', bench.server.url, 'Cozy Bear'], {
        TIS_API_KEY: bench.keys[0],
      });
      return { result: `${seconds.toFixed(2)} s`, target: 'under 1 s', met: seconds < 1 };
    },
  },
  {
    name: 'tis investigate, on the database',
    async measure(bench) {
      const { seconds } = await bench.succeed(['investigate', 'Cozy Bear']);
      return { result: `${seconds.toFixed(1)} s`, target: 'under 10 s', met: seconds < 10 };
    },
  },
];
