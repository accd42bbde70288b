import { rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { KnowledgeService, ruleBookOf } from '../../src/knowledge/index.js';
import { assess, bundle, mispEvent, stix, stixId, warningList } from '../indicators/fixtures.js';
import { attackBundle, attackObject, galaxyCluster, kevCatalogue, uuidOf } from '../support/graph-files.js';
import { importFiles, importPaths, startService, type TestService, writeFiles } from '../support/index.js';
import { zipOf } from '../support/zip.js';

let service: TestService;
beforeAll(async () => (service = await startService()));
afterAll(() => service.stop());

const listOf = (...labels: string[]) => labels.map((label) => `${label}.example\n`).join('');
/** Long enough to be read as a stream. */
const longList = (label: string) => listOf(label, ...Array.from({ length: 5000 }, (_, at) => `${label}-${at}`));
const stateOf = async (label: string) => (await assess(service, `${label}.example`)).metadata.ioc_state;
const listed = async (...labels: string[]) => {
  const states = await Promise.all(labels.map(stateOf));
  return labels.filter((_, at) => states[at] === 'active');
};

describe('files of one name', () => {
  it('are kept side by side, and each is replaced by the next file at its path', async () => {
    const folder = await writeFiles({ 'a/iocs.txt': listOf('alder'), 'b/iocs.txt': listOf('birch') });
    const load = (path: string) => importPaths(service, [join(folder, path)], { source: 'cases' });
    await load('a');
    expect((await load('b')).warnings).toEqual([expect.stringMatching(/b.iocs.txt: kept beside .*a.iocs.txt/)]);
    await writeFile(join(folder, 'b/iocs.txt'), listOf('cedar'));
    expect(await load('b')).toMatchObject({ sources: [{ added: 1, withdrawn: 1 }], warnings: [] });
    expect(await listed('alder', 'birch', 'cedar')).toEqual(['alder', 'cedar']);
    await rm(dirname(folder), { recursive: true });
  });

  it('are replaced by a newer copy from anywhere, but not by a few of their values', async () => {
    const load = (content: string) => importFiles(service, { 'iocs.txt': content }, { source: 'copies' });
    await load(longList('damson') + listOf('elm'));
    await load(listOf('damson', 'fir'));
    const { warnings } = await load(longList('damson') + listOf('gorse'));
    expect(warnings).toEqual([expect.stringContaining('as a newer copy')]);
    expect(await listed('elm', 'fir', 'gorse')).toEqual(['fir', 'gorse']);

    await importFiles(service, { 'iocs.txt': listOf('hazel') }, { source: 'copies', mode: 'snapshot' });
    expect(await listed('damson', 'fir', 'gorse', 'hazel')).toEqual(['hazel']);
  });

  it('never replace each other within one import, and one that fails half-way changes nothing', async () => {
    const failing = `${longList('larch').repeat(5)}${'x'.repeat(70_000)}\n`;
    const files = { 'a/i.txt': listOf('ivy', 'juniper'), 'b/i.txt': failing, 'c/i.txt': listOf('ivy', 'maple') };
    const load = () => importFiles(service, files, { source: 'team' });
    expect((await load()).skipped_files).toMatchObject([{ cause: expect.stringContaining('64 KiB') }]);
    expect(await listed('juniper', 'larch', 'maple')).toEqual(['juniper', 'maple']);
    expect((await load()).sources).toMatchObject([{ added: 0, withdrawn: 0, unchanged: 4 }]);
  });

  it('are kept apart as reports and as MISP events with no UUID too', async () => {
    for (const word of ['nutmeg', 'olive']) {
      await importFiles(service, {
        'notes.md': `# The ${word} case\n\nIt began with a mail about ${word}.\n`,
        'event.json': mispEvent(1, [{ type: 'domain', value: `${word}.example` }], { uuid: undefined }),
      });
    }
    expect(await listed('nutmeg', 'olive')).toHaveLength(2);
    expect((await service.client.ok('/v2/intel-search', { query: 'nutmeg' })).items).toHaveLength(1);
  });
});

describe('an unrelated file withdraws nothing, and a newer copy withdraws what it lacks', () => {
  type Save = (numbers: number[]) => unknown;
  const table = (header: string, row: (number: number) => string) => (numbers: number[]) =>
    [header, ...numbers.map(row), ''].join('\n');
  const rules = (folder: string) => (numbers: number[]) =>
    zipOf(
      Object.fromEntries(
        numbers.map((n) => [
          `${folder}/${n}.yml`,
          `title: Rule ${n}\nlogsource: {product: windows}\ndetection: {a: b}\n`,
        ]),
      ),
    );
  const cluster = (type: string, uuid?: string) => (numbers: number[]) => ({
    ...galaxyCluster(type, Object.fromEntries(numbers.map((n) => [`Weevil ${n}`, {}]))),
    uuid,
  });
  const allowed = (title: string) => (numbers: number[]) =>
    warningList(
      title,
      'hostname',
      numbers.map((n) => `host-${n}.example`),
    );
  const matrix = (domain: string) => (numbers: number[]) =>
    attackBundle(
      numbers.map((n) => attackObject('attack-pattern', `T900${n}`, `Trick ${n}`)),
      domain,
    );
  const mappings = (mapping_framework: string) => (numbers: number[]) => ({
    metadata: { mapping_framework, technology_domain: 'enterprise' },
    mapping_objects: numbers.map((n) => ({ capability_id: `CVE-2026-1000${n}`, attack_object_id: 'T9001' })),
  });
  const scores = (banner: string) => table(`${banner}cve,epss,percentile`, (n) => `CVE-2026-1000${n},0.5,0.5`);
  const servers = table('IP Address,Port,Status,Malware', (n) => `192.0.2.${n},443,open,InkDrop`);

  it.each<[string, string, Save, Save?]>([
    ['Sigma archives', 'rules.zip', rules('ours')],
    ["Sigma archives in SigmaHQ's layout", 'sigma.zip', rules('rules/windows')],
    ['galaxy clusters', 'cluster.json', cluster('rat', uuidOf('ours')), cluster('rat', uuidOf('theirs'))],
    ['galaxy clusters with no UUID', 'cluster.json', cluster('wiper')],
    ['warning lists', 'allow.json', allowed('Allowlist')],
    ['a public warning list and its namesake', 'google.json', allowed('List of known google domains'), allowed('Ours')],
    ['ATT&CK and another matrix', 'matrix.json', matrix('enterprise-attack'), matrix('drone-attack')],
    ['mappings', 'mappings.json', mappings('kev'), mappings('cve')],
    ['EPSS and a table of a few scores', 'scores.csv', scores('#score_date:2026-08-20\n'), scores('')],
    [
      'KEV and a few of its rows',
      'kev',
      (numbers) => kevCatalogue(numbers.map((n) => `CVE-2026-1000${n}`)),
      table('cveID,vendorProject,dateAdded', (n) => `CVE-2026-1000${n},Examplesoft,2026-08-20`),
    ],
    ['trails', 'inkdrop.txt', table('# Copyright (c) Maltrail developers', (n) => `trail-${n}.example`)],
    ["tables with headings like Feodo's", 'servers.csv', servers],
    [
      'lists of tweets',
      'today.csv',
      table('', (n) => `2026-08-20,jo,ip,192.0.2.${n},#c2,https://x.com/jo/status/${n}`),
    ],
    [
      'reading lists',
      'index.csv',
      table('Filename,Title,Source,Link', (n) => `f${n},On ${n},Acme,https://a.example/${n}`),
    ],
  ])('%s', async (_, name, save, saveOther = save) => {
    const load = async (content: unknown) => (await importFiles(service, { [name]: content })).sources;
    expect(await load(save([1, 2, 3]))).toMatchObject([{ added: 3 }]);
    expect(await load(saveOther([7, 8]))).toMatchObject([{ added: 2, withdrawn: 0 }]);
    expect(await load(save([1, 2, 4]))).toMatchObject([{ added: 1, unchanged: 2 }]);
    expect(await load(save([1, 4]))).toMatchObject([{ added: 0, withdrawn: 1 }]);
  });

  it('a MISP event and its line in an index', async () => {
    await importFiles(service, { 'e.json': mispEvent(3, [{ type: 'domain', value: 'linden.example' }]) });
    await importFiles(service, { 'index.json': [mispEvent(3, [], { attribute_count: '1' }).Event] });
    expect(await listed('linden')).toEqual(['linden']);
  });

  it("two forms of a publisher's index in one import", async () => {
    const row = { Filename: 'f', Title: 'On gnats', Source: 'Acme', Link: 'https://a.example/g', 'SHA-1': 'ab' };
    const csv = `${Object.keys(row).join()}\n${Object.values(row).join()}\n`;
    const { sources } = await importFiles(service, { 'notes.csv': csv, 'notes.json': [row] });
    expect(sources).toMatchObject([{ name: 'aptnotes', added: 1, unchanged: 1, withdrawn: 0 }]);
  });

  it('a few rows of KEV and the whole, imported together again', async () => {
    const folder = await writeFiles({
      'a.csv': 'cveID,vendorProject,dateAdded\nCVE-2026-20009,Examplesoft,2026-08-20\n',
      'b.json': kevCatalogue(['CVE-2026-20001']),
    });
    await importPaths(service, [folder]);
    const { sources } = await importPaths(service, [folder]);
    await rm(dirname(folder), { recursive: true });
    expect(sources).toMatchObject([{ added: 0, withdrawn: 0, unchanged: 2 }]);
  });

  it('the files of an archive in a snapshot source', async () => {
    const indicator = (n: number) =>
      bundle(stix('indicator', n, { pattern: `[domain-name:value = 'oak-${n}.example']` }));
    const bundles = (numbers: number[]) =>
      zipOf(Object.fromEntries(numbers.map((n) => [`${n}.json`, JSON.stringify(indicator(n))])));
    for (const save of [rules('ours'), bundles]) {
      const load = async (...numbers: number[]) =>
        (await importFiles(service, { 'all.zip': save(numbers) }, { source: 'whole', mode: 'snapshot' })).sources;
      expect(await load(1, 2)).toMatchObject([{ added: 2, withdrawn: 0 }]);
      expect(await load(3)).toMatchObject([{ added: 1, withdrawn: 2 }]);
    }
  });
});

describe('of two copies in one import, the later is kept', () => {
  const day = (n: number) => `2026-08-1${n}`;
  const upTo = (n: number) => [1, 2, 3].slice(0, n);
  const server = (n: number) => ({
    ip_address: `198.51.100.${n}`,
    port: 443,
    status: 'online',
    first_seen: `${day(n)} 10:00:00`,
    last_online: day(n),
    malware: 'InkDrop',
  });

  it.each<[string, (n: number) => unknown]>([
    [
      'ATT&CK',
      (n) =>
        attackBundle(
          upTo(n).map((at) =>
            attackObject('attack-pattern', `T910${at}`, `Ruse ${at}`, { modified: `${day(at)}T00:00:00Z` }),
          ),
        ),
    ],
    ['a galaxy cluster', (n) => ({ ...galaxyCluster('botnet', { [`Midge ${n}`]: {} }), version: n })],
    [
      'a warning list',
      (n) => ({ ...warningList('List of known google domains', 'hostname', [`g${n}.example`]), version: n }),
    ],
    ['Feodo', (n) => upTo(n).map(server)],
  ])('%s', async (_, save) => {
    for (const [first, second] of [
      [3, 2],
      [2, 3],
    ]) {
      await importFiles(service, { [`a/${day(first)}.json`]: save(first), [`b/${day(second)}.json`]: save(second) });
      const { sources } = await importFiles(service, { [`a/${day(3)}.json`]: save(3) });
      expect(sources).toMatchObject([{ added: 0, changed: 0, withdrawn: 0 }]);
      expect(sources[0].unchanged).toBeGreaterThan(0);
    }
  });
});

it.each<[string, (day: string) => unknown]>([
  ['KEV', (day) => kevCatalogue([`CVE-2026-400${day}`], `2026-08-${day}T12:00:00Z`)],
  ['EPSS', (day) => `#score_date:2026-08-${day}\ncve,epss,percentile\nCVE-2026-400${day},0.5,0.5\n`],
])('leaves out a %s file that is older than the one held', async (_, save) => {
  await importFiles(service, { list: save('22') });
  expect(await importFiles(service, { list: save('21') })).toMatchObject({
    sources: [{ added: 0, withdrawn: 0 }],
    warnings: [expect.stringContaining('a later revision')],
  });
});

it('lets only a later export amend a row that keeps its date', async () => {
  const sample = 'ab'.repeat(32);
  const familyAfter = async (day: number | undefined, signature: string) => {
    const banner = day ? `# Last updated: 2026-08-${day} 10:00:00 UTC\n` : '';
    const header = `# MalwareBazaar\n${banner}# "first_seen_utc","sha256_hash","md5_hash","sha1_hash","reporter","signature"`;
    await importFiles(service, {
      'recent.csv': `${header}\n"2026-08-18 09:00:00","${sample}","","","jo","${signature}"\n`,
    });
    return (await assess(service, sample)).metadata.attributions;
  };
  expect(await familyAfter(undefined, 'Midge')).toEqual(['Midge']);
  expect(await familyAfter(20, 'InkDrop')).toEqual(['InkDrop']);
  expect(await familyAfter(19, 'n/a')).toEqual(['InkDrop']);
  expect(await familyAfter(21, 'QuillRAT')).toEqual(['QuillRAT']);
});

it('serves the later copy of a rule that is held loose and in an archive', async () => {
  const rule = (id: string, modified: string) =>
    `title: Of ${modified}\nid: ${id}\nmodified: ${modified}\nlogsource: {product: windows}\ndetection: {a: b}\n`;
  const archive = zipOf({ 'a.yml': rule('a', '2026-01-01'), 'b.yml': rule('b', '2026-03-01') });
  const files = { 'set.zip': archive, 'a.yml': rule('a', '2026-02-01'), 'b.yml': rule('b', '2026-02-01') };
  await importFiles(service, files, { source: 'twice' });
  const book = ruleBookOf({ knowledge: service.get(KnowledgeService).current });
  expect(['a', 'b'].map((id) => book.rule(`rule--twice--${id}`)?.card.title)).toEqual([
    'Of 2026-02-01',
    'Of 2026-03-01',
  ]);
});

it("puts a team's own warning list and reading list in the source that it names", async () => {
  const files = {
    'partners.json': warningList('Our partners', 'hostname', ['partner.example']),
    'reading.csv': 'Title,Source,Link,Date\nOn moths,Acme,https://blog.example/moths,2026-08-13\n',
  };
  expect((await importFiles(service, files, { source: 'desk' })).sources).toMatchObject([{ name: 'desk', added: 2 }]);
});

describe('a STIX marking that its file does not define', () => {
  const marked = (number: number, label: string) =>
    bundle(
      stix('indicator', number, {
        pattern: `[domain-name:value = '${label}.example']`,
        object_marking_refs: [stixId('marking-definition', number)],
      }),
    );
  const marking = (number: number, definition: object) => stix('marking-definition', number, { definition });

  it('counts as TLP:RED while no file does', async () => {
    const { warnings } = await importFiles(service, { 'a.json': marked(1, 'pear') });
    expect(warnings).toEqual([expect.stringContaining(`no imported file defines ${stixId('marking-definition', 1)}`)]);
    expect(await listed('pear')).toEqual([]);
  });

  it('is looked up in later files of the import, and in earlier imports', async () => {
    const definitions = bundle(
      ...[2, 4].map((number) => marking(number, { statement: 'Copyright Harbour CERT' })),
      ...[3, 5].map((number) => marking(number, { tlp: 'amber' })),
    );
    const first = await importFiles(service, {
      'a.json': marked(2, 'quince'),
      'b.json': marked(3, 'rowan'),
      'c.json': definitions,
    });
    const second = await importFiles(service, { 'd.json': marked(4, 'sloe'), 'e.json': marked(5, 'teak') });
    expect([...first.warnings, ...second.warnings]).toEqual([]);
    expect(await listed('quince', 'rowan', 'sloe', 'teak')).toEqual(['quince', 'sloe']);
  });
});

it('takes a revocation that only refers to its publisher to the source of that name', async () => {
  const created_by_ref = stixId('identity', 1);
  const indicator = stix('indicator', 9, { pattern: "[domain-name:value = 'spruce.example']", created_by_ref });
  await importFiles(service, { 'a.json': bundle(stix('identity', 1, { name: 'Harbour CERT' }), indicator) });
  await importFiles(service, { 'b.json': bundle({ ...indicator, revoked: true }) });
  expect(await stateOf('spruce')).toBe('withdrawn');
});

describe('a date in the future', () => {
  it('leaves its row out, unless it is only a few days ahead or the row has another', async () => {
    const rows = ['vine.example,,2206-08-20', 'walnut.example,,2026-08-25', 'yew.example,2020-01-01,2206-08-20'];
    const { sources } = await importFiles(service, { 'dates.csv': ['domain,date,last_seen', ...rows].join('\n') });
    expect(sources[0].skipped_reasons).toMatchObject([{ reason: 'dated in the future', count: 1 }]);
    expect(await Promise.all(['vine', 'walnut', 'yew'].map(stateOf))).toEqual(['unlisted', 'active', 'aged']);
  });

  it('is not kept as the day of a report, or of the last activity', async () => {
    const typo = '2206-08-20T00:00:00Z';
    const actor = stix('intrusion-set', 1, { name: 'Teal Otter', last_seen: typo });
    await importFiles(service, { 'a.json': bundle(actor, stix('report', 1, { name: 'On otters', published: typo })) });
    const paths = ['/v2/entities/actor--teal-otter', `/v2/evidence/${stixId('report', 1)}`];
    const replies = JSON.stringify(await Promise.all(paths.map((path) => service.client.ok(path))));
    expect(replies).toMatch(/Teal Otter.*On otters/);
    expect(replies).not.toContain('2206-');
  });

  it("is not taken for a file's date, and does not shut out later revisions", async () => {
    const { warnings } = await importFiles(service, { 'typo.txt': '# Updated: 2206-08-20\nacacia.example\n' });
    expect(warnings).toEqual([expect.stringContaining('2206-08-20, is in the future')]);
    expect((await assess(service, 'acacia.example')).signals.last_listed).toMatch(/^2026-08-22/);

    const event = (value: string, timestamp: string) => mispEvent(2, [{ type: 'domain', value }], { timestamp });
    await importFiles(service, { 'e.json': event('beech.example', '7787200000') });
    await importFiles(service, { 'e.json': event('cherry.example', '1787200000') });
    expect(await listed('beech', 'cherry')).toEqual(['cherry']);
  });
});
