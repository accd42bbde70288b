import { randomBytes } from 'node:crypto';
import { rm, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  GRAPH,
  GRAPH_RECORDS,
  entryRecord,
  KnowledgeService,
  KnowledgeWriter,
  noChanges,
} from '../../src/knowledge/index.js';
import { StarterSet } from '../../src/sources/index.js';
import {
  attackBundle,
  attackObject,
  galaxyCluster,
  kevCatalogue,
  relationship,
  WORLD,
  WORLD_FILES,
  WORLD_OBJECTS,
} from '../support/graph-files.js';
import { importFiles, importPaths, writeFiles } from '../support/imports.js';
import { eventually, runTis, startService, type TestService } from '../support/index.js';
import { zipOf } from '../support/zip.js';

let service: TestService;
beforeAll(async () => (service = await startService()));
afterAll(() => service.stop());

const idOf = async (query: string) =>
  (await service.client.ok('/v2/entity-resolution', { query })).resolution.canonical_id;
const leadsTo = async (id: string) => (await service.client.ok(`/v2/entities/${id}`)).canonical_name;
const isExploited = async (cve: string) =>
  (await service.client.ok(`/v2/entities/cve--${cve}`)).metadata.known_exploited === true;
const storedRows = () =>
  service.database.query(
    `SELECT xmin::text, key, to_version FROM ${GRAPH_RECORDS.name} ORDER BY part_id, key, from_version`,
  );

it('serves the starter set, says so, and drops it whole for the first real source', async () => {
  await service.get(StarterSet).load();
  const reply = await service.client.ok('/v2/entity-resolution', { query: 'Cozy Bear' });
  expect([reply.resolution.canonical_name, reply.metadata.degraded_reasons]).toEqual([
    'APT29',
    [expect.stringMatching(/^starter_set/)],
  ]);

  await importFiles(service, { 'kev.json': WORLD_FILES['kev.json'] });
  await service.get(StarterSet).load();
  const after = await service.client.ok('/v2/entity-resolution', { query: 'Cozy Bear' });
  expect([after.resolution.status, after.metadata.degraded_reasons]).toEqual([
    'not_found',
    ['source_missing: attack', 'source_missing: galaxy'],
  ]);
});

it('keeps an id leading to its entity through a merge and a rename, and undoes a merge that is corrected', async () => {
  await importFiles(service, { 'actors.json': WORLD_FILES['actors.json'] });
  expect(await idOf('Velvet Heron')).toBe('actor--velvet-heron');
  await importFiles(service, WORLD_FILES);
  expect(await leadsTo('actor--velvet-heron')).toBe('APT91');

  const renamed = WORLD_OBJECTS.map((object) =>
    object === WORLD.heron ? { ...object, name: 'Grey Egret', aliases: [] } : object,
  );
  await importFiles(service, { 'attack.json': attackBundle(renamed) });
  expect([await leadsTo('actor--apt91'), await idOf('G9001'), await idOf('Velvet Heron actor')]).toEqual([
    'Grey Egret',
    'actor--grey-egret',
    'actor--velvet-heron',
  ]);
});

it('rewrites nothing for an unchanged source', async () => {
  const { knowledge_version } = await importFiles(service, WORLD_FILES);
  const before = await storedRows();
  const again = await importFiles(service, WORLD_FILES);
  expect(again.knowledge_version).toBe(knowledge_version);
  expect(again.sources.map(({ added, changed, withdrawn }) => added + changed + withdrawn)).toEqual([0, 0, 0]);
  expect(await storedRows()).toEqual(before);
});

it('withdraws what a snapshot no longer has, and takes the last of two in one import', async () => {
  const report = await importFiles(service, {
    'a.json': kevCatalogue(['CVE-2026-10003']),
    'b.json': kevCatalogue(['CVE-2026-10001', 'CVE-2026-10004']),
  });
  expect(report.warnings).toEqual([expect.stringMatching(/b\.json: replaces .*a\.json/)]);
  expect(
    await Promise.all(['10001', '10002', '10003', '10004'].map((number) => isExploited(`2026-${number}`))),
  ).toEqual([true, false, false, true]);
});

const whole = JSON.stringify(kevCatalogue(['CVE-2026-20001']));
it.each([
  ['cut-off JSON', whole.slice(0, -20), /invalid JSON/],
  ['a cut-off gzip', gzipSync(whole).subarray(0, -12), /damaged or cut off/],
  [
    'rows that mostly fail',
    kevCatalogue(['CVE-2026-20001', 'broken', 'broken too']),
    /2 of 3 rows could not be read: no CVE id/,
  ],
  ['far fewer rows than it states', { ...kevCatalogue(['CVE-2026-20001']), count: 900 }, /cut off/],
  ['a file that unpacks to a thousand times its size', gzipSync(whole.padEnd(70e6)), /200 times/],
  ['a spreadsheet', zipOf({ '[Content_Types].xml': '<Types/>', 'xl/workbook.xml': '<a/>' }), /save it as CSV/],
  ['an empty file', '', /empty/],
  [
    'archives three deep',
    zipOf({ 'a.zip': zipOf({ 'b.zip': zipOf({ 'kev.json': whole }) }) }),
    /nested more than 2 deep/,
  ],
  ['a damaged archive', zipOf({ 'kev.json': whole }).subarray(0, 60), /zip/i],
])('changes nothing for %s, and names the cause', async (_, content, cause) => {
  const before = await storedRows();
  const report = await importFiles(service, { download: content });
  expect(report).toMatchObject({ files_read: 0, skipped_files: [{ cause: expect.stringMatching(cause) }] });
  expect((await storedRows()).map(({ key, to_version }) => [key, to_version])).toEqual(
    before.map(({ key, to_version }) => [key, to_version]),
  );
});

it.each(
  [
    ['gzip under any name', (json: string) => gzipSync(json)],
    [
      'a zip in a zip',
      (json: string) => zipOf({ '__MACOSX/._x': 'junk', 'inner.zip': zipOf({ 'deep/kev.json.gz': gzipSync(json) }) }),
    ],
    ['UTF-8 with a byte-order mark', (json: string) => `\ufeff${json}`],
    ['UTF-16', (json: string) => Buffer.from(`\ufeff${json}`, 'utf16le')],
  ].map(([name, save], at) => [name, save, `2026-3000${at}`] as const),
)('reads %s', async (_, save: any, cve) => {
  const report = await importFiles(service, { 'file.bin': save(JSON.stringify(kevCatalogue([`CVE-${cve}`]))) });
  expect([report.skipped_files, await isExploited(cve)]).toEqual([[], true]);
});

it('refuses a file of over 2 GiB without reading it', async () => {
  const path = join(await writeFiles({ 'list.txt': 'a.example\n'.repeat(9000) }), 'list.txt');
  await truncate(path, 2 ** 31 + 1);
  const report = await importPaths(service, [path]).finally(() => rm(path));
  expect(report.skipped_files).toEqual([{ path, cause: 'larger than 2 GiB once unpacked' }]);
});

it('stores an entity whose name and id are too long for an index', async () => {
  const long = randomBytes(4000).toString('hex');
  const objects = ['a', 'b'].map((end) => attackObject('intrusion-set', end + long, long));
  const report = await importFiles(service, { 'long.json': { type: 'bundle', objects } }, { format: 'attack' });
  expect(report.sources).toMatchObject([{ added: 2 }]);
});

it('stores text that PostgreSQL would refuse', async () => {
  await importFiles(service, { 'rats.json': galaxyCluster('rat', { 'Nul\0Rat': { synonyms: ['Half\ud800Pair'] } }) });
  expect(await idOf('HalfPair')).toBe('malware--nul-rat');
});

it("never lets an excerpt or another publisher's bundle replace an ATT&CK domain", async () => {
  const extra = attackObject('intrusion-set', 'G9100', 'Excerpt Ibis');
  await importFiles(service, { 'excerpt.json': { type: 'bundle', objects: [extra] } });
  const indicator = { type: 'indicator', id: 'indicator--1', pattern: "[domain-name:value = 'a.example']" };
  await importFiles(service, { 'advisory.json': { type: 'bundle', objects: [WORLD.shell, indicator] } });
  expect([await idOf('G9100'), await idOf('G9002')]).toEqual(['actor--excerpt-ibis', 'actor--marble-otter-team']);
});

it.each([
  ['ATT&CK', 'attack', ['intrusion-set', 'attack-pattern'], []],
  ["another publisher's if it names one", 'example-labs', ['intrusion-set'], ['Example Labs']],
  ["another publisher's if it only lists techniques", 'local', ['attack-pattern'], []],
])('takes a bundle with ATT&CK ids and no other field of ATT&CK for %s', async (_, source, types, publishers) => {
  const objects = [
    ...publishers.map((name) => ({ type: 'identity', id: 'identity--1', name, identity_class: 'organization' })),
    ...types.map((type) => ({
      type,
      id: `${type}--bare`,
      name: `Bare ${type}`,
      created_by_ref: publishers.length > 0 ? 'identity--1' : undefined,
      external_references: [{ source_name: 'mitre-attack', external_id: type === 'intrusion-set' ? 'G9200' : 'T9200' }],
    })),
  ];
  const { sources } = await importFiles(service, { 'bare.json': { type: 'bundle', objects } });
  expect(sources.map(({ name }) => name)).toEqual([source]);
});

it('shows nothing of a writer that died, and the next one cleans up after it', async () => {
  const before = await storedRows();
  const dying = service.get(KnowledgeWriter).write(async (session) => {
    const part = await session.openPart('kev', 'catalogue');
    part.beginFile();
    await part.write([entryRecord('ghost', { type: 'actor', name: 'Ghost Writer' })], false, noChanges());
    await part.withdrawAbsent(noChanges());
    await session.prepare();
    throw new Error('killed');
  });
  await expect(dying).rejects.toThrow('killed');
  expect(await storedRows()).toHaveLength(before.length + 1);
  await importFiles(service, { 'wipers.json': galaxyCluster('wiper', { Scrubbo: {} }) });
  expect([await idOf('Ghost Writer'), await idOf('Scrubbo'), await isExploited('2026-30003')]).toEqual([
    null,
    'malware--scrubbo',
    true,
  ]);
});

it('prunes superseded rows once no cursor can need them', async () => {
  expect((await storedRows()).some(({ to_version }) => to_version !== null)).toBe(true);
  await service.database.query("UPDATE knowledge_versions SET created_at = now() - interval '1 hour'");
  await service.get(KnowledgeWriter).write(() => undefined);
  expect((await storedRows()).filter(({ to_version }) => to_version !== null)).toEqual([]);
});

it('reuses the graph when a version leaves it as it was', async () => {
  const before = service.get(KnowledgeService).current;
  await importFiles(service, { 'kev.json': kevCatalogue(['CVE-2026-30003'], '2026-08-22T00:00:00Z') });
  const after = service.get(KnowledgeService).current;
  expect([after.version - before.version, after.view(GRAPH) === before.view(GRAPH)]).toEqual([1, true]);
});

describe('tis import', () => {
  it('reaches a running server, and exits with 2 for a skipped file', async () => {
    const folder = await writeFiles({
      'bankers.json': galaxyCluster('banker', { Tillgrab: {} }),
      'broken\u001b[2J.json': '{"a":',
    });
    const { status, stdout } = await runTis(
      ['import', folder, '--source', 'our-team', '--trust', 'Vendor'],
      service.env,
    );
    expect(status).toBe(2);
    expect(stdout).toMatch(/^our-team: 1 added, 0 changed.*\nSkipped .*broken \[2J\.json: invalid JSON/);
    expect(await eventually(() => idOf('Tillgrab'))).toBe('malware--tillgrab');
    expect(service.get(KnowledgeService).current.sources.get('our-team')).toMatchObject({
      trust: 'vendor',
      inFeed: false,
    });

    const missing = await runTis(['import', '--json', join(folder, 'absent')], service.env);
    expect([missing.status, JSON.parse(missing.stdout).skipped_files[0].cause]).toEqual([1, 'no such file or folder']);
  });

  it('names a flag that is wrong', async () => {
    expect(await runTis(['import', '.', '--confidence', '101'], service.env)).toMatchObject({
      status: 1,
      stderr: 'tis: --confidence must be a number from 0 to 100\n',
    });
  });
});

it("reads KEV's CSV as the catalogue, and withdraws nothing for one that is cut off", async () => {
  const csv = [
    'cveID,vendorProject,product,dateAdded,notes,cwes',
    'CVE-2026-40001,Examplesoft,Gateway,2026-08-02,https://vendor.example/advisory,"CWE-20, CWE-77"',
    'CVE-2026-40002,Examplesoft,Gateway,2026-08-03,https://vendor.example/another,',
  ].join('\r\n');
  const whole = await importFiles(service, { 'catalogue.csv': csv });
  expect(whole.sources).toMatchObject([{ name: 'kev', added: 2, skipped: 0 }]);
  const cut = await importFiles(service, { 'catalogue.csv': csv.slice(0, csv.indexOf('CWE-77')) });
  expect(cut.skipped_files).toMatchObject([{ cause: expect.stringMatching(/^cut off/) }]);
  expect(await isExploited('2026-40002')).toBe(true);
});

it("keeps what ATT&CK calls by a longer name among a name's candidates", async () => {
  await importFiles(service, {
    'attack.json': attackBundle(WORLD_OBJECTS),
    'rats.json': galaxyCluster('rat', { 'Marble Otter': {} }),
  });
  const { resolution } = await service.client.ok('/v2/entity-resolution', { query: 'Marble Otter' });
  expect(resolution.candidates).toMatchObject([
    { canonical_id: 'malware--marble-otter' },
    { canonical_id: 'actor--marble-otter-team' },
  ]);
});

it('advises no hunt for a technique of preparation, which no log shows', async () => {
  const planning = attackObject('attack-pattern', 'T9587', 'Quiet Planning', { x_mitre_platforms: ['PRE'] });
  await importFiles(service, {
    'attack.json': attackBundle([...WORLD_OBJECTS, planning, relationship(WORLD.otter, 'uses', planning)]),
  });
  const { recommended_actions, signals } = await service.client.ok('/v2/actor-assessments', { query: 'G9002' });
  expect(signals.technique_count).toBe(2);
  expect(recommended_actions).toContain('Hunt for its best-attested techniques: Script Host (T9059.001).');
});
