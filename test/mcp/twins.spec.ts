import { readFileSync } from 'node:fs';
import { exampleOf, OperationRegistry } from '../../src/platform/index.js';
import { StarterSet } from '../../src/sources/index.js';
import { startService, type TestService } from '../support/index.js';
import { comparable } from '../support/replies.js';
import { connect } from './connect.js';

let service: TestService;
let mcp: Awaited<ReturnType<typeof connect>>;

beforeAll(async () => {
  service = await startService();
  await service.get(StarterSet).load();
  mcp = await connect(service.url, service.client.authorization);
});

afterAll(async () => {
  await mcp.client.close();
  await service.stop();
});

const settled = (reply: object) => comparable({ ...reply, generated_at: undefined });

it('offers the tools that the manual lists', () => {
  const rows = readFileSync('docs/mcp.md', 'utf8')
    .split('## Tools')[1]
    .split('## Results')[0]
    .match(/^\| `[^|]+/gm)!;
  const documented = rows.flatMap((cell) => cell.match(/\w+/g)!);
  expect(documented).toHaveLength(18);
  expect(mcp.tools.map(({ name }) => name).sort()).toEqual(documented.sort());
});

it('gives, for every tool, the result and charge of its HTTP twin', async () => {
  const operations = service.get(OperationRegistry).all.filter(({ tool }) => tool);
  expect(operations).toHaveLength(mcp.tools.length - 1);
  for (const { tool, method, path, inputs } of operations) {
    const example = exampleOf((inputs.body ?? inputs.path)!);
    const url = path.replace(/\{(\w+)\}/, (_whole, name) => String(example[name]));
    const twin = await service.client.send(method, url, inputs.body && example);
    const { structuredContent, _meta } = await mcp.use(tool!, example);
    expect([tool, twin.status, _meta?.credits_charged]).toEqual([tool, 200, twin.charged]);
    expect(settled(structuredContent)).toEqual(settled(twin.body));
  }
});

it('runs an investigation from a name to its evidence, as one run', async () => {
  const use = async (tool: string, args: object) =>
    (await mcp.use(tool, { ...args, agent_context: { run_id: 'by-tools' } })).structuredContent;
  const { canonical_id, entity_type } = (await use('entity_resolution', { query: 'Cozy Bear' })).resolution;
  const subject = { canonical_id, entity_type };
  const [related] = (await use('relationships', { subject })).items;
  expect((await use('get_entity', { canonical_id: related.canonical_id })).status).toBe('found');
  const [reference] = (await use('actor_assessment', { subject })).evidence_refs;
  expect((await use('get_evidence', { evidence_id: reference.id })).status).toBe('found');
  expect((await service.client.ok('/v2/runs/by-tools')).steps.map(({ credits }) => credits)).toEqual([1, 3, 1, 8, 1]);
});
