import { attackBundle, attackObject, galaxyCluster, relationship } from '../support/graph-files.js';
import { importFiles } from '../support/imports.js';
import { startService, type TestService } from '../support/index.js';
import { hydrateEveryId } from '../support/replies.js';
import { cpeMatch, cveFile, kevFile, nvdFile, nvdRecord, range, ssvcContainer } from './fixtures.js';

const [WIDGET, KEV_ONLY, REJECTED, QUIET] = ['CVE-2026-1001', 'CVE-2026-1002', 'CVE-2026-1003', 'CVE-2026-1004'];
const widgetRecord = (fix: string, dateUpdated: string) =>
  cveFile(
    WIDGET,
    {
      affected: [{ vendor: 'Acme', product: 'Widget', defaultStatus: 'unaffected', versions: [range('2.1.0', fix)] }],
      metrics: [{ cvssV3_1: { version: '3.1', baseScore: 9.8 } }],
    },
    [ssvcContainer('Active')],
    { dateUpdated },
  );
const oldTechnique = attackObject('attack-pattern', 'T9001', 'Old Way', { revoked: true });
const newTechnique = attackObject('attack-pattern', 'T9002', 'New Way');

const FILES = {
  'attack.json': attackBundle([oldTechnique, newTechnique, relationship(oldTechnique, 'revoked-by', newTechnique)]),
  'actors.json': galaxyCluster('threat-actor', { 'Lone Pangolin': { 'targeted-sector': ['Health'] } }),
  'ctid.json': {
    mapping_objects: [{ capability_id: WIDGET, attack_object_id: 'T9001', mapping_type: 'exploitation_technique' }],
  },
  'kev.json': kevFile([
    [WIDGET, 'Acme', 'Widget', '2026-08-01'],
    [KEV_ONLY, 'Globex', 'Turbine', '2025-01-10'],
  ]),
  'widget.json': widgetRecord('2.1.4-h3', '2026-08-02T00:00:00Z'),
  'rejected.json': cveFile(REJECTED, { rejectedReasons: [{ lang: 'en', value: 'A duplicate.' }] }, [], {
    state: 'REJECTED',
  }),
  'quiet.json': cveFile(QUIET, {}, [ssvcContainer('none')]),
  'nvd.json': nvdFile([
    nvdRecord(QUIET, [
      cpeMatch('initech:stapler', { versionEndExcluding: '3.0.0' }),
      cpeMatch('acme:widget:-', { vulnerable: false }),
    ]),
  ]),
  'epss.csv': `#model_version:v1,score_date:2026-08-20T00:00:00Z\ncve,epss,percentile\n${WIDGET},0.9,0.99\n${QUIET},0.95,0.99\nCVE-2026-1005,0.001,0.1\n`,
};

let service: TestService;
beforeAll(async () => {
  service = await startService();
  expect((await importFiles(service, FILES)).skipped_files).toEqual([]);
});
afterAll(() => service.stop());

const assessCve = (query: string) => service.client.ok('/v2/cve-assessments', { query });
const assess = (query: string | undefined, products: unknown[], more: object = {}, context: object = {}) =>
  service.client.ok('/v2/environment-assessments', { query, environment_context: { products, ...context }, ...more });
const reasonsOf = (reply: any) => reply.metadata.applicability.map(({ reason }: any) => reason);

describe('a CVE assessment', () => {
  it('gives the facts of every source, each of which hydrates', async () => {
    const reply = await assessCve(WIDGET);
    expect(reply.signals).toMatchObject({
      known_exploited: true,
      kev_date_added: '2026-08-01',
      epss: 0.9,
      cvss: 9.8,
      ssvc: { exploitation: 'active', decision: 'act' },
      decision_urgency: 'immediate',
      recommended_action_type: 'validate_exposure',
    });
    expect(reply.evidence_refs.map(({ type }: any) => type).sort()).toEqual([
      'cve_record',
      'epss_score',
      'kev_listing',
      'ssvc_assessment',
    ]);
    await hydrateEveryId(service.client, reply);
  });

  it('takes no forecast for known exploitation', async () => {
    const { confidence, signals, metadata } = await assessCve(QUIET);
    expect(confidence).toBeLessThan(0.3);
    expect([signals.known_exploited, metadata.evidence_support]).toEqual([false, 'forecast_only']);
  });

  it('says that a CVE was rejected, or that nothing is known of it', async () => {
    expect(await assessCve(REJECTED)).toMatchObject({
      signals: { rejected: true, decision_urgency: 'none' },
      rationale_codes: ['cve_rejected'],
    });
    expect(reasonsOf(await assess(REJECTED, ['Acme Widget 2.1.0']))).toEqual(['cve_rejected']);
    expect(await assessCve('CVE-2026-9999')).toMatchObject({
      confidence: 0,
      rationale_codes: ['nothing_known'],
      priority: { decision_urgency: 'monitor' },
      recommended_actions: [expect.stringMatching(/may be new/)],
    });
    expect(reasonsOf(await assess('CVE-2026-9999', ['Acme Widget 2.1.0']))).toEqual(['no_product_data']);
  });
});

describe('an environment assessment', () => {
  it('judges each product in order, and advises on the surest first', async () => {
    const fields = { vendor: 'Acme', product: 'Widget', version: '2.1.4-h2', ref: 'edge-1' };
    const reply = await assess(WIDGET, [
      'Zorblax 1.0',
      'Acme Widget',
      fields,
      'widget 2.1.4-h3',
      'Initech Stapler 1.0.0',
    ]);
    expect(reasonsOf(reply)).toEqual([
      'unrecognised_product',
      'no_version',
      'in_affected_range',
      'fixed_version',
      'not_listed',
    ]);
    expect(reply.metadata.applicability[2]).toMatchObject({
      product: fields,
      cves: [WIDGET],
      matched_range: '>=2.1.0 <2.1.4-h3',
      fixed_in: '2.1.4-h3',
    });
    expect(reply.metadata.applicability_counts).toEqual({ affected: 1, unaffected: 2, unknown: 2 });
    expect(reply.signals).toMatchObject({
      applicability: 'affected',
      recommended_action_type: 'patch',
      decision_urgency: 'immediate',
    });
    expect(reply.recommended_actions).toEqual(
      [/^Patch/, /^Validate/, /Zorblax/].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(reply.metadata.conditional_on).toContainEqual(expect.stringMatching(/Stapler.*bundles no copy/));
  });

  it.each([
    [{}, {}, 'unknown', 'validate_exposure'],
    [{ inventory_complete: true }, {}, 'unaffected', 'monitor'],
    [{}, { inventory_complete: true }, 'unaffected', 'monitor'],
    [{ inventory_complete: false }, { inventory_complete: true }, 'unknown', 'validate_exposure'],
  ])('with %j and %j calls a fixed inventory %s', async (top, inner, applicability, action) => {
    const { signals } = await assess(WIDGET, ['Acme Widget 2.2.0'], top, inner);
    expect(signals).toMatchObject({ applicability, recommended_action_type: action });
  });

  it('names a branch older than any listed as a condition', async () => {
    const { metadata } = await assess(WIDGET, ['Acme Widget 1.9.0']);
    expect(metadata.conditional_on).toContainEqual(expect.stringMatching(/branch 1\.9/));
  });

  it('asks to validate the product of a CVE that has only a KEV entry', async () => {
    const reply = await assess(KEV_ONLY, ['Globex Turbine 4.0.1'], { inventory_complete: true });
    expect(reply.metadata.applicability).toMatchObject([
      { status: 'unknown', reason: 'no_range', product_match: 'product' },
    ]);
    expect(reply.signals.recommended_action_type).toBe('validate_exposure');
  });

  it('does not take the platform of a configuration for the affected product', async () => {
    expect(reasonsOf(await assess(QUIET, ['Acme Widget 2.1.0', 'Stapler 2.0.0']))).toEqual([
      'not_listed',
      'in_affected_range',
    ]);
  });

  it.each([undefined, 'how exposed are we?', 'assess our hospitals', 'Germany'])(
    'with the query %s checks every known-exploited CVE',
    async (query) => {
      const products = ['Acme Widget 2.1.1', 'Turbine 4.0', 'Initech Stapler 1.0.0'];
      expect((await assess(query, products)).metadata.applicability).toMatchObject([
        { status: 'affected', cves: [WIDGET] },
        { status: 'unknown', cves: [KEV_ONLY] },
        { status: 'unaffected', cves: [] },
      ]);
      const lately = await assess(query, products, { time_range: { start: '2026-01-01T00:00:00Z' } });
      expect([lately.metadata.cves_assessed, reasonsOf(lately)[1]]).toEqual([1, 'not_listed']);
    },
  );

  it.each([
    ['internet_exposure', 'none', 'high'],
    ['critical_asset_exposure', 'low', 'high'],
    ['control_maturity', 'strong', 'weak'],
    ['mfa_enforced', true, false],
    ['detection_coverage', 1, 0],
    ['patch_latency_days', 1, 90],
    ['crown_jewel_asset_count', 0, 50],
    ['eol_asset_count', 0, 50],
    ['externally_exposed_service_count', 0, 50],
  ])('ranks higher as %s goes from %s to %s', async (field, safer, riskier) => {
    const scoreWith = async (value: unknown) =>
      (await assess(WIDGET, ['Acme Widget 2.1.1'], {}, { [field]: value })).priority.ranking_score;
    expect(await scoreWith(riskier)).toBeGreaterThan(await scoreWith(safer));
  });

  it("weighs a threat for the environment's sector, and says that it judged no product", async () => {
    const reply = await assess('Lone Pangolin', ['Acme Widget 2.1.1'], {}, { sector: 'hospital' });
    expect(reply.signals).toMatchObject({ sector_match: true, applicability: 'unknown' });
    expect(reply.rationale_codes).not.toContain('environment_sector_targeted');
    expect(reply.caveats).toContainEqual(expect.stringMatching(/no product was judged/));
  });

  it('runs in a batch, and keeps free text unread', async () => {
    const payload = { query: WIDGET, environment: 'Acme Widget 2.1.1', environment_context: {} };
    const { body, charged } = await service.client.post('/v2/assessments/batch', {
      items: [
        { assessment_type: 'environment_assessment', payload },
        { assessment_type: 'cve_assessment', payload: { query: WIDGET } },
      ],
    });
    expect(charged).toBe(18);
    expect(body.items[0].result).toMatchObject({
      signals: { applicability: 'unknown' },
      metadata: { environment: payload.environment, environment_text_evaluated: false },
    });
  });
});

it('resolves and hydrates a CVE that only has a score', async () => {
  const { resolution } = await service.client.ok('/v2/entity-resolution', { query: 'cve 2026 1005' });
  expect(resolution.candidates[0].match_type).not.toBe('syntax');
  expect((await service.client.ok('/v2/entities/cve--2026-1005')).metadata).toMatchObject({
    epss: 0.001,
    sources: ['epss'],
  });
});

it.each([
  [WIDGET, 'active_exploitation', { kev_listing: 'supports', ssvc_assessment: 'supports', epss_score: 'contextual' }],
  [WIDGET, 'relevance_to_environment', { cve_record: 'supports' }],
  [QUIET, 'active_exploitation', { ssvc_assessment: 'contradicts' }],
  [REJECTED, 'active_exploitation', { cve_record: 'contradicts' }],
])('gives evidence on %s for %s', async (query, claim_type, stances) => {
  const { items } = await service.client.ok('/v2/evidence', { query, claim_type });
  expect(Object.fromEntries(items.map((item: any) => [item.evidence_type, item.stance]))).toMatchObject(stances);
});

it('follows a mapping to the successor of a revoked technique', async () => {
  const { items } = await service.client.ok('/v2/relationships', { query: WIDGET, relationship_types: ['technique'] });
  expect(items).toMatchObject([{ canonical_id: 'technique--t9002', metadata: { predicate: 'exploits' } }]);
});

describe('importing', () => {
  it('rewrites nothing that is unchanged', async () => {
    const { sources } = await importFiles(service, FILES);
    expect(sources.filter(({ added, changed, withdrawn }) => added + changed + withdrawn > 0)).toEqual([]);
  });

  it('keeps nothing of an NVD file that is cut off', async () => {
    const whole = JSON.stringify(nvdFile([nvdRecord('CVE-2026-2001', []), nvdRecord('CVE-2026-2002', [])]));
    const { skipped_files } = await importFiles(service, { 'cut.json': whole.slice(0, -20) });
    expect(skipped_files).toHaveLength(1);
    expect((await assessCve('CVE-2026-2001')).rationale_codes).toEqual(['nothing_known']);
  });

  it('serves a later record and its new products, and ignores an earlier one', async () => {
    await importFiles(service, {
      'a.json': widgetRecord('2.1.9', '2026-08-10T00:00:00Z'),
      'b.json': nvdFile([nvdRecord('CVE-2026-2003', [cpeMatch('hooli:nucleus')])]),
    });
    await importFiles(service, { 'a.json': widgetRecord('2.1.1', '2026-07-10T00:00:00Z') });
    expect(reasonsOf(await assess(undefined, ['Acme Widget 2.1.8', 'Hooli Nucleus 1.0']))).toEqual([
      'in_affected_range',
      'not_listed',
    ]);
  });

  it('reads scores as a spreadsheet saves them', async () => {
    await importFiles(service, {
      'epss.csv': `Scores\r\n\r\n"EPSS";"CVE";"Percentile"\r\n0,25;${WIDGET.toLowerCase()};0,5\r\n;;\r\n`,
    });
    expect((await assessCve(WIDGET)).signals.epss).toBe(0.25);
  });
});
