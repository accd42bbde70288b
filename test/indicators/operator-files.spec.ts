import { importFiles } from '../support/imports.js';
import { startService, type TestService } from '../support/index.js';
import { assess, bundle, mispEvent, stix, stixId, threatFox, warningList } from './fixtures.js';

type Case = [name: string, content: unknown, state: string];

const event = (number: number, more: object, attribute = {}) =>
  mispEvent(number, [{ type: 'domain', value: '%', ...attribute }], more);
const item = (inside: string) =>
  `<rss version="2.0"><channel><title>Harbour</title><item>${inside}</item></channel></rss>`;
const filler = 'These words are for anyone to read. '.repeat(40);

// `%` stands for a domain of the case's own.
const MARKED: Case[] = [
  ['tag.csv', 'indicator,tags\n%,"tlp:red,phishing"\n', 'unlisted'],
  ['column.csv', 'indicator,marking\n%,TLP:AMBER\n', 'unlisted'],
  ['headless.csv', '%,domain,TLP:RED\nopen.example,domain,TLP:CLEAR\n', 'unlisted'],
  ['other-row.csv', 'indicator,marking\nclosed.example,TLP:RED\n%,TLP:CLEAR\n', 'active'],
  ['remark.txt', '% # TLP:RED\nopen.example\n', 'unlisted'],
  ['other-remark.txt', 'closed.example # TLP:RED\n%\n', 'active'],
  ['title.txt', '# Incident 42 - TLP:AMBER\n%\n', 'unlisted'],
  ['footer.txt', `%\n${'filler.example\n'.repeat(6000)}# TLP:GREEN\n`, 'unlisted'],
  ['iocs_TLP-AMBER.txt', '%\n', 'unlisted'],
  ['plain-tag.json', event(1, { Tag: ['tlp:red'] }), 'unlisted'],
  ['linked-tag.json', event(2, { EventTag: [{ Tag: { name: 'tlp:red' } }] }), 'unlisted'],
  ['titled.json', event(3, { info: '[TLP:AMBER] A loader' }), 'unlisted'],
  ['iep.json', event(4, { Tag: [{ name: 'iep:traffic-light-protocol="RED"' }] }), 'unlisted'],
  [
    'search.json',
    { response: { Attribute: [{ type: 'domain', value: '%', to_ids: true, Event: { Tag: [{ name: 'tlp:red' }] } }] } },
    'unlisted',
  ],
  [
    'report.json',
    bundle(
      stix('indicator', 1, { pattern: "[domain-name:value = '%']" }),
      stix('report', 1, { name: 'TLP:AMBER A loader', object_refs: [stixId('indicator', 1)] }),
    ),
    'unlisted',
  ],
];

const JUDGED: Case[] = [
  ['status.csv', 'indicator,status\n%,False positive\n', 'benign'],
  ['active.csv', 'indicator,status\n%,active\n', 'active'],
  ['second-column.csv', 'indicator,category,verdict\n%,cdn,benign\n', 'benign'],
  ['retracted.csv', 'indicator,status\n%,revoked\n', 'withdrawn'],
  ['flag.csv', 'indicator,revoked\n%,true\n', 'withdrawn'],
  ['rule.csv', 'IndicatorType,IndicatorValue,Action\nDomainName,%,Allowed\n', 'context'],
  ['victim.csv', 'domain,role\n%,victim\n', 'context'],
  ['not-malicious.csv', 'domain,malicious\n%,false\n', 'context'],
  ['described.csv', 'indicator,description\n%,"Legitimate site, not malicious"\n', 'context'],
  ['broken-into.csv', 'indicator,description\n%,"Legitimate site, compromised"\n', 'active'],
  ['cleared.txt', '% # false positive, do not block\nopen.example\n', 'context'],
  ['section.txt', '# Malicious\nopen.example\n# Legitimate (do not block)\n# Checked by hand\n%\n', 'context'],
  ['next-section.txt', '# Known good\ngood.example\n\n# Loaders\n%\n', 'active'],
  ['banner.txt', '# False positives: please write to us\n%\n', 'active'],
  ['sources.txt', 'Source domains:\n%\nopen.example\n', 'active'],
  ['lookalikes.txt', 'Domains that imitate legitimate sites:\n%\nopen.example\n', 'active'],
  ['after-references.txt', 'References:\nhttps://blog.example/a\n# Domains\n%\nopen.example\n', 'active'],
  ['tagged.json', event(5, {}, { Tag: [{ name: 'false-positive:confirmed="true"' }] }), 'context'],
];

const REPORTS: [name: string, content: string, isServed: boolean][] = [
  ['table.md', '# A case\n\n| TLP | AMBER |\n\nIt began with % on a laptop.\n', false],
  ['front.md', '---\nclassification: TLP:RED\n---\nIt began with % on a laptop.\n', false],
  ['section.md', `# A case\n\n${filler}\n\n## Victims (TLP:RED)\n\nIt was %.\n\n${filler}`, false],
  ['policy.md', `# Sharing\n\n${filler}\n\nWe never publish TLP:RED notes on %.\n\n${filler}`, true],
  ['title.xml', item('<title>[TLP:AMBER] About %</title>'), false],
  ['category.xml', item('<title>About %</title><category>TLP:GREEN</category>'), false],
  ['clear.xml', item('<title>[TLP:CLEAR] About %</title>'), true],
];

const wordOf = (name: string) => `x${name.toLowerCase().replace(/tlp|[^a-z]/g, '')}`;
const domainOf = (name: string) => `${wordOf(name)}.example`;

let service: TestService;
beforeAll(async () => {
  service = await startService();
  const files = [
    ...[...MARKED, ...JUDGED].map(([name, content]) => [
      name,
      (typeof content === 'string' ? content : JSON.stringify(content)).replace('%', domainOf(name)),
    ]),
    ...REPORTS.map(([name, content]) => [name, content.replace('%', wordOf(name))]),
  ];
  expect((await importFiles(service, Object.fromEntries(files))).skipped_files).toEqual([]);
});
afterAll(() => service.stop());

it.each([...MARKED, ...JUDGED].map(([name, , state]) => [name, state]))(
  'leaves the value of %s %s',
  async (name, state) => {
    expect((await assess(service, domainOf(name))).metadata.ioc_state).toBe(state);
  },
);

it.each(REPORTS.map(([name, , isServed]) => [name, isServed] as const))(
  'serves the report %s: %s',
  async (name, isServed) => {
    const { items } = await service.client.ok('/v2/intel-search', { query: wordOf(name) });
    expect(items.length).toBe(Number(isServed));
  },
);

describe('the feed', () => {
  const CASES: [value: string, confidence: number, outcome: string | true][] = [
    ['smtp.popular.example', 50, 'shared_infrastructure'],
    ['app.ranked.example', 50, 'shared_infrastructure'],
    ['bank-login.popular.example', 50, true],
    ['made-up-kit.co.uk', 50, true],
    ['made-up-kit.b-cdn.net', 50, true],
    ['kit.popular.example', 100, true],
    ['kit.tunnels.example', 50, true],
    ['api.tunnels.example', 100, 'shared_infrastructure'],
    ['made-up-service.us-east-1.amazonaws.com', 100, 'shared_infrastructure'],
    ['f999.backblazeb2.com', 100, 'shared_infrastructure'],
    ['made-up-bucket.s3.us-east-1.amazonaws.com', 50, true],
  ];
  beforeAll(() =>
    importFiles(
      service,
      {
        'fox.json': threatFox({ ...CASES.map(([ioc_value, confidence_level]) => ({ ioc_value, confidence_level })) }),
        'tranco10k/list.json': warningList('Popular', 'hostname', ['popular.example', 'tunnels.example']),
        'cloudflare-top10k/list.json': warningList('Ranked', 'string', ['ranked.example', 'co.uk', 'b-cdn.net']),
        'lots-project/list.json': warningList('Trusted sites', 'hostname', ['.tunnels.example']),
      },
      { settings: { inFeed: true } },
    ),
  );

  it.each(CASES)('takes %s at confidence %d: %s', async (value, _, outcome) => {
    const { metadata } = await assess(service, value);
    expect(metadata.feed_ineligible_reason ?? metadata.feed_eligible).toBe(outcome);
  });
});

it("doesn't take a family's name for its version on one platform", async () => {
  await importFiles(service, {
    'spy.json': bundle(stix('malware', 1, { name: 'Windhorse for Android', aliases: ['Windhorse'] })),
    'spy.csv': 'indicator,tags\nspy.example,windhorse\n',
  });
  expect((await assess(service, 'spy.example')).metadata.attributions).toEqual(['Windhorse']);
});

it('keeps a row that contradicts an earlier one', async () => {
  await importFiles(service, {
    'log.csv': 'indicator,verdict\ntwice.example,malicious\ntwice.example,false positive\n',
  });
  expect((await assess(service, 'twice.example')).signals.disposition).toBe('suspicious');
});
