import { indicatorIndexOf, KnowledgeService, ListingRepository } from '../../src/knowledge/index.js';
import { Call } from '../../src/platform/index.js';
import { importFiles } from '../support/imports.js';
import { startService, type TestService } from '../support/index.js';
import { assess, bundle, dispositionOf, hex, mispEvent, stix, stixId, threatFox, warningList } from './fixtures.js';

let service: TestService;
const quill = { malware: 'win.quill_rat', malware_printable: 'Quill RAT' };

beforeAll(async () => {
  service = await startService();
  const listed = [
    'tenant.dyn.example',
    'dyn.example',
    'made-up.localto.net',
    'ec2-192-0-2-9.compute-1.amazonaws.com',
    'xx-west-9.compute.amazonaws.com',
    'popular.example',
    'shop.popular.example',
    'mail.vendor.example',
    'a.apps.vendor.example',
    'https://code.example/x/bad.exe',
    'https://code.example/get?id=1',
    'https://popular.example/',
    'http://site.example/kit/?u=1',
    '198.51.100.7',
    '198.51.100.200',
    '203.0.113.53',
    '203.0.113.80',
    '10.0.0.5',
    'http://10.0.0.5/a',
    'gmail.com',
    'allowed.corp.example',
  ];
  await importFiles(
    service,
    {
      'fox.json': threatFox({
        1: { ioc_value: 'c2.example', ...quill },
        2: { ioc_value: 'unsure.example', confidence_level: 50 },
        3: { ioc_value: 'backed.example', confidence_level: 50 },
        4: { ioc_value: 'hacked.example', is_compromised: true },
        5: { ioc_value: '192.0.2.1:443', first_seen_utc: '2026-07-24 00:00:00', ...quill },
        6: { ioc_value: '192.0.2.2:443', first_seen_utc: '2026-07-22 00:00:00' },
        7: { ioc_value: '192.0.2.3:443', first_seen_utc: '2025-01-01 00:00:00' },
        8: { ioc_value: hex('a'), first_seen_utc: '2020-01-01 00:00:00' },
        ...Object.fromEntries(listed.map((ioc_value, index) => [100 + index, { ioc_value }])),
      }),
      'event.json': mispEvent(
        1,
        [
          { type: 'domain', value: 'backed.example' },
          { type: 'domain', value: 'sibling.example' },
          { type: 'domain', value: 'aside.example', to_ids: false },
        ],
        { Orgc: { name: 'TweetFeed' } },
      ),
      'ipsum.txt': '# IPsum Threat Intelligence Feed\n192.0.2.10\t1\n192.0.2.11\t3\n192.0.2.12\t7\n',
    },
    { settings: { inFeed: true } },
  );
  await importFiles(service, {
    'public-dns-v4/list.json': warningList('Resolvers', 'cidr', ['203.0.113.53', '203.0.113.54/32']),
    'a.json': warningList('List of known Cloudflare IP ranges', 'cidr', ['198.51.100.0/25']),
    'amazon-aws/list.json': warningList('Cloud', 'cidr', ['198.51.100.128/25', '198.51.100.192/26']),
    'shodan-scanning/list.json': warningList('Scanners', 'cidr', ['203.0.113.80/30']),
    'tranco10k/list.json': warningList('Popular', 'hostname', ['popular.example', 'code.example', 'dyn.example']),
    'dynamic-dns/list.json': warningList('Dynamic', 'hostname', ['.dyn.example']),
    'lots-project/list.json': warningList('Trusted sites', 'hostname', ['code.example', '.apps.vendor.example']),
    'microsoft/list.json': warningList('Own hosts', 'string', ['.vendor.example']),
    'automated-malware-analysis/list.json': warningList('Sandboxes', 'substring', ['sandbox.example']),
    'empty-hashes/list.json': warningList('Empty', 'string', [hex('E', 32)]),
    'new/list.json': warningList('Role mailboxes', 'regex', ['/^abuse@/i']),
    'graph.json': bundle(
      stix('malware', 1, { name: 'QuillRAT' }),
      stix('attack-pattern', 1, {
        name: 'Phishing',
        external_references: [{ source_name: 'mitre-attack', external_id: 'T1566' }],
      }),
      stix('relationship', 1, {
        source_ref: stixId('malware', 1),
        relationship_type: 'uses',
        target_ref: stixId('attack-pattern', 1),
      }),
    ),
  });
});
afterAll(() => service.stop());

describe('the verdict', () => {
  it.each([
    ['c2[.]example', 'malicious', 'high_confidence_listing', true],
    ['unsure.example', 'suspicious', 'lone_community_listing', true],
    ['backed.example', 'malicious', 'corroborated', true],
    ['aside.example', 'unknown', 'context_only', 'context_only'],
    ['nowhere.example', 'unknown', 'not_listed', 'not_listed'],
    ['192.0.2.1', 'malicious', 'high_confidence_listing', true],
    ['192.0.2.2', 'suspicious', 'aged_listing', 'aged_out'],
    ['192.0.2.3', 'unknown', 'decayed_listing', 'aged_out'],
    [hex('a'), 'suspicious', 'aged_listing', 'aged_out'],
    ['192.0.2.10', 'suspicious', 'few_blocklists', 'context_only'],
    ['192.0.2.11', 'suspicious', 'lone_community_listing', true],
    ['192.0.2.12', 'malicious', 'corroborated', true],
    ['10.0.0.5', 'benign', 'local_address', 'known_benign'],
    ['http://10.0.0.5/a', 'suspicious', 'listed_but_known_benign', 'known_benign'],
    ['203.0.113.53', 'suspicious', 'listed_but_known_benign', 'known_benign'],
    ['203.0.113.54', 'benign', 'known_benign', 'not_listed'],
    ['203.0.113.80', 'suspicious', 'known_scanner', true],
    ['198.51.100.7', 'suspicious', 'listed_but_shared', 'shared_infrastructure'],
    ['198.51.100.200', 'malicious', 'high_confidence_listing', true],
    ['198.51.100.201', 'unknown', 'not_listed', 'not_listed'],
    [hex('e', 32), 'benign', 'known_benign', 'not_listed'],
    ['abuse@nowhere.example', 'unknown', 'not_listed', 'not_listed'],
    // Hosts and what is on or under them.
    ['https://code.example/x/bad.exe', 'malicious', 'high_confidence_listing', true],
    ['code.example', 'benign', 'known_benign', 'not_listed'],
    ['https://code.example/x/good.exe', 'unknown', 'not_listed', 'not_listed'],
    ['https://code.example/get?id=2', 'unknown', 'not_listed', 'not_listed'],
    ['http://code.example/x/bad.exe?raw=1', 'suspicious', 'url_variant_listed', 'not_listed'],
    ['http://site.example/kit/?u=2', 'suspicious', 'url_variant_listed', 'not_listed'],
    ['https://code.example/x/%62ad.exe', 'suspicious', 'url_variant_listed', 'not_listed'],
    ['site.example', 'unknown', 'hosted_url_listed', 'not_listed'],
    ['https://c2.example/any', 'malicious', 'host_listed', 'not_listed'],
    ['https://hacked.example/any', 'suspicious', 'host_listed', 'not_listed'],
    ['http://192.0.2.1/any', 'suspicious', 'host_listed', 'not_listed'],
    ['https://popular.example@c2.example/', 'malicious', 'host_listed', 'not_listed'],
    ['deep.c2.example', 'suspicious', 'parent_domain_listed', 'not_listed'],
    ['pay@c2.example', 'suspicious', 'sender_domain_listed', 'not_listed'],
    ['pay@gmail.com', 'unknown', 'not_listed', 'not_listed'],
    ['tenant.dyn.example', 'malicious', 'high_confidence_listing', true],
    ['dyn.example', 'suspicious', 'listed_but_shared', 'shared_infrastructure'],
    ['made-up.localto.net', 'malicious', 'high_confidence_listing', true],
    ['ec2-192-0-2-9.compute-1.amazonaws.com', 'malicious', 'high_confidence_listing', true],
    ['xx-west-9.compute.amazonaws.com', 'suspicious', 'listed_but_shared', 'shared_infrastructure'],
    ['other.dyn.example', 'unknown', 'not_listed', 'not_listed'],
    ['popular.example', 'suspicious', 'listed_but_known_benign', 'known_benign'],
    ['https://popular.example/', 'suspicious', 'listed_but_known_benign', 'known_benign'],
    ['www.popular.example', 'benign', 'known_benign', 'not_listed'],
    ['shop.popular.example', 'malicious', 'high_confidence_listing', true],
    ['blog.popular.example', 'unknown', 'not_listed', 'not_listed'],
    ['login.vendor.example', 'benign', 'known_benign', 'not_listed'],
    ['mail.vendor.example', 'suspicious', 'listed_but_known_benign', 'known_benign'],
    ['a.apps.vendor.example', 'malicious', 'high_confidence_listing', true],
    ['b.apps.vendor.example', 'unknown', 'not_listed', 'not_listed'],
    ['sandbox.example.attacker.example', 'unknown', 'not_listed', 'not_listed'],
  ])('on %s is %s, as %s; for the feed: %s', async (query, disposition, ground, feed) => {
    const { signals, rationale_codes, metadata, evidence_refs } = await assess(service, query);
    expect([
      signals.disposition,
      rationale_codes[0],
      metadata.feed_ineligible_reason ?? metadata.feed_eligible,
    ]).toEqual([disposition, ground, feed]);
    expect(signals.recommended_action_type === 'block').toBe(disposition === 'malicious');
    for (const { id, type } of evidence_refs) {
      expect(await service.client.ok(`/v2/evidence/${id}`)).toMatchObject({ status: 'found', evidence_type: type });
    }
  });

  it('adds a boost whose breakdown adds up, and charges six credits', async () => {
    const { body, charged } = await service.client.post('/v2/ioc-assessments', {
      query: 'c2.example',
      options: { include_debug: true },
    });
    expect(charged).toBe(6);
    expect(body.metadata).toMatchObject({
      ioc_enriched: true,
      ioc_enrichment_boost: 1.75,
      attributions: ['QuillRAT', 'Quill RAT'],
      ioc_mitre_techniques: ['T1566'],
    });
    expect(body.debug.signal_data.enrichment_boost_breakdown).toEqual({
      mitre_breadth: 0.25,
      malware_context: 1.5,
      attribution: 0,
      targeting: 0,
      source_diversity: 0,
    });
    const plain = await assess(service, 'hacked.example');
    expect(body.confidence - plain.confidence).toBeCloseTo(0.0175, 4);
  });

  it('is the same alone, in a batch and as a threat assessment', async () => {
    const { signals } = await assess(service, 'c2.example');
    const items = ['ioc_assessment', 'threat_assessment'].map((assessment_type) => ({
      assessment_type,
      payload: { query: 'c2.example' },
    }));
    const batch = await service.client.ok('/v2/assessments/batch', { items });
    expect(batch.items.map((item: any) => item.result.signals)).toEqual([signals, signals]);
  });

  it('refuses what is no observable, free of charge', async () => {
    const { status, body, charged } = await service.client.post('/v2/ioc-assessments', { query: 'QuillRAT' });
    expect([status, body.error_code, Boolean(charged)]).toEqual([400, 'entity_not_resolved', false]);
  });
});

describe('indicators in the graph', () => {
  const related = async (query: string, more = {}) =>
    (await service.client.ok('/v2/relationships', { query, ...more })).items.map((item: any) => item.canonical_id);

  it('hydrates a URL by its id', async () => {
    const { resolution } = await service.client.ok('/v2/entity-resolution', {
      query: 'hxxps://code[.]example/x/bad.exe',
    });
    const entity = await service.client.ok(`/v2/entities/${resolution.canonical_id}`);
    expect(entity).toMatchObject({
      canonical_name: 'https://code.example/x/bad.exe',
      metadata: { sources: ['threatfox'] },
    });
  });

  it('shows both sides of a value that is listed and benign', async () => {
    const { items } = await service.client.ok('/v2/evidence', { query: '203.0.113.53' });
    expect(items.map((item: any) => item.stance).sort()).toEqual(['contradicts', 'supports']);
  });

  it('links a family that was imported after its indicators, both ways', async () => {
    expect(await related('QuillRAT', { relationship_types: ['ioc'] })).toEqual(['domain--c2.example', 'ip--192.0.2.1']);
    expect(await related('c2.example')).toEqual(['malware--quillrat']);
    expect(await related('c2.example', { direction: 'incoming' })).toEqual([]);
    expect(
      (await service.client.ok('/v2/evidence', { query: 'QuillRAT' })).items.filter(
        (item: any) => item.evidence_type === 'indicator_listing',
      ),
    ).toHaveLength(2);
  });

  it("gives a value the other indicators of its event, but not the event's context", async () => {
    expect(await related('backed.example', { relationship_types: ['ioc'] })).toEqual(['domain--sibling.example']);
  });

  it('sums up activity by family and event, and pages through whole values', async () => {
    const inquiry = service.get(KnowledgeService).inquiry(new Call());
    const index = indicatorIndexOf(inquiry);
    const activity = index.activityOf('malware--quillrat')!;
    expect([activity.total, activity.latestDay, activity.countBetween(inquiry.day - 7, inquiry.day)]).toEqual([
      2,
      inquiry.day - 2,
      1,
    ]);
    expect((await service.client.ok(`/v2/evidence/${activity.samples[0].evidenceId}`)).attributes.value).toBe(
      'c2.example',
    );
    expect(index.events.map(({ title, activity }) => [title, activity.total])).toEqual([['Event 1', 2]]);

    const values = [];
    for await (const page of service.get(ListingRepository).inFeed(inquiry.knowledge, 1)) values.push(...page);
    const ids = values.map(([{ indicator }]) => indicator.id);
    expect(ids).toEqual([...new Set(ids)].sort());
    expect(values.flat()).toHaveLength(35);
  });
});

describe('the allowlist', () => {
  const path = '/v2/admin/allowlist';

  it.each([
    ['*.Corp[.]example', '*.corp.example', 'allowed.corp.example'],
    ['198.51.100.192/27', '198.51.100.192/27', '198.51.100.200'],
    ['hxxps://code.example/x/bad.exe', 'https://code.example/x/bad.exe', 'https://code.example/x/bad.exe'],
  ])('%s clears what it covers until it is removed', async (value, stored, query) => {
    const before = await assess(service, query);
    expect(await service.operator.post(path, { value, reason: 'Ours' })).toMatchObject({
      status: 201,
      body: { value: stored },
    });
    const { signals, metadata, evidence_refs } = await assess(service, query);
    expect([signals.disposition, metadata.feed_ineligible_reason]).toEqual(['benign', 'allowlisted']);
    expect(metadata.knowledge_version).not.toBe(before.metadata.knowledge_version);
    expect(await service.client.ok(`/v2/evidence/${evidence_refs[0].id}`)).toMatchObject({
      stance: 'contradicts',
      summary_stub: 'Ours',
    });
    expect((await service.operator.ok(path)).entries).toEqual([expect.objectContaining({ value: stored })]);
    expect((await service.operator.delete(path, { value })).status).toBe(200);
    expect(await dispositionOf(service, query)).toBe('malicious');
  });

  it('ignores an expired entry, and clears no URL for its host', async () => {
    await service.operator.post(path, { value: 'c2.example', expires_at: '2026-08-22T11:00:00Z' });
    await service.operator.post(path, { value: 'code.example' });
    expect(await dispositionOf(service, 'c2.example')).toBe('malicious');
    expect(await dispositionOf(service, 'https://code.example/x/bad.exe')).toBe('malicious');
    expect((await service.operator.delete(`${path}?value=c2.example`)).status).toBe(200);
  });

  it('refuses bad values, unknown entries and members', async () => {
    for (const value of ['*.com', '*', '192.0.2.0/33', 'a name'])
      expect((await service.operator.post(path, { value })).status).toBe(422);
    expect((await service.operator.delete(path, { value: 'never.example' })).status).toBe(404);
    expect((await (await service.newAccount()).console.post(path, { value: 'c2.example' })).status).toBe(403);
  });
});
