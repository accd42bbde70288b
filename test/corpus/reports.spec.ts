import { readFileSync } from 'node:fs';
import { nameKey } from '../../src/domain/index.js';
import { GRAPH, KnowledgeService, REPORT_LIBRARY } from '../../src/knowledge/index.js';
import { sharedPath, startCorpusService, type TestService } from '../support/index.js';

const TITLES_SAMPLED = 500;

let service: TestService;
const knowledge = () => service.get(KnowledgeService).current;
const search = async (query: string) =>
  (await service.client.ok('/v2/intel-search', { query, time_window_days: 3650, max_results: 3 })).items;
/** The widest window is ten years. */
const isInReach = ({ day }) => day !== undefined && service.clock.today() - day <= 3650;

/** Fails with the misses when they are more than the share allowed. */
async function expectShare<Case>(cases: Case[], least: number, passes: (item: Case) => Promise<boolean>) {
  const missed: Case[] = [];
  for (let from = 0; from < cases.length; from += 25)
    await Promise.all(cases.slice(from, from + 25).map(async (item) => (await passes(item)) || missed.push(item)));
  if (1 - missed.length / cases.length < least) expect(missed).toEqual([]);
}

beforeAll(async () => {
  service = await startCorpusService();
});
afterAll(() => service.stop());

it('extracts 97% of the expected entities, and no forbidden one', async () => {
  const lines = readFileSync(sharedPath('cases/extraction.jsonl'), 'utf8').trim().split('\n');
  const expected: { entity: any; items: any[] }[] = [];
  for (const { text, expect: entities, forbid } of lines.map((line) => JSON.parse(line))) {
    const { items } = await service.client.ok('/v2/extractions', { text });
    expect(items.flatMap((item) => item.mentions).filter((mention) => forbid.includes(mention.text))).toEqual([]);
    expected.push(...entities.map((entity) => ({ entity, items })));
  }
  expect(expected.length).toBeGreaterThan(30);
  await expectShare(expected, 0.97, async ({ entity: { type, name, id }, items }) =>
    items.some(
      (item) =>
        item.entity_type === type &&
        item.canonical_name.toLowerCase() === name.toLowerCase() &&
        (id ?? item.canonical_id) === item.canonical_id,
    ),
  );
});

it("puts one of a group's reports in the top 3 for 95% of its unambiguous aliases", async () => {
  const [graph, library] = [knowledge().view(GRAPH), knowledge().view(REPORT_LIBRARY)];
  const cases = graph
    .ofType('actor')
    .filter(
      (group) =>
        group.active &&
        group.externalIds.some((id) => /^G\d{4}$/.test(id)) &&
        library.reportsOf(group.id).some(isInReach),
    )
    .flatMap(({ id, name, aliases }) =>
      [name, ...aliases]
        .filter((alias) => alias.length >= 3 && graph.names.entityNamed(alias)?.id === id)
        .map((alias) => ({ id, alias })),
    );
  expect(cases.length).toBeGreaterThan(500);
  await expectShare(cases, 0.95, async ({ id, alias }) =>
    (await search(alias)).some((item) => item.canonical_entities.some((entity) => entity.canonical_id === id)),
  );
});

it('puts a report first for 95% of titles', async () => {
  const reports = knowledge()
    .view(REPORT_LIBRARY)
    .all.filter((report) => isInReach(report) && nameKey(report.title).length >= 3);
  expect(reports.length).toBeGreaterThan(6 * TITLES_SAMPLED);
  const step = Math.floor(reports.length / TITLES_SAMPLED);
  const cases = reports.filter((_, at) => at % step === 0).map(({ title, evidenceId }) => ({ title, evidenceId }));
  await expectShare(cases, 0.95, async ({ title, evidenceId }) => (await search(title))[0]?.evidence_id === evidenceId);
});
