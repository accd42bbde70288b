import {
  attackBundle,
  attackObject,
  galaxyCluster,
  WORLD,
  WORLD_FILES,
  WORLD_OBJECTS,
} from '../support/graph-files.js';
import { importFiles } from '../support/imports.js';
import { constrained, startService, type TestService } from '../support/index.js';
import { allItems, comparable, hydrateEveryId, idsOf } from '../support/replies.js';

let service: TestService;
beforeAll(async () => {
  service = await startService();
  await importFiles(service, {
    ...WORLD_FILES,
    'mobile.json': attackBundle(
      [
        attackObject('malware', 'S9101', 'Skylark for iOS'),
        attackObject('malware', 'S9102', 'Skylark for Android'),
        attackObject('x-mitre-tactic', 'TA0005', 'Stealth'),
      ],
      'mobile-attack',
    ),
    'sectors.json': galaxyCluster('sector', { Shipping: {} }),
    'tools.json': galaxyCluster('tool', { Skylark: {} }),
    'vendor.json': galaxyCluster('microsoft-activity-group', { 'Mauve Squall': {} }),
  });
});
afterAll(() => service.stop());

const resolve = async (query: string, more: object = {}) =>
  (await service.client.ok('/v2/entity-resolution', { query, ...more })).resolution;
const related = (query: string, more: object = {}) => allItems(service.client, '/v2/relationships', { query, ...more });
const evidence = (query: string, more: object = {}) => allItems(service.client, '/v2/evidence', { query, ...more });

describe('resolution', () => {
  it.each([
    ['APT91', 'actor--apt91', 'exact'],
    ['apt 91', 'actor--apt91', 'normalized'],
    ['Velvet Heron', 'actor--apt91', 'alias'], // a group's alias beats the same alias on a tool
    ['g9001', 'actor--apt91', 'external_id'],
    ['G9004', 'actor--apt91', 'external_id'],
    ['UNC9104', 'actor--apt91', 'alias'],
    ['River Crew', 'actor--marble-otter-team', 'alias'], // joined by the ATT&CK id among its synonyms
    ['Marble Otter', 'actor--marble-otter-team', 'normalized'],
    ['Brixmal', 'malware--brixmal-stealer', 'normalized'],
    ['Quillon ransomware', 'malware--quillon', 'normalized'],
    ['Velvte Heron', 'actor--apt91', 'fuzzy'],
    ['Shippinng', 'sector--shipping', 'fuzzy'],
    ['what about Velvet Heron?', 'actor--apt91', 'in_text'],
    ['t9059/001', 'technique--t9059.001', 'external_id'],
    ['https://attack.mitre.org/techniques/T9059/001/', 'technique--t9059.001', 'external_id'],
    ['T9086', 'technique--t9059.001', 'external_id'], // a retired mitigation has the same number
    ['Shell Abuse: Script Host', 'technique--t9059.001', 'alias'],
    [WORLD.heron.id, 'actor--apt91', 'external_id'],
    ['win:monitor', 'data_source--win-monitor', 'exact'],
    ['GateCrash', 'cve--2026-10001', 'alias'],
    ['log4shell', 'cve--2021-44228', 'alias'],
    ['cve 2026 10002', 'cve--2026-10002', 'normalized'],
    ['CVE-2026-99999', 'cve--2026-99999', 'syntax'],
    ['192.0.2[.]7', 'ip--192.0.2.7', 'syntax'],
    ['quill.one', 'domain--quill.one', 'syntax'],
    ['Defense Evasion', 'tactic--ta0005', 'alias'], // its name before ATT&CK v19
    ['Mauve Squall', 'actor--lone-pangolin', 'alias'], // a vendor's own list gives way to the list of groups
    ['Deutschland', 'country--de', expect.any(String)],
  ])('%s is %s', async (query, id, matchType) => {
    const resolution = await resolve(query);
    expect(resolution).toMatchObject({ status: 'resolved', canonical_id: id });
    expect(resolution.candidates[0]).toMatchObject({ canonical_id: id, match_type: matchType });
  });

  it.each([
    ['Shared Marsh', ['actor--apt91', 'actor--marble-otter-team']],
    ['Marsh Stalker', ['actor--apt91', 'actor--lone-pangolin']],
    ['Quillon', ['actor--quillon', 'malware--quillon', 'actor--apt91']],
    ['Skylark', ['malware--skylark-for-android', 'malware--skylark-for-ios', 'malware--skylark']],
    ['Quiblon', ['actor--quillon', 'malware--quillon', 'actor--apt91']],
    ['did APT91 use Zentrafold?', ['actor--apt91', 'malware--zentrafold']],
  ])('%s is ambiguous', async (query, ids) => {
    const resolution = await resolve(query);
    expect(resolution).toMatchObject({ status: 'ambiguous', canonical_id: null });
    expect(idsOf(resolution.candidates)).toEqual(ids);
  });

  it.each([
    ['APT92', 'not_found'],
    ['UNC9105', 'not_found'],
    ['T9059.002', 'not_found'],
    ['T9059.1', 'not_found'],
    ['no', 'not_found'],
    ['NO', 'resolved'],
    ['Germane', 'not_found'],
    ['shopping', 'not_found'], // a word, though one letter from a sector

    ['actor--nobody', 'not_found'],
    ['?!', 'not_applicable'],
  ])('%s is %s', async (query, status) => expect((await resolve(query)).status).toBe(status));

  it('obeys expected types and each constraint', async () => {
    expect((await resolve('Quillon', { expected_types: ['malware'] })).canonical_id).toBe('malware--quillon');
    expect((await resolve('192.0.2.7', { expected_types: ['md5'] })).status).toBe('not_found');
    for (const query of ['Velvte Heron', 'what about Velvet Heron?']) {
      expect((await resolve(query, constrained({ strict_mode: true }))).status).toBe('not_found');
      expect((await resolve(query, constrained({ min_resolution_confidence: 0.9 }))).status).toBe('ambiguous');
    }
    const cut = await service.client.ok('/v2/entity-resolution', {
      query: 'Quillon',
      ...constrained({ max_results_budget: 1 }),
    });
    expect(cut).toMatchObject({ resolution: { status: 'ambiguous', candidates: [{}] }, metadata: { truncated: true } });
  });

  it('takes a long query only if it is a URL', async () => {
    expect((await resolve(`https://files.example/${'a'.repeat(4000)}`)).entity_type).toBe('url');
    const refused = await service.client.post('/v2/entity-resolution', { query: 'a'.repeat(1025) });
    expect(refused).toMatchObject({ status: 422, body: { detail: [{ loc: ['body', 'query'] }] } });
  });

  it('charges a batch for its ok items', async () => {
    const reply = await service.client.post('/v2/entity-resolution/batch', {
      items: [{ query: 'APT91' }, { query: '' }, { query: 'nobody' }],
    });
    expect(reply.body.items.map((item) => item.result?.resolution.status ?? item.error.status_code)).toEqual([
      'resolved',
      422,
      'not_found',
    ]);
    expect(reply.charged).toBe(2);
  });
});

describe('hydration', () => {
  it.each([
    ['actor--velvet-heron', 'actor--apt91'],
    ['technique--t9086', 'technique--t9059.001'],
    ['cve--CVE-2026-10001', 'cve--2026-10001'],
    ['country--fr', 'country--fr'],
    ['ip--2001:db8::7', 'ip--2001:db8::7'],
  ])('%s leads to %s', async (id, current) => {
    expect(await service.client.ok(`/v2/entities/${id}`)).toMatchObject({ status: 'found', canonical_id: current });
  });

  it.each(['entities/actor--shared-marsh', 'entities/nonsense', 'evidence/entry--attack--nothing', 'evidence/x'])(
    '%s is not found',
    async (path) => {
      expect((await service.client.ok(`/v2/${path}`)).status).toBe('not_found');
    },
  );

  it('gives aliases and each source with its licence, unless told not to', async () => {
    const entity = await service.client.ok('/v2/entities/actor--apt91');
    expect(entity.aliases).toEqual(expect.arrayContaining(['Velvet Heron', 'Marsh Stalker', 'UNC9104']));
    expect(entity.metadata).toMatchObject({
      description: 'APT91 has targeted the energy sector in Norway.',
      sources: ['attack', 'galaxy'],
      origin_countries: ['country--ru'],
    });
    expect(entity.metadata.records[1].licence).toMatch(/CC0/);
    const bare = await service.client.ok('/v2/entities/actor--apt91?include_aliases=false&include_metadata=false');
    expect([bare.aliases, bare.metadata.description]).toEqual([[], undefined]);
  });
});

it.each(['evidence', 'relationships'])(
  'says that %s of an address lacks any source of indicators',
  async (operation) => {
    const { metadata } = await service.client.ok(`/v2/${operation}`, { query: '192.0.2.7' });
    expect(metadata.degraded_reasons).toEqual(['source_missing: indicators']);
  },
);

describe('evidence', () => {
  it('backs exploitation with KEV first, and hydrates to its licence', async () => {
    const reply = await service.client.ok('/v2/evidence', { query: 'GateCrash' });
    expect(reply.claim_type).toBe('active_exploitation');
    expect(reply.items.slice(0, 2)).toMatchObject([
      { evidence_type: 'kev_listing', stance: 'supports' },
      { title: 'APT91 exploits CVE-2026-10001' },
    ]);
    expect(await service.client.ok(`/v2/evidence/${reply.items[0].evidence_id}`)).toMatchObject({
      author: 'CISA',
      metadata: { source: 'kev', licence: 'CC0-1.0' },
    });
  });

  it.each([
    ['APT91', 'sector_targeting', undefined, ['sector--energy', 'sector--government-administration']],
    ['APT91', 'sector_targeting', 'Energy', ['sector--energy']],
    ['APT91', 'sector_targeting', 'retail', []],
    ['APT91', 'malware_association', undefined, ['malware--oldwrench', 'malware--quillon', 'malware--zentrafold']],
    ['APT91', 'campaign_association', undefined, ['actor--apt91']],
    ['Zentrafold', 'actor_association', undefined, ['malware--zentrafold']],
    ['APT91', 'relevance_to_environment', 'energy', ['sector--energy']],
    ['APT91', 'relevance_to_environment', 'retail', []],
  ])('of %s for %s in %s', async (query, claim_type, sector, targets) => {
    const items = await evidence(query, { claim_type, context: { sector } });
    expect(
      items
        .filter(({ stance }) => stance === 'supports')
        .map(({ attributes }) => attributes.to)
        .sort(),
    ).toEqual(targets);
  });

  it('answers an id whose slug several entities hold with its candidates', async () => {
    const subject = { entity_type: 'actor', canonical_id: 'actor--shared-marsh' };
    const { body } = await service.client.post('/v2/evidence', { subject });
    expect(body.error_code).toBe('entity_ambiguous');
    expect(idsOf(body.resolution.candidates)).toEqual(['actor--apt91', 'actor--marble-otter-team']);
  });

  it("takes a user's targets as mere context for its malware", async () => {
    const items = await evidence('Zentrafold', { claim_type: 'sector_targeting' });
    expect(new Set(items.map(({ stance }) => stance))).toEqual(new Set(['contextual']));
  });

  it.each([
    [{ query: 'Quillon' }, 400, 'entity_ambiguous'],
    [{ query: 'nobody at all' }, 400, 'entity_not_resolved'],
    [{ subject: { entity_type: 'malware', canonical_id: 'actor--apt91' } }, 400, 'entity_not_resolved'],
    [{ subject: { entity_type: 'actor' } }, 422, 'validation_error'],
    [{}, 422, 'validation_error'],
  ])('refuses %j', async (request, status, error_code) => {
    expect(await service.client.post('/v2/evidence', request)).toMatchObject({
      status,
      charged: 0,
      body: { error_code },
    });
  });

  it('prefers the subject to the query', async () => {
    const reply = await service.client.ok('/v2/evidence', {
      query: 'APT91',
      subject: { entity_type: 'malware', canonical_name: 'Quillon' },
    });
    expect(reply).toMatchObject({ input_mode: 'subject', subject: { canonical_id: 'malware--quillon' } });
  });
});

describe('relationships', () => {
  it('shows each type on the first page, in one order whatever the page size', async () => {
    const items = await related('APT91', { max_results: 100 });
    expect(items.slice(0, 4).map((item) => item.relationship_type)).toEqual([
      'campaign',
      'malware',
      'sector',
      'technique',
    ]);
    expect(await related('APT91', { max_results: 1 })).toEqual(items);
  });

  it.each([
    ['APT91', { relationship_types: ['malware'] }, ['malware--quillon', 'malware--zentrafold']],
    [
      'APT91',
      { relationship_types: ['malware'], include_inactive: true },
      ['malware--oldwrench', 'malware--quillon', 'malware--zentrafold'],
    ],
    [
      'APT91',
      { relationship_types: ['malware', 'technique'], platform: 'LINUX' },
      ['malware--zentrafold', 'technique--t9059'],
    ],
    ['APT91', { direction: 'incoming' }, ['campaign--operation-lantern-fall']],
    ['APT91', { predicates: ['originates_from'] }, ['country--ru']],
    ['APT91', { relationship_types: ['cve'] }, ['cve--2026-10001']],
    ['APT91', { relationship_types: ['tactic'] }, ['tactic--ta9002']],
    ['T9059.001', { predicates: ['mitigates'] }, ['mitigation--m9001']],
    ['T9059', { predicates: ['detects'] }, ['detection_strategy--det9001']],
    ['T9059', { relationship_types: ['analytic'], platform: 'linux' }, ['analytic--an9002']],
    ['T9059', { relationship_types: ['data_source'] }, ['data_source--linux-audit', 'data_source--win-monitor']],
    // Its component has the Linux log too, but its analytic doesn't read it.
    ['T9059.001', { relationship_types: ['data_source'] }, ['data_source--win-monitor']],
    ['linux:audit', { relationship_types: ['technique'] }, ['technique--t9059']],
    [
      'File Write',
      { relationship_types: ['technique', 'actor'] },
      ['actor--apt91', 'actor--marble-otter-team', 'technique--t9059.001'],
    ],
    ['DET9002', {}, ['analytic--an9003', 'technique--t9059.001']],
    ['Lone Pangolin', { relationship_types: ['technique'] }, []],
  ])('of %s with %j', async (query, request, ids) => expect(idsOf(await related(query, request)).sort()).toEqual(ids));

  it("ranks an actor's data components by how many of its techniques they cover", async () => {
    expect(await related('APT91', { relationship_types: ['data_component'] })).toMatchObject([
      { canonical_name: 'Process Start', score: 1, metadata: { predicate: 'requires_data', techniques_covered: 2 } },
      {
        canonical_name: 'File Write',
        score: 0.5,
        metadata: {
          path: [
            'actor--apt91',
            'technique--t9059.001',
            'detection_strategy--det9002',
            'analytic--an9003',
            'data_component--dc9002',
          ],
        },
      },
    ]);
  });

  it("puts the caller's sector first", async () => {
    for (const [sector, id] of [
      ['energy', 'sector--energy'],
      ['government', 'sector--government-administration'],
    ]) {
      expect(idsOf(await related('APT91', { relationship_types: ['sector'], context: { sector } }))[0]).toBe(id);
    }
  });
});

describe('assessments', () => {
  const assess = (query: string, more: object = {}) => service.client.ok('/v2/threat-assessments', { query, ...more });
  const scoreOf = (reply) => reply.priority.ranking_score;

  it.each(['APT91', 'Zentrafold', 'C9001', 'T9059.001', 'TA9002', 'energy', 'M9001', 'France'])(
    'of %s add up and hydrate',
    async (query) => {
      const reply = await assess(query, {
        context: { known_exploited: true, campaign_status: 'ended', evidence_refs: ['case-1', { id: 'x' }] },
      });
      expect(reply.metadata.score_components.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(scoreOf(reply), 8);
      expect(reply.rationale_codes).toContain('caller_claim_known_exploited');
      expect(
        (await hydrateEveryId(service.client, { ...reply, metadata: reply.metadata.score_components })).failed,
      ).toEqual([]);
    },
  );

  it('rank an active actor above a dormant one, and higher still for those whom it targets', async () => {
    const [active, dormant] = [await assess('APT91'), await assess('Marble Otter Team')];
    expect([active.signals.activity, dormant.signals.activity]).toEqual(['recent', 'not_recent']);
    expect([active.signals.recommended_action_type, dormant.signals.recommended_action_type]).toEqual([
      'hunt',
      'monitor',
    ]);
    expect(scoreOf(active)).toBeGreaterThan(scoreOf(dormant));
    const targeted = await assess('APT91', {
      context: { targeted_industries: ['energy'], targeted_regions: ['Nordics'] },
    });
    const spared = await assess('APT91', {
      context: { targeted_industries: ['retail'], targeted_regions: ['Brazil'] },
    });
    expect([targeted.signals, spared.signals]).toMatchObject([
      { sector_match: true, region_match: true },
      { sector_match: false, region_match: false },
    ]);
    expect(scoreOf(targeted)).toBeGreaterThan(scoreOf(spared));
  });

  it('count only the activity in the time range', async () => {
    const reply = await assess('APT91', { time_range: { start: '2020-01-01', end: '2022-01-01' } });
    expect(reply.signals).toMatchObject({ last_seen: '2021-03-04', technique_count: 1 });
    expect(
      (
        await service.client.post('/v2/threat-assessments', {
          query: 'APT91',
          time_range: { start: '2022-01-01', end: '2020-01-01' },
        })
      ).status,
    ).toBe(422);
  });

  it('keep their scores at every detail level, and say when a list was cut', async () => {
    const [brief, deep] = [
      await assess('APT91', { options: { detail_level: 'brief' } }),
      await assess('APT91', { options: { detail_level: 'deep' } }),
    ];
    expect([brief.priority, brief.confidence]).toEqual([deep.priority, deep.confidence]);
    expect(brief.evidence_refs.length).toBeLessThan(deep.evidence_refs.length);
    expect([brief.metadata.truncated, deep.metadata.truncated]).toEqual([true, false]);
  });

  it('show debug output only to a key with its scope', async () => {
    const request = { query: 'APT91', options: { include_debug: true } };
    const { client } = await service.newAccount({ scopes: ['read:assessments'] });
    expect(await client.post('/v2/actor-assessments', request)).toMatchObject({
      status: 403,
      body: { required_scopes: ['debug:assessments'] },
    });
    expect(
      (await service.client.ok('/v2/actor-assessments', request)).debug.signal_data.days_since_last_seen,
    ).toBeGreaterThan(0);
  });

  it('in a batch equal the single ones', async () => {
    const items = [
      { assessment_type: 'actor_assessment', payload: { query: 'Quillon' } },
      { assessment_type: 'threat_assessment', payload: { query: 'Quillon' } },
      { assessment_type: 'actor_assessment', payload: { query: 7 } },
    ];
    const { body, charged } = await service.client.post('/v2/assessments/batch', { items });
    expect(comparable(body.items[0].result)).toEqual(
      comparable(await service.client.ok('/v2/actor-assessments', { query: 'Quillon' })),
    );
    expect(body.items[1].error.error_code).toBe('entity_ambiguous');
    expect(body.items[2].error.detail[0].loc).toEqual(['body', 'items', 2, 'payload', 'query']);
    expect(charged).toBe(8);
  });
});

describe('the health check', () => {
  it('counts entities and says when a source has gone stale', async () => {
    expect(await service.client.ok('/v2/health')).toMatchObject({
      counts: { actor: 4, technique: 2 },
      metadata: { degraded: false },
    });
    const later = await service.replica({ TIS_NOW: '2026-12-01T00:00:00Z' });
    const { metadata, sources } = await later.anonymous.as(service.client.authorization).ok('/v2/health');
    expect(metadata.degraded_reasons).toEqual(['source_stale: kev, as of 2026-08-21']);
    expect(sources.find(({ name }) => name === 'kev')).toMatchObject({ age_days: 102, stale: true });
  });
});

describe('a cursor', () => {
  it('keeps to its snapshot across an import and on a replica that never held it, for ten minutes', async () => {
    const request = { query: 'APT91', relationship_types: ['malware'], max_results: 1 };
    const { next_cursor: cursor } = await service.client.ok('/v2/relationships', request);
    await importFiles(service, {
      'attack.json': attackBundle(WORLD_OBJECTS.filter((object) => object.id !== WORLD.dropper.id)),
    });
    expect(idsOf(await related('APT91', request))).toEqual(['malware--quillon']);

    const replica = (await service.replica()).anonymous.as(service.client.authorization);
    for (const client of [service.client, replica]) {
      expect(idsOf((await client.ok('/v2/relationships', { ...request, cursor, max_results: 5 })).items)).toEqual([
        'malware--zentrafold',
      ]);
    }
    expect(
      (await service.client.post('/v2/relationships', { ...request, cursor, platform: 'Linux' })).body.error_code,
    ).toBe('invalid_cursor');
    service.clock.advanceReal(601_000);
    expect((await service.client.post('/v2/relationships', { ...request, cursor })).body.error_code).toBe(
      'cursor_expired',
    );
  });
});
