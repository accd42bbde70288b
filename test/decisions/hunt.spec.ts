import { PIVOT_TYPES } from '../../src/hunt/index.js';
import { importFiles } from '../support/imports.js';
import { constrained, startService, type TestService } from '../support/index.js';
import { uuidOf } from '../support/graph-files.js';
import { hydrateEveryId } from '../support/replies.js';
import { zipOf } from '../support/zip.js';
import { FILES, sigmaRule } from './fixtures.js';

let service: TestService;
const hunt = (body: object) => service.client.ok('/v2/hunt-pivots', body);
const observing = (value: string, more = {}) => hunt({ observed: { iocs: [{ value }], ...more } });
const typesOf = (reply: any) => reply.recommended_pivots.map((pivot: any) => pivot.pivot_type);
const pivotOn = (reply: any, id: string) =>
  reply.recommended_pivots.find((pivot: any) => pivot.related_entities[0]?.canonical_id === id);
const detected = (pivot: any, type: string) =>
  pivot.detections.filter((one: any) => one.type === type).map((one: any) => one.name);
const rule = (source: string, title: string) => service.client.ok(`/v2/evidence/rule--${source}--${uuidOf(title)}`);

beforeAll(async () => {
  service = await startService();
  expect((await importFiles(service, FILES)).skipped_files).toEqual([]);
});
afterAll(() => service.stop());

describe('a hunt for a subject', () => {
  it('puts what only this actor does before what all do', async () => {
    const reply = await hunt({ query: 'Velvet Heron' });
    const order = reply.recommended_pivots.map((pivot: any) => pivot.related_entities[0].canonical_id);
    expect(reply).toMatchObject({ mode: 'subject_led', resolution_status: 'resolved' });
    expect(order.indexOf('technique--t1090')).toBeLessThan(order.indexOf('technique--t1059'));
    expect(order).not.toContain('technique--t1621');
    expect(pivotOn(reply, 'technique--t1558').pivot_type).toBe('identity_pivot');
    const { failed, tried } = await hydrateEveryId(service.client, reply);
    expect(failed).toEqual([]);
    expect(tried).toBeGreaterThan(15);
  });

  it("leads with the rule that fits the procedure, and leaves out another threat's", async () => {
    const pivot = pivotOn(await hunt({ query: 'Velvet Heron' }), 'technique--t1090');
    expect(detected(pivot, 'sigma_rule')).toEqual([
      'Port Forwarding Via Netsh',
      'Tunnelling Tool Started',
      'Socks Listener',
    ]);
    expect(pivot.required_fields).toEqual(['timestamp', 'host', 'CommandLine']);
  });

  it.each(['Linux', 'linux', 'Ubuntu 22.04'])('keeps to the platform %s', async (platform) => {
    const reply = await hunt({ query: 'Velvet Heron', environment_context: { platforms: [platform], other: 1 } });
    const names = reply.recommended_pivots.flatMap((pivot: any) => pivot.detections.map(({ name }: any) => name));
    expect(new Set(names)).toEqual(new Set(['Socks Listener', 'AN9002: Watching Processes', 'linux:audit']));
    expect(pivotOn(reply, 'technique--t1558')).toBeUndefined();
  });

  it('says so when it cannot read a platform, and hides nothing', async () => {
    const reply = await hunt({ query: 'Velvet Heron', environment_context: { platforms: ['Plan 9'] } });
    expect(reply.caveats.join()).toContain('Plan 9');
    expect(reply.recommended_pivots).toEqual((await hunt({ query: 'Velvet Heron' })).recommended_pivots);
  });

  it.each([
    ['technique--t1558', { mfa_enforced: false }, { mfa_enforced: true }],
    ['technique--t1190', { internet_exposure: 'high' }, { internet_exposure: 'none' }],
  ])('ranks %s higher for %j than for %j', async (id, weak, strong) => {
    const placeIn = async (environment_context: object) => {
      const reply = await hunt({ query: 'Velvet Heron', environment_context });
      expect(pivotOn(reply, id)).toBeDefined();
      return reply.recommended_pivots.indexOf(pivotOn(reply, id));
    };
    expect(await placeIn(weak)).toBeLessThan(await placeIn(strong));
  });

  it('gives chains in the order of the tactics, unless told not to', async () => {
    const [chain] = (await hunt({ query: 'Velvet Heron' })).likely_attack_chains;
    expect(chain.steps.map(({ technique }: any) => technique)).toEqual(['T1190', 'T1059', 'T1558', 'T1090']);
    const bare = await hunt({ query: 'Velvet Heron', options: { include_attack_chains: false, max_pivots: 2 } });
    expect(bare).toMatchObject({
      likely_attack_chains: [],
      recommended_pivots: [{}, {}],
      metadata: { truncated: true },
    });
    const budgeted = await hunt({ query: 'Velvet Heron', ...constrained({ max_results_budget: 2 }) });
    expect(budgeted.recommended_pivots).toHaveLength(2);
    expect(pivotOn(budgeted, 'technique--t1090').detections).toHaveLength(2);
  });

  it.each([
    [{ products: ['Examplesoft Tunnelgate 2.3.0'] }, 'escalate'],
    [{ products: ['Examplesoft Tunnelgate 2.4.1'] }, 'continue'],
    [{ products: ['Examplesoft Tunnelgate 2.4.1'], inventory_complete: true }, 'stop'],
    [{ products: ['Examplesoft Tunnelgate 2.4.1', 'some appliance'], inventory_complete: true }, 'continue'],
  ])('decides on an exploited CVE by the inventory %j: %s', async (environment_context, recommendation) => {
    const reply = await hunt({ query: 'CVE-2021-10001', environment_context });
    expect(reply.next_decision.recommendation).toBe(recommendation);
    expect(typesOf(reply)).toContain('asset_exposure_check');
  });

  it('never guesses between the holders of a name', async () => {
    const reply = await hunt({ query: 'Marsh Crew' });
    expect(reply).toMatchObject({ resolution_status: 'unresolved', subject: null, likely_attack_chains: [] });
    expect(reply.resolution.candidates).toHaveLength(2);
    expect(reply.next_decision.recommendation).toBe('collect_context');
  });
});

describe('a hunt from an observation', () => {
  it("escalates a listed value, and goes on to its family's techniques", async () => {
    const reply = await observing('one.quill[.]example');
    expect(reply).toMatchObject({ mode: 'observation_led', next_decision: { recommendation: 'escalate' } });
    expect(typesOf(reply)).toEqual(expect.arrayContaining(['case_escalation', 'network_pivot', 'ioc_expansion']));
    expect(JSON.stringify(pivotOn(reply, 'malware--quillrat'))).toContain('two.quill.example');
    expect(pivotOn(reply, 'technique--t1558')).toBeDefined();
  });

  it('suppresses a benign value, but not what was seen beside it', async () => {
    const reply = await observing('192.0.2.53');
    expect([reply.next_decision.recommendation, typesOf(reply)[0]]).toEqual(['suppress', 'suppression_check']);
    const beside = await observing('192.0.2.53', { techniques: ['T1558'] });
    expect([beside.next_decision.recommendation, typesOf(beside)[0]]).toEqual(['continue', 'identity_pivot']);
    const mixed = await hunt({ observed: { iocs: [{ value: '192.0.2.53' }, { value: 'unlisted.example' }] } });
    expect(mixed.next_decision.recommendation).toBe('collect_context');
  });

  it.each([{ strict_mode: true }, { min_resolution_confidence: 0.95 }])(
    'takes no pivot from a name in a phrase under %j',
    async (constraints) => {
      const reply = await hunt({ query: 'what about Velvet Heron', ...constrained(constraints) });
      expect(reply.resolution_status).toBe('unresolved');
      expect(pivotOn(reply, 'technique--t1090')).toBeUndefined();
      expect(reply.likely_attack_chains).toEqual([]);
    },
  );

  it("doesn't suppress on the good name of a host that carries anyone's content", async () => {
    expect(await observing('paste.example')).toMatchObject({
      metadata: { observables: [{ disposition: 'benign' }] },
      next_decision: { recommendation: 'collect_context' },
    });
  });

  it("doesn't suppress what an internal host was seen to do", async () => {
    expect((await observing('10.0.0.5')).next_decision.recommendation).toBe('suppress');
    const reply = await observing('10.0.0.5', { anomaly_summary: 'It sends 40 GB somewhere every night' });
    expect(reply.next_decision.recommendation).toBe('collect_context');
    expect(typesOf(reply)).toContain('process_pivot');
  });

  it('takes the enterprise technique where another matrix repeats its name', async () => {
    const reply = await hunt({ observed: { techniques: ['Proxy'] } });
    expect(reply.recommended_pivots[0].related_entities[0].canonical_id).toBe('technique--t1090');
  });

  it('puts first the rules for the platform on which it was seen', async () => {
    const reply = await hunt({ observed: { techniques: ['T1090'], telemetry_context: { os: 'Linux' } } });
    const [first, ...others] = detected(pivotOn(reply, 'technique--t1090'), 'sigma_rule');
    expect([first, others.length]).toEqual(['Socks Listener', 2]);
  });

  it('puts a rule for an unlikely platform last, however high its level', async () => {
    const pivot = pivotOn(await hunt({ query: 'T1059' }), 'technique--t1059');
    expect(detected(pivot, 'sigma_rule')).toEqual(['Script From Temp', 'Instance Startup Changed']);
  });

  it.each(['unlisted.example', '198.51.100.9', 'a'.repeat(64), 'who@unlisted.example', 'C:\\Temp\\odd.exe'])(
    'has pivots that name the unknown %s',
    async (value) => {
      const { recommended_pivots: pivots, next_decision } = await observing(value);
      expect(pivots.length).toBeGreaterThanOrEqual(3);
      expect(pivots[0].question).toContain(value.slice(-7));
      expect(['collect_context', 'continue']).toContain(next_decision.recommendation);
    },
  );

  it('reads techniques by id, by a revoked id, by name and from a description', async () => {
    const reply = await hunt({
      observed: { techniques: ['t1064', 'Proxy', 'T9999'], anomaly_summary: 'MFA fatigue against the help desk' },
    });
    for (const id of ['t1059', 't1090', 't1621']) expect(pivotOn(reply, `technique--${id}`)).toBeDefined();
    expect(reply.caveats.join()).toMatch(/T9999/);
  });

  it('stays under 64 KB however long the values', async () => {
    const iocs = Array.from({ length: 30 }, (_, at) => ({ value: `http://h${at}.example/${'a'.repeat(8000)}` }));
    const reply = await hunt({ observed: { iocs } });
    expect(JSON.stringify(reply).length).toBeLessThan(64_000);
    expect(reply.metadata.truncated).toBe(true);
  });

  it.each([{}, { observed: {} }, { query: 'x', options: { max_pivots: 21 } }])('refuses %j', async (body) => {
    expect((await service.client.post('/v2/hunt-pivots', body)).status).toBe(422);
  });
});

it('has a use for each of the nine kinds of pivot', async () => {
  const replies = [
    await hunt({ query: 'Velvet Heron' }),
    await observing('one.quill.example'),
    await observing('192.0.2.53'),
  ];
  const described = await hunt({ query: 'T1190' });
  expect(new Set([...replies, described].flatMap(typesOf))).toEqual(new Set(PIVOT_TYPES));
});

describe('Sigma rules', () => {
  const inRepository = (titles: string[]) =>
    zipOf(Object.fromEntries(titles.map((title) => [`sigma-master/rules/windows/${title}.yml`, sigmaRule(title)])));

  it("hydrate with their text and author, and an operator's are not credited to SigmaHQ", async () => {
    expect(await rule('local', 'Heron Dropper Paths')).toMatchObject({
      author: 'Example Labs',
      attributes: { rule_text: FILES['heron.yml'], entity_ids: ['actor--velvet-heron', 'cve--2021-10001'] },
      metadata: { source: 'local' },
    });
    expect((await rule('local', 'Script From Temp')).attributes.entity_ids).toEqual(['technique--t1059']);
  });

  it('are withdrawn by an archive that lacks them, but not by a loose file', async () => {
    await importFiles(service, { 'master.zip': inRepository(['Kept', 'Dropped']) });
    await importFiles(service, { 'rules/windows/loose.yml': sigmaRule('Loose') });
    expect(await rule('sigma', 'Dropped')).toMatchObject({
      source_url: 'https://github.com/SigmaHQ/sigma/blob/master/rules/windows/Dropped.yml',
      metadata: { licence: 'Detection Rule License 1.1' },
    });
    await importFiles(service, { 'master.zip': inRepository(['Kept']) });
    expect([(await rule('sigma', 'Kept')).status, (await rule('sigma', 'Dropped')).status]).toEqual([
      'found',
      'not_found',
    ]);
  });

  it('are read several to a file and as older editors save them; a broken file is named', async () => {
    const older = sigmaRule('Older', { date: '2019/03/04', level: 'High' });
    const report = await importFiles(service, {
      'several.yaml': `\ufeff${older}---\n${sigmaRule('Marked', { tags: ['tlp.amber'] })}`.replaceAll('\n', '\r\n'),
      'broken.yml': `${sigmaRule('Broken')}tags: [unclosed\n`,
    });
    expect(await rule('local', 'Older')).toMatchObject({
      published_date: '2019-03-04T00:00:00.000Z',
      attributes: { level: 'high', rule_text: older },
    });
    expect((await rule('local', 'Marked')).status).toBe('not_found');
    expect(JSON.stringify(report.skipped_files)).toMatch(/broken\.yml.*not valid YAML/);
  });

  it('leave the pivots once deprecated', async () => {
    const retired = sigmaRule('Socks Listener', { tags: ['attack.t1090'], status: 'deprecated' });
    await importFiles(service, { 'socks.yml': retired });
    const pivot = pivotOn(await hunt({ query: 'Velvet Heron' }), 'technique--t1090');
    expect(detected(pivot, 'sigma_rule')).toEqual(['Port Forwarding Via Netsh', 'Tunnelling Tool Started']);
  });
});
