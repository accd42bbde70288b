import { indicatorIndexOf, KnowledgeService } from '../../src/knowledge/index.js';
import { Call } from '../../src/platform/index.js';
import { importFiles } from '../support/imports.js';
import { startService, type TestService } from '../support/index.js';
import { assess, bundle, dispositionOf, hex, mispEvent, stix, stixId, threatFox } from './fixtures.js';

let service: TestService;
beforeAll(async () => void (service = await startService()));
afterAll(() => service.stop());

const load = async (...args: [Parameters<typeof importFiles>[1], Parameters<typeof importFiles>[2]?]) => {
  const report = await importFiles(service, ...args);
  expect(report.skipped_files).toEqual([]);
  return report.sources[0];
};
const refusalOf = async (...args: Parameters<typeof load>) =>
  (await importFiles(service, ...args)).skipped_files[0]?.cause;
const stateOf = async (query: string) => (await assess(service, query)).metadata.ioc_state;
const statesOf = (...queries: string[]) => Promise.all(queries.map(stateOf));
const evidenceOf = async (query: string) => (await service.client.ok('/v2/evidence', { query })).items;

describe('abuse.ch', () => {
  it('keeps what a later ThreatFox export lacks, and never goes back in time', async () => {
    const first = threatFox({
      1: { ioc_value: '192.0.2.1:443', ioc_type: 'ip:port' },
      2: { ioc_value: 'kept.example' },
    });
    expect(await load({ 'a.json': first })).toMatchObject({ name: 'threatfox', added: 2 });
    await load({
      'b.json': threatFox({
        1: { ioc_value: '192.0.2.1:443', last_seen_utc: '2026-08-21 00:00:00', confidence_level: 50 },
      }),
    });
    expect(await load({ 'a.json': first })).toMatchObject({ added: 0, changed: 0, withdrawn: 0 });
    expect(await stateOf('kept.example')).toBe('active');
    expect((await evidenceOf('192.0.2.1'))[0].attributes).toMatchObject({ port: 443, confidence: 0.5 });
  });

  it("reads ThreatFox's CSV and API replies as the same records", async () => {
    const csv =
      '# "first_seen_utc","ioc_id","ioc_value","ioc_type","threat_type","confidence_level"\n"2026-08-20 10:00:00", "7", "shapes.example", "domain", "botnet_cc", "90"\n';
    const api = {
      query_status: 'ok',
      data: [
        {
          id: '7',
          ioc: 'shapes.example',
          ioc_type: 'domain',
          threat_type: 'botnet_cc',
          malware_printable: 'Unknown malware',
          confidence_level: 90,
          first_seen: '2026-08-20 10:00:00 UTC',
        },
      ],
    };
    expect(await load({ 'full.csv': csv })).toMatchObject({ added: 1 });
    expect(await load({ 'reply.json': api })).toMatchObject({ added: 0, unchanged: 1 });
  });

  it("withdraws what URLhaus's list of online URLs lacks, unless the list is cut off", async () => {
    const header =
      '# abuse.ch URLhaus Database Dump (CSV - online URLs only) #\n# id,dateadded,url,url_status,last_online,threat,tags,urlhaus_link,reporter\n';
    const row = (name: string) =>
      `"1","2026-08-20 05:00:00","http://haus.example/${name}","online","None","malware_download","elf,mips","",""\n`;
    await load({ 'online.csv': header + row('a,b') + row('c') });
    expect(await refusalOf({ 'online.csv': header + row('c') + row('a,b').slice(0, 40) })).toContain('cut off');
    expect(await stateOf('http://haus.example/a,b')).toBe('active');
    expect(await load({ 'online.csv': header + row('c') })).toMatchObject({ withdrawn: 1, unchanged: 1 });
    expect(await stateOf('http://haus.example/a,b')).toBe('unlisted');
  });

  it("shares listings among one file's hashes", async () => {
    await load({
      'recent.csv': `# "first_seen_utc","sha256_hash","md5_hash","sha1_hash","signature"\n"2026-08-01 01:00:00", "${hex('1')}", "${hex('2', 32)}", "${hex('3', 40)}", "n/a"\n`,
    });
    await load({
      'fox.json': threatFox({
        9: { ioc_value: hex('1'), ioc_type: 'sha256_hash', malware: 'win.quillrat', malware_printable: 'QuillRAT' },
      }),
    });
    const { signals, metadata } = await assess(service, hex('2', 32));
    expect(signals).toMatchObject({
      disposition: 'malicious',
      sources: ['malwarebazaar', 'threatfox'],
      listing_count: 2,
    });
    expect(metadata.attributions).toEqual(['QuillRAT']);
  });

  it('replaces the Feodo list by its JSON, its CSV or an empty one', async () => {
    await load({
      'x.json': [
        { ip_address: '192.0.2.20', port: 443, status: 'online', last_online: '2026-08-21', malware: 'QuillRAT' },
      ],
    });
    await load({
      'x.csv':
        '"first_seen_utc","dst_ip","dst_port","c2_status","last_online","malware"\n"2026-08-01 00:00:00","192.0.2.21","80","online","2026-08-21","QuillRAT"\n# END 1 entries',
    });
    expect(await statesOf('192.0.2.20', '192.0.2.21')).toEqual(['unlisted', 'active']);
    expect(await load({ 'ipblocklist.json': [] })).toMatchObject({ name: 'feodo', withdrawn: 1 });
  });
});

describe('undated lists', () => {
  it("dates IPsum's rows by the file, without rewriting them", async () => {
    const ipsum = (date: string) =>
      `# IPsum Threat Intelligence Feed\n# Last update: ${date} 03:00:00 +0200\n192.0.2.30\t3\n192.0.2.31\t2\n`;
    await load({ 'a.txt': ipsum('Fri, 02 Jan 2026') });
    expect(await stateOf('192.0.2.30')).toBe('aged');
    expect(await load({ 'a.txt': ipsum('Sat, 22 Aug 2026') })).toMatchObject({ unchanged: 2, changed: 0 });
    expect(await statesOf('192.0.2.30', '192.0.2.31')).toEqual(['active', 'weak']);
    expect(await refusalOf({ 'a.txt': `${ipsum('Sat, 22 Aug 2026')}192.0.2.3` })).toContain('cut off');
  });

  it('takes the family of a Maltrail file from its name, and no sinkhole for a threat', async () => {
    const banner = '# Copyright (c) Maltrail developers\n\n';
    const outcome = await load({
      'apt_grey_heron-1.txt': `${banner}# Reference: https://blog.example/heron\n\nheron.example:8080\n/gate.php\n`,
      'sinkhole_acme.txt': `${banner}192.0.2.40\n`,
    });
    expect(outcome).toMatchObject({ name: 'maltrail', added: 2, skipped: 1 });
    expect((await evidenceOf('heron.example'))[0]).toMatchObject({
      source_url: 'https://blog.example/heron',
      attributes: { attributions: ['grey heron'] },
    });
    expect(await dispositionOf(service, '192.0.2.40')).toBe('unknown');
  });
});

describe('family names', () => {
  it('links a name to the entity only where the entity is what the name says', async () => {
    const banner = '# Copyright (c) Maltrail developers\n';
    await load({
      'graph.json': bundle(
        stix('malware', 11, { name: 'Vexlock', description: 'Ransomware that encrypts shares.' }),
        stix('malware', 12, { name: 'Korrat', aliases: ['Zyq', 'Winter'], description: 'A remote access tool.' }),
        stix('malware', 13, { name: 'Plumo Stealer' }),
      ),
      ...Object.fromEntries(
        ['vexlock_ransomware', 'zyq_ransomware', 'winter', 'plumo'].map((name) => [
          `${name}.txt`,
          `${banner}${name}.example`,
        ]),
      ),
    });
    const linked = async (name: string) => (await assess(service, `${name}.example`)).metadata.attributed_entity_ids;
    expect(await Promise.all(['vexlock_ransomware', 'zyq_ransomware', 'winter', 'plumo'].map(linked))).toEqual([
      ['malware--vexlock'],
      [],
      [],
      ['malware--plumo-stealer'],
    ]);
  });

  it('counts a family too large for one statement', async () => {
    const trails = Array.from({ length: 15_100 }, (_, index) => `host-${index}.example`);
    await load({ 'korrat.txt': `# Copyright (c) Maltrail developers\n${trails.join('\n')}` });
    const index = indicatorIndexOf(service.get(KnowledgeService).inquiry(new Call()));
    expect(index.activityOf('malware--korrat')).toMatchObject({ total: 15_100, days: [] });
  });
});

describe('loose lists', () => {
  it.each([
    [
      'a header',
      'type,indicator,last seen,reference\ndomain,%[.]example,2026-08-13,https://blog.example/a\nfilename,update.zip,,\n',
    ],
    [
      'a title, semicolons and day-first dates',
      'Our findings;;\n\nIOC;Type;Date\r\n"%.example";Domain;13/08/2026\r\n;;\r\nupdate.zip;File name;01/08/2026\r\n',
    ],
    ['no header', '2026-08-13,analyst,domain,%.example,#phishing,https://blog.example/a\n'],
    ['a column of links', 'domain,date,url\n%.example,2026-08-13,https://blog.example/a\n'],
    ['hosts', '# Updated: 2026-08-13\n127.0.0.1 localhost\n0.0.0.0 %.example\n'],
    [
      'prose',
      '2026-08-13: A new loader\n\nIt unpacks update.zip, as described before.\n\nDOMAINS:\n- %[.]example\n\nREFERENCES:\n- https://blog.example/a\n',
    ],
  ])('reads one with %s', async (layout, text) => {
    const name = layout.replace(/\W/g, '');
    await load({ [`${name}.txt`]: text.replace('%', name) });
    expect((await assess(service, `${name}.example`)).signals).toMatchObject({
      disposition: 'malicious',
      last_listed: '2026-08-13T00:00:00.000Z',
    });
    expect(await statesOf('update.zip', 'https://blog.example/a')).toEqual(['unlisted', 'unlisted']);
  });

  it('names the cause when it cannot read one', async () => {
    expect(
      await refusalOf({
        'e.json': `// saved\n${JSON.stringify(mispEvent(9, [{ type: 'md5', value: hex('9', 32), to_ids: false }]), null, 1)}`,
      }),
    ).toBeDefined();
    expect(await refusalOf({ 'd.csv': 'domain,date\na.example,01/02/2026\n' })).toContain(
      '01/02/2026 could be day first or month first',
    );
    expect(await refusalOf({ 'd.csv': 'domain,date\na.example,last week\n' })).toContain('unreadable date');
  });

  it('keeps lists of one name apart within an import, and honours their markings', async () => {
    await load(
      { 'a/iocs.txt': 'one.example\n', 'b/iocs.txt': 'two.example\n', 'c/iocs.txt': '# TLP:AMBER\nthree.example\n' },
      { source: 'team' },
    );
    expect(await statesOf('one.example', 'two.example', 'three.example')).toEqual(['active', 'active', 'unlisted']);
  });
});

describe('MISP', () => {
  const attributes = [
    { type: 'domain|ip', value: 'misp.example|192.0.2.50' },
    { type: 'filename|sha1', value: `setup.zip|${hex('5', 40)}` },
    { type: 'domain', value: 'context.example', to_ids: false },
    { type: 'domain', value: 'deleted.example', deleted: true },
    { type: 'domain', value: 'secret.example', comment: 'confidential-remark', Tag: [{ name: 'tlp:red' }] },
    { type: 'link', value: 'https://blog.example/misp', to_ids: false },
  ];
  const Tag = [
    { name: 'misp-galaxy:threat-actor="Grey Heron"' },
    { name: 'misp-galaxy:mitre-attack-pattern="Phishing - T1566"' },
  ];
  const file = {
    name: 'file',
    Attribute: [
      { type: 'md5', value: hex('6', 32), to_ids: false },
      { type: 'sha256', value: hex('6'), to_ids: true },
    ],
  };

  it('reads composite types, objects, flags and tags', async () => {
    expect(
      await load({
        'e.json': { response: [mispEvent(1, attributes, { Tag, Object: [file], timestamp: '1787200000' })] },
      }),
    ).toMatchObject({ name: 'harbour-cert' });
    expect(await statesOf('misp.example', '192.0.2.50', hex('5', 40), hex('6', 32))).toEqual(Array(4).fill('active'));
    expect(await statesOf('context.example', 'deleted.example', 'secret.example', 'setup.zip')).toEqual([
      'context',
      'unlisted',
      'unlisted',
      'unlisted',
    ]);
    expect((await assess(service, 'misp.example')).metadata).toMatchObject({
      attributions: ['Grey Heron'],
      ioc_mitre_techniques: ['T1566'],
    });
    const report = await service.client.ok('/v2/evidence/report--00000000-0000-4000-8000-000000000001');
    expect(report).toMatchObject({ status: 'found', title: 'Event 1', source_url: 'https://blog.example/misp' });
    expect(JSON.stringify(await service.database.query('SELECT * FROM reports'))).not.toContain('confidential');
  });

  it('withdraws what a newer version of the event lacks', async () => {
    await load({ 'e.json': mispEvent(1, attributes.slice(0, 1), { timestamp: '1787300000' }) });
    expect(await statesOf('misp.example', hex('5', 40))).toEqual(['active', 'unlisted']);
  });

  it("reads a feed's folder, and says which events it lacks", async () => {
    const [held, lacking] = [mispEvent(2, []), mispEvent(3, [])].map(({ Event }) => Event);
    const report = await importFiles(service, {
      'manifest.json': { [held.uuid]: { info: 'a' }, [lacking.uuid]: { info: 'b' } },
      'hashes.csv': `${hex('7', 32)},${held.uuid}\n`,
      [`${held.uuid}.json`]: { Event: held },
    });
    expect(report.skipped_files).toEqual([]);
    expect(report.warnings).toEqual([expect.stringContaining(lacking.uuid)]);
    expect(await stateOf(hex('7', 32))).toBe('unlisted');
  });
});

describe('STIX', () => {
  const indicator = (number: number, domains: string[], more = {}) =>
    stix('indicator', number, {
      pattern: `[${domains.map((name) => `domain-name:value = '${name}'`).join(' OR ')}]`,
      ...more,
    });
  const relationship = (number: number, from: string, type: string, to: string) =>
    stix('relationship', number, { source_ref: from, relationship_type: type, target_ref: to });
  const later = { modified: '2026-08-21T00:00:00Z' };
  const amber = { object_marking_refs: ['marking-definition--f88d31f6-486f-44da-b317-01333bde0b82'] };

  it('joins objects that arrive in separate pages, in any order', async () => {
    await load({
      '1.json': {
        more: true,
        objects: [
          relationship(1, stixId('indicator', 1), 'indicates', stixId('malware', 1)),
          stix('sighting', 1, { sighting_of_ref: stixId('indicator', 1), last_seen: '2026-08-19T00:00:00Z' }),
        ],
      },
    });
    await load({ '2.json': [indicator(1, ['paged.example'], { valid_from: '2020-01-01T00:00:00Z' })] });
    await load({
      '3.json': bundle(
        stix('malware', 1, { name: 'InkDrop' }),
        stix('intrusion-set', 1, { name: 'Teal Otter', aliases: ['Otter Group'] }),
        stix('identity', 1, { name: 'A utility', sectors: ['energy'] }),
        relationship(2, stixId('intrusion-set', 1), 'uses', stixId('malware', 1)),
        relationship(3, stixId('intrusion-set', 1), 'targets', stixId('identity', 1)),
      ),
    });
    const { signals, metadata } = await assess(service, 'paged.example');
    expect(signals).toMatchObject({ disposition: 'malicious', last_seen: '2026-08-19T00:00:00.000Z' });
    expect(metadata.attributed_entity_ids).toEqual(['malware--inkdrop']);
    const related = async (query: string) =>
      (await service.client.ok('/v2/relationships', { query })).items.map((item: any) => item.canonical_id).sort();
    expect(await related('Otter Group')).toEqual(['malware--inkdrop', 'sector--energy']);
    expect(await related('InkDrop')).toEqual(['actor--teal-otter', 'domain--paged.example']);
  });

  it('lets the latest version win, even when an older one comes after it', async () => {
    const originals = bundle(
      indicator(2, ['stays.example', 'dropped.example']),
      indicator(3, ['revoked.example']),
      indicator(4, ['remarked.example']),
    );
    await load({ 'v1.json': originals });
    await load({
      'v2.json': bundle(
        indicator(2, ['stays.example'], later),
        indicator(3, ['revoked.example'], { revoked: true }),
        indicator(4, ['remarked.example'], { ...later, ...amber }),
      ),
    });
    await load({ 'v1.json': originals });
    expect(await statesOf('stays.example', 'dropped.example', 'revoked.example', 'remarked.example')).toEqual([
      'active',
      'withdrawn',
      'withdrawn',
      'withdrawn',
    ]);
    expect(await dispositionOf(service, 'revoked.example')).toBe('unknown');
  });

  it('honours valid_until and markings', async () => {
    const objects = bundle(
      indicator(5, ['expired.example'], { valid_until: '2026-08-21T00:00:00Z' }),
      indicator(6, ['amber.example'], amber),
    );
    await load({ 'm.json': objects }, { source: 'partner' });
    expect(await statesOf('expired.example', 'amber.example')).toEqual(['expired', 'unlisted']);
    await load({ 'm.json': objects }, { source: 'partner', settings: { maxTlp: 'amber', inFeed: true } });
    expect((await assess(service, 'amber.example')).metadata).toMatchObject({
      ioc_state: 'active',
      feed_eligible: false,
      feed_ineligible_reason: 'restricted',
    });
  });

  it('refuses STIX 1 by name', async () => {
    expect(await refusalOf({ 'old.json': { id: 'x:Package-1', stix_header: {} } })).toContain('STIX 1');
  });
});
