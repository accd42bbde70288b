import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type * as KnowledgeFolder from '../../src/knowledge/index.js';
import { type Bench, built } from '../bench.js';
import type { BenchRequest, Scenario } from '../scenario.js';

type Entity = KnowledgeFolder.Entity;

const INPUTS = 5000;
const BATCH = 50;
const ENTERPRISE = 'corpus/current/attack/enterprise-attack.json.gz';

let loaded: Promise<Entity[]> | undefined;

/** The active entities of the graph that is being served. */
export function entitiesOf(bench: Bench): Promise<Entity[]> {
  return (loaded ??= built<typeof KnowledgeFolder>('knowledge/index.js').then(async ({ loadKnowledge, GRAPH }) => {
    const { names } = (await loadKnowledge(bench.database, [GRAPH])).view(GRAPH);
    return [...new Set([...names.entries()].flatMap(([, holdings]) => holdings.map(({ entity }) => entity)))].filter(
      ({ active }) => active,
    );
  }));
}

const degree = ({ outgoing, incoming }: Entity): number => outgoing.length + incoming.length;
export const subjectOf = ({ id, type }: Entity): object => ({ subject: { entity_type: type, canonical_id: id } });
export const many = <Item>(make: (position: number) => Item, length = INPUTS): Item[] =>
  Array.from({ length }, (_, position) => make(position));

/** Names and aliases, a tenth of them mistyped or unknown. */
export async function queriesOf(bench: Bench): Promise<() => string> {
  const names = (await entitiesOf(bench)).flatMap(({ name, aliases, externalIds }) => [
    name,
    ...aliases,
    ...externalIds,
  ]);
  const { random } = bench;
  const letter = (): string => String.fromCharCode(97 + random.below(26));
  return () => {
    const name = random.pick(names);
    const at = random.below(name.length);
    const kind = random.below(20);
    if (kind === 0) return name.slice(0, at) + letter() + name.slice(at + 1);
    return kind === 1 ? `${many(letter, 6).join('')} ${many(letter, 5).join('')}` : name;
  };
}

/** Requests about the entities that pass a test, each with the same further fields. */
function about(path: string, wanted: (entity: Entity) => boolean, fields: (bench: Bench) => object = () => ({})) {
  return async (bench: Bench): Promise<BenchRequest[]> => {
    const entities = (await entitiesOf(bench)).filter(wanted);
    return many(() => ({ path, body: { ...subjectOf(bench.random.pick(entities)), ...fields(bench) } }));
  };
}

const isThreat = (entity: Entity): boolean =>
  ['actor', 'malware', 'campaign', 'technique'].includes(entity.type) && degree(entity) > 0;
export const isHub = (entity: Entity): boolean => isThreat(entity) && degree(entity) >= 100;
const SECTORS = ['energy', 'banking', 'healthcare', 'government', 'retail', 'telecommunications'];
const CLAIMS = [
  undefined,
  undefined,
  'sector_targeting',
  'actor_association',
  'malware_association',
  'active_exploitation',
];

export const scenarios: Scenario[] = [
  {
    name: 'entity resolution',
    target: 0.5,
    async requests(bench) {
      const query = await queriesOf(bench);
      return many(() => ({ path: '/v2/entity-resolution', body: { query: query() } }));
    },
  },
  {
    name: 'entity resolution, batches of 50',
    target: 3,
    itemsPerRequest: BATCH,
    async requests(bench) {
      const query = await queriesOf(bench);
      return many(
        () => ({ path: '/v2/entity-resolution/batch', body: { items: many(() => ({ query: query() }), BATCH) } }),
        1000,
      );
    },
  },
  {
    name: 'entity hydration',
    target: 0.5,
    async requests(bench) {
      const entities = await entitiesOf(bench);
      return many(() => ({ path: `/v2/entities/${bench.random.pick(entities).id}` }));
    },
  },
  { name: 'relationships', target: 0.35, requests: about('/v2/relationships', isThreat) },
  { name: 'relationships, best-connected entities', target: 0.35, requests: about('/v2/relationships', isHub) },
  {
    name: 'relationships, detection traversal',
    target: 0.35,
    requests: about('/v2/relationships', isThreat, ({ random }) => ({
      relationship_types: [random.pick(['detection_strategy', 'analytic', 'data_component', 'data_source'])],
    })),
  },
  {
    name: 'evidence',
    target: 0.35,
    requests: about('/v2/evidence', isThreat, ({ random }) => ({ claim_type: random.pick(CLAIMS) })),
  },
  {
    name: 'evidence, best-connected entities',
    target: 0.35,
    requests: about('/v2/evidence', isHub, ({ random }) => ({ claim_type: random.pick(CLAIMS) })),
  },
  {
    name: 'evidence hydration',
    target: 0.35,
    async requests(bench) {
      const records = (await entitiesOf(bench)).flatMap(({ entries, outgoing }) => [
        ...entries,
        ...outgoing.flatMap(({ links }) => links),
      ]);
      return many(() => ({ path: `/v2/evidence/${bench.random.pick(records).evidenceId}` }));
    },
  },
  {
    name: 'actor assessment',
    target: 0.25,
    requests: about(
      '/v2/actor-assessments',
      ({ type }) => type === 'actor',
      ({ random }) => (random.below(2) ? { context: { targeted_industries: [random.pick(SECTORS)] } } : {}),
    ),
  },
  {
    name: 'threat assessment, best-connected entities',
    target: 0.25,
    requests: about('/v2/threat-assessments', isHub),
  },
  {
    name: 'import: enterprise ATT&CK, whole process',
    async measure(bench) {
      const packed = readFileSync(bench.sharedPath(ENTERPRISE));
      const parsing = many(() => {
        const startedAt = performance.now();
        JSON.parse(gunzipSync(packed).toString());
        return (performance.now() - startedAt) / 1000;
      }, 3).sort((a, b) => a - b)[1] as number;
      const { seconds } = await bench.withEmptyDatabase((env) =>
        bench.succeed(['import', bench.sharedPath(ENTERPRISE)], env),
      );
      return {
        result: `${seconds.toFixed(1)} s, ${(seconds / parsing).toFixed(1)} times its parsing`,
        target: '20 times',
        met: seconds <= 20 * parsing,
      };
    },
  },
];
