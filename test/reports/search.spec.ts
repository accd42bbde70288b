import { bundle, hex, mispEvent, stix, stixId } from '../indicators/fixtures.js';
import { importFiles } from '../support/imports.js';
import { constrained, startService, type TestService } from '../support/index.js';
import { ATTACK, rss } from './fixtures.js';

const REPORTS = {
  'acme.xml': rss('Acme Threat Blog', [
    {
      title: 'APT91 phishes hospitals',
      link: 'https://acme.example/phish',
      date: '2026-08-20',
      text: '<p>It <b>exploited</b> CVE-2031-1234 to drop Quillback from cdn-sync[.]example.</p><script>x()</script>',
    },
    {
      title: 'Patch round-up',
      link: 'https://acme.example/1',
      date: '2026-08-10',
      text: 'APT91 is among many. '.repeat(2) + 'More news. '.repeat(99),
    },
    { title: 'Patch round-up', link: 'https://acme.example/2', date: '2026-08-03', text: 'Nothing on phishing.' },
    {
      title: 'The long winter',
      link: 'http://acme.example/blog/long-winter?utm_source=rss',
      date: '2025-03-04',
      text: 'Mail servers fell.',
    },
    { title: 'Отчёт о вымогателях', link: 'javascript:alert(1)', date: '2026-08-01' },
  ]),
  'notes.md': '# Notes on Velvet Otter\n\nOur own look at the group and its routers.\n',
};

let service: TestService;
const search = (query: string, rest = {}) => service.client.ok('/v2/intel-search', { query, ...rest });
const titles = async (query: string, rest = {}) => (await search(query, rest)).items.map((item) => item.title);

beforeAll(async () => {
  service = await startService();
  await importFiles(service, REPORTS);
  await importFiles(service, { 'attack.json': ATTACK });
});
afterAll(() => service.stop());

it('finds reports under another name of the actor, though they were imported before it', async () => {
  const { body, charged } = await service.client.post('/v2/intel-search', { query: 'velvet otter' });
  expect(charged).toBe(4);
  expect(body.items.map((item) => item.title)).toEqual([
    'APT91 phishes hospitals',
    'Notes on Velvet Otter',
    'Patch round-up',
  ]);
  expect(body.items[0]).toMatchObject({
    abstract_stub: 'It exploited CVE-2031-1234 to drop Quillback from cdn-sync[.]example.',
    access_level: 'public',
    source: 'acme-threat-blog',
    url: 'https://acme.example/phish',
    published_date: '2026-08-20T00:00:00.000Z',
    match_reasons: ['alias_match: velvet otter is APT91', 'recent'],
    claim_tags: expect.arrayContaining(['active_exploitation', 'sector_targeting', 'actor_association']),
  });
  expect(body.items[0].canonical_entities.map((entity) => entity.canonical_id)).toEqual([
    'actor--apt91',
    'cve--2031-1234',
    'malware--quillback',
  ]);
  expect(body.items[2].abstract_stub.length).toBeLessThanOrEqual(500);
  expect(body.metadata).toMatchObject({
    matches_outside_window: 1,
    truncated: false,
    query_entities: ['actor--apt91'],
  });
});

it.each([
  'cve 2031 1234',
  'cdn-sync.example',
  'quillback',
  'healthcare',
  'hospital phishing',
  'exploitation',
  'apt91 phishes hospitals',
])('%s leads to the report', async (query) => expect((await titles(query))[0]).toBe('APT91 phishes hospitals'));

it.each(['APT92', 'other-sync.example', 'xyzzy plugh servers', 'the of and'])('%s gives no results', async (query) =>
  expect(await search(query)).toMatchObject({ status: 'no_results', items: [] }),
);

it.each([
  '"APT91',
  "a' OR 1=1 --",
  '100% _\\',
  'a & (b | !c):*',
  '勒索软件',
  '\u0000\ud800 ',
  '   ',
  'constructor __proto__',
  'w '.repeat(512),
])('answers %j', async (query) => expect(['ok', 'no_results']).toContain((await search(query)).status));

it('searches other scripts, and passes on no link but a web address', async () => {
  const [item] = (await search('ВЫМОГАТЕЛЯХ')).items;
  expect(item.title).toBe('Отчёт о вымогателях');
  expect(item.url).toBeUndefined();
});

it('holds a report from two sources once, and a series as many', async () => {
  const { items } = await search('A Long Winter in the Mail Server', { time_window_days: 3650 });
  expect(items.map((item) => item.title)).toEqual(['The long winter']);
  const { attributes } = await service.client.ok(`/v2/evidence/${items[0].evidence_id}`);
  expect(attributes.copies.map((copy) => copy.source)).toEqual(['acme-threat-blog', 'attack']);
  expect(await titles('Patch round-up')).toHaveLength(2);
});

it.each([
  [['BLOG'], 3],
  [['report'], 2],
  [['Acme'], 3],
  [['attack'], 1],
  [['attack', 'local'], 2],
  [['nobody'], 0],
])('filters by %j', async (source_filters, count) =>
  expect(await titles('APT91', { source_filters, time_window_days: 3650 })).toHaveLength(count),
);

it('says when the list was cut', async () => {
  const { items, metadata } = await search('APT91', constrained({ max_results_budget: 1 }));
  expect(items).toHaveLength(1);
  expect(metadata.truncated).toBe(true);
});

describe('as evidence', () => {
  const evidence = async (query: string, claim_type: string, rest = {}) =>
    (await service.client.ok('/v2/evidence', { query, claim_type, ...rest })).items.filter(
      (item) => item.evidence_type === 'report',
    );

  it.each([
    ['CVE-2031-1234', 'active_exploitation'],
    ['APT91', 'malware_association'],
    ['APT91', 'sector_targeting'],
    ['Quillback', 'actor_association'],
    ['Quillback', 'relevance_to_environment'],
    ['cdn-sync.example', 'observed_in_the_wild'],
  ])('a mention of %s is context for %s, and hydrates', async (query, claim) => {
    const items = await evidence(query, claim);
    expect(items).toMatchObject([{ title: 'APT91 phishes hospitals', stance: 'contextual' }]);
    expect(await service.client.ok(`/v2/evidence/${items[0].evidence_id}`)).toMatchObject({
      status: 'found',
      source_url: 'https://acme.example/phish',
    });
  });

  it('leaves out reports that say nothing of the claim', async () => {
    expect(await evidence('APT91', 'campaign_association')).toEqual([]);
    expect(await evidence('APT91', 'sector_targeting', { context: { sector: 'banking' } })).toEqual([]);
  });

  it('makes no indicator of a value that is merely mentioned', async () => {
    expect((await service.client.ok('/v2/extractions', { text: 'cdn-sync.example' })).items).toMatchObject([
      { known: false },
    ]);
  });
});

it('gives the same reply whatever the order of imports', async () => {
  const other = await startService();
  try {
    await importFiles(other, { 'attack.json': ATTACK });
    await importFiles(other, REPORTS);
    const request = { query: 'APT91', time_window_days: 3650 };
    expect((await other.client.ok('/v2/intel-search', request)).items).toEqual((await search('APT91', request)).items);
  } finally {
    await other.stop();
  }
});

it('keeps the older items of a feed, and follows a correction', async () => {
  const item = { title: 'Field note', link: 'https://beta.example/1', date: '2026-08-15' };
  await importFiles(service, {
    'beta.xml': rss('Beta', [
      { ...item, text: 'On NightGlass.' },
      { title: 'Glimworm again', date: '2026-08-01' },
    ]),
  });
  expect(await titles('NightGlass')).toEqual(['Field note']);
  await importFiles(service, { 'beta.xml': rss('Beta', [{ ...item, text: 'On APT92.' }]) });
  expect([await titles('NightGlass'), await titles('APT92'), await titles('G9004')]).toEqual([
    [],
    ['Field note'],
    ['Glimworm again'],
  ]);
});

it('shows a marked document only once its source admits it', async () => {
  const files = { 'case.md': '# Case 7\n\nTLP:AMBER\n\nThe marmalade incident began on a laptop.\n' };
  await importFiles(service, files, { source: 'cases' });
  expect(await titles('marmalade')).toEqual([]);
  await importFiles(service, files, { source: 'cases', settings: { maxTlp: 'amber' } });
  expect((await search('marmalade')).items).toMatchObject([{ title: 'Case 7', access_level: 'restricted' }]);
});

it('ranks an item whose title is a bare indicator below an older article', async () => {
  await importFiles(service, {
    'posts.xml': rss('Posts', [
      { title: 'parcel-fee.example', link: 'https://posts.example/1', date: '2026-08-22', text: '#smishing' },
      {
        title: 'The month in mobile fraud',
        link: 'https://posts.example/2',
        date: '2026-08-01',
        text: 'Smishing rose.',
      },
    ]),
  });
  expect(await titles('smishing')).toEqual(['The month in mobile fraud', 'parcel-fee.example']);
});

it('finds an event or a STIX report by an indicator that is only attached to it', async () => {
  const attributes = [
    { type: 'ip-dst|port', value: '192.0.2.77|8443' },
    { type: 'sha256', value: hex('a1', 32), to_ids: false },
    { type: 'domain', value: 'retracted.example', deleted: true },
  ];
  await importFiles(service, {
    'one.json': mispEvent(1, attributes),
    'no-uuid.json': mispEvent(2, [{ type: 'url', value: 'https://drop.example/a' }], { uuid: undefined }),
    'old.json': mispEvent(3, attributes, { date: '2025-01-01' }),
    'bundle.json': bundle(
      stix('indicator', 1, { pattern: "[domain-name:value = 'staging.example']" }),
      stix('report', 4, { name: 'Harbour intrusion', object_refs: [stixId('indicator', 1)] }),
    ),
  });
  expect(await search('who uses 192.0.2[.]77?')).toMatchObject({
    items: [{ title: 'Event 1', match_reasons: ['indicator_match: 192.0.2.77', 'recent'] }],
    metadata: { matches_outside_window: 1 },
  });
  const queries = [hex('A1', 32), 'hxxps://drop[.]example/a', 'staging.example', 'retracted.example', '192.0.2.78'];
  expect(await Promise.all(queries.map((query) => titles(query)))).toEqual([
    ['Event 1'],
    ['Event 2'],
    ['Harbour intrusion'],
    [],
    [],
  ]);
});

it('weighs a named actor above a rare word, and a country of two words as one', async () => {
  const date = '2026-08-21';
  await importFiles(service, {
    'gamma.xml': rss('Gamma', [
      { title: 'Setting up Kerberos', date },
      { title: 'North Korean hackers return', date },
      { title: 'A night up north', date },
    ]),
  });
  expect((await titles('APT91 kerberos'))[0]).toBe('APT91 phishes hospitals');
  expect(await titles('north korea')).toEqual(['North Korean hackers return']);
});

it('takes a canonical id for its entity', async () => {
  expect(await titles('actor--apt91')).toEqual(await titles('G9001'));
  expect((await search('actor--apt91')).items[0].match_reasons[0]).toBe('alias_match: actor--apt91 is APT91');
});
