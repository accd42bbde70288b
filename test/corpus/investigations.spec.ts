import { ENTITY_TYPES } from '../../src/domain/index.js';
import { GRAPH, KnowledgeService } from '../../src/knowledge/index.js';
import { startCorpusService, type TestService } from '../support/index.js';

let service: TestService;
beforeAll(async () => (service = await startCorpusService()));
afterAll(() => service.stop());

it.each([
  ['brief', 16_000],
  ['standard', 64_000],
])('keeps %s investigations of the best-connected entities under %d bytes', async (detail_level, limit) => {
  const graph = service.get(KnowledgeService).current.view(GRAPH);
  const best = (entities, count) =>
    entities
      .toSorted((a, b) => b.incoming.length + b.outgoing.length - a.incoming.length - a.outgoing.length)
      .slice(0, count);
  const byType = ENTITY_TYPES.map((type) => graph.ofType(type));
  const sizes: [string, number][] = [];
  for (const { id } of new Set<any>([
    ...best(byType.flat(), 50),
    ...byType.flatMap((entities) => best(entities, 10)),
  ])) {
    const { text, body } = await service.client.post('/v2/investigations', { query: id, options: { detail_level } });
    expect(body.resolution.canonical_id).toBe(id);
    sizes.push([id, Buffer.byteLength(text)]);
  }
  console.info(`Largest of ${sizes.length} ${detail_level} investigations:`, sizes.sort((a, b) => b[1] - a[1])[0]);
  expect(sizes.filter(([, size]) => size >= limit)).toEqual([]);
});
