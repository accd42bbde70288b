import { CATEGORIES } from '../../src/prioritize/index.js';
import { mispEvent } from '../indicators/fixtures.js';
import { importFiles } from '../support/imports.js';
import { constrained, startService, type TestService } from '../support/index.js';
import { hydrateEveryId } from '../support/replies.js';
import { cveRecord, FILES, kev, KEV_ROWS } from './fixtures.js';

let service: TestService;
const ask = (environment: object, more = {}) => service.client.ok('/v2/prioritize', { environment, ...more });
const items = async (environment: object, more = {}): Promise<any[]> => (await ask(environment, more)).items;
const idsOf = (list: any[]) => list.map(({ signal_id }) => signal_id);
const find = (list: any[], cve: string) => list.find((item) => item.cve === cve);
const only = (...expected_categories: string[]) => ({ expected_categories });

const BANK = { industry: 'banking', geography: ['DE'], vendors: ['Examplesoft'], capabilities: ['mfa'] };
const OLD = 'CVE-2021-10001';

beforeAll(async () => {
  service = await startService();
  await importFiles(service, FILES);
});
afterAll(() => service.stop());

it('gives all eight categories, best first, with evidence that hydrates', async () => {
  const reply = await ask(BANK, { include_debug: true });
  const scores = reply.items.map((item: any) => item.priority_score);
  expect(new Set(reply.items.map((item: any) => item.category))).toEqual(new Set(CATEGORIES));
  expect(scores).toEqual(scores.toSorted((a: number, b: number) => b - a));
  for (const { supporting_evidence, debug, priority_score } of reply.items) {
    expect(supporting_evidence.length).toBeGreaterThan(0);
    expect(debug.base_score * debug.seen_factor * debug.repetition_factor).toBeCloseTo(priority_score, 3);
  }
  expect((await hydrateEveryId(service.client, reply)).failed).toEqual([]);
});

describe('CVEs', () => {
  it('put an affected, exploited product first however old, and higher still when exposed', async () => {
    const environment = { ...BANK, products: ['Examplesoft Tunnelgate 2.3.0'] };
    const [first] = await items(environment, { time_window_days: 7 });
    expect(first).toMatchObject({ cve: OLD, applicability: 'affected', product_match: 'product', priority: 'urgent' });
    expect(first.recommended_action_type).toBe('patch');
    expect(first.recommended_action_summary).toContain('2.4.1');
    const [exposed] = await items({ ...environment, external_exposure: ['Tunnelgate VPN'] });
    expect(exposed.cve).toBe(OLD);
    expect(exposed.priority_score).toBeGreaterThan(first.priority_score);
  });

  it.each([
    [{ products: ['Examplesoft Tunnelgate 2.4.1'] }, OLD, 'product', 'unaffected', 'monitor'],
    [{ products: ['Examplesoft Tunnelgate 2.4.1', 'Tunnelgate 2.1.0'] }, OLD, 'product', 'affected', 'patch'],
    [{ products: ['Examplesoft Mailroom 9.1'] }, 'CVE-2026-10002', 'product', 'unknown', 'validate_exposure'],
    [{ vendors: ['examplesoft'] }, 'CVE-2026-10002', 'vendor', 'unknown', 'validate_exposure'],
    [{ vendors: ['Examplesoft'] }, 'CVE-2026-10004', 'none', 'unknown', 'validate_exposure'],
  ])('%j and %s: %s, %s, %s', async (environment, cve, product_match, applicability, recommended_action_type) => {
    const item = find(await items(environment), cve);
    expect(item).toMatchObject({ product_match, applicability, recommended_action_type });
  });

  it('that nobody is known to exploit show only while new', async () => {
    const within = async (time_window_days: number) =>
      find(await items({ products: ['Thirdparty Wikiloom 2.1.0'] }, { time_window_days }), 'CVE-2026-10005');
    expect(await within(21)).toMatchObject({ applicability: 'affected', first_seen: '2026-08-01T00:00:00.000Z' });
    expect(await within(20)).toBeUndefined();
  });

  it('of long ago show for a version that cannot be judged, wherever it stands among the products', async () => {
    const products = ['Examplesoft Tunnelgate', 'Examplesoft Tunnelgate 2'];
    expect(find(await items({ products: products.slice(0, 1) }), OLD)).toBeUndefined();
    for (const listed of [products, products.toReversed()])
      expect(find(await items({ products: listed }), OLD)).toMatchObject({ applicability: 'unknown' });
  });

  it('keep to the window where only the vendor is known', async () => {
    const listed = await items({ vendors: ['Examplesoft'] }, { time_window_days: 10, ...only('vulnerability') });
    expect(listed.map(({ cve }) => cve)).toEqual(['CVE-2026-10003', 'CVE-2026-10004']);
  });
});

describe('the environment', () => {
  it.each([
    [{ industry: 'banking' }, 'Velvet Heron'],
    [{ industry: 'Finance' }, 'Velvet Heron'],
    [{ industry: 'financial_services' }, 'Velvet Heron'],
    [{ geography: ['DE'] }, 'Velvet Heron'],
    [{ geography: ['EMEA'] }, 'Velvet Heron'],
    [{ external_exposure: ['web apps'] }, 'Velvet Heron'],
    [{ products: ['Examplesoft Tunnelgate 2.3.0'] }, 'Velvet Heron'],
    [{ industry: 'regional hospital' }, 'Marble Otter'],
    [{ geography: ['APAC'] }, 'Marble Otter'],
  ])('%j brings %s to the top', async (environment, name) => {
    const [first, second] = await items(environment, only('actor_activity'));
    expect(first.subject.canonical_name).toBe(name);
    expect(first.environment_match_reasons).toHaveLength(1);
    expect(second.suppression_reasons.join()).toContain('no_environment_match');
  });

  it.each([
    [{ capabilities: ['MFA'] }, 't1621'],
    [{ cloud_providers: ['Okta'] }, 't1621'],
    [{ capabilities: ['active_directory'] }, 't1558'],
  ])('%j decides which identity abuse matters', async (environment, technique) => {
    const [first] = await items(environment, only('identity_abuse'));
    expect(first.subject.canonical_id).toBe(`technique--${technique}`);
  });

  it('raises a technique of the cloud for those hosted there', async () => {
    const hostedOn = async (hosting_model: string) =>
      (await items({ hosting_model }, only('identity_abuse'))).find(({ signal_id }) => signal_id.endsWith('t1621'));
    const [cloud, onPremises] = [await hostedOn('cloud'), await hostedOn('on_prem')];
    expect(cloud.environment_match_reasons).toEqual([expect.stringMatching(/^hosting_model/)]);
    expect(cloud.priority_score).toBeGreaterThan(onPremises.priority_score);
  });

  it('says what it did not understand', async () => {
    const { meta } = await ask({ industry: 'alchemy', geography: ['Atlantis', 'global'], hosting_model: 'on-prem' });
    expect(meta.unrecognised).toEqual(['industry: alchemy', 'geography: Atlantis']);
  });

  it.each([{}, { products: [] }, { industry: ' ' }, { industry: null }])('%j is refused', async (environment) => {
    expect((await service.client.post('/v2/prioritize', { environment })).status).toBe(422);
  });
});

it('cuts the list at the budget, and says so', async () => {
  const reply = await ask(BANK, constrained({ max_results_budget: 2 }));
  expect(reply).toMatchObject({ items: [{}, {}], meta: { truncated: true, ranked_count: 2 } });
});

describe('seen signals', () => {
  it('sink when nothing has changed', async () => {
    const before = await items(BANK);
    const seen_signal_ids = idsOf(before.slice(0, 3));
    const after = await items(BANK, { seen_signal_ids, seen_since: '2026-08-21T00:00:00Z' });
    expect(idsOf(after.slice(0, 3)).filter((id) => seen_signal_ids.includes(id))).toEqual([]);
    const sunk = after.find(({ signal_id }) => signal_id === seen_signal_ids[0]);
    expect(sunk).toMatchObject({ is_new_to_requester: false, novelty_score: 0, what_changed: [] });
    expect(sunk.suppression_reasons[0]).toMatch(/^already_seen/);
  });

  it('have the same ids on a later day', async () => {
    const later = await service.replica({ TIS_NOW: '2026-08-25T12:00:00Z' });
    const reply = await later.anonymous.as(service.client.authorization).ok('/v2/prioritize', { environment: BANK });
    await later.stop();
    expect(reply.window_end).toBe('2026-08-25T00:00:00.000Z');
    expect(idsOf(reply.items).sort()).toEqual(idsOf(await items(BANK)).sort());
  });

  it('keep their place for indicators dated after seen_since, and only for those', async () => {
    const seenOn = async (seen_since: string) => {
      const [{ signal_id }] = await items(BANK, only('malware_activity'));
      return (await items(BANK, { seen_signal_ids: [signal_id], seen_since, ...only('malware_activity') }))[0];
    };
    expect(await seenOn('2026-08-17T12:00:00Z')).toMatchObject({
      what_changed: ['new_indicators: 2 since 2026-08-18'],
      suppression_reasons: [],
    });
    expect(await seenOn('2026-08-18T12:00:00Z')).toMatchObject({ what_changed: [], novelty_score: 0 });
  });

  it('come back when they enter KEV, and say why', async () => {
    const cve = 'CVE-2026-10005';
    const environment = { ...BANK, products: ['Thirdparty Wikiloom 2.1.0'] };
    const { signal_id } = find(await items(environment), cve);
    const seen = { seen_signal_ids: [signal_id], seen_since: '2026-08-19T09:00:00Z' };
    expect(idsOf(await items(environment, seen)).indexOf(signal_id)).toBeGreaterThan(3);
    await importFiles(service, { 'kev.json': kev([...KEV_ROWS, [cve, 'Thirdparty', 'Wikiloom', '2026-08-21']]) });
    const [first] = await items(environment, seen);
    expect(first).toMatchObject({ signal_id, is_new_to_requester: false });
    expect(first.what_changed).toEqual([expect.stringMatching(/^added_to_kev.*2026-08-21/)]);
  });
});

describe('indicator clusters', () => {
  const tags = (...names: string[]) => names.map((name) => ({ name: `misp-galaxy:${name}` }));
  const domains = (name: string, count: number, Tag: object[] = []) =>
    Array.from({ length: count }, (_, at) => ({ type: 'domain', value: `${name}${at}.example`, Tag }));
  const titlesFor = async (environment: object) =>
    (await items(environment, only('ioc_cluster'))).map(({ title }) => title).sort();

  it('show the same indicators once, under the name that bears most on the environment', async () => {
    await importFiles(service, {
      'one.json': mispEvent(1, domains('lure', 12), {
        Tag: tags('threat-actor="Marble Otter"', 'malpedia="Inkwell"', 'sector="Energy"'),
      }),
      'two.json': mispEvent(2, [
        ...domains('reed', 3, tags('malpedia="Reedpipe"')),
        ...domains('slate', 4, tags('malpedia="Slatefish"')),
      ]),
      'three.json': mispEvent(3, [...domains('moss', 2, tags('malpedia="Mossback"')), ...domains('plain', 6)]),
    });
    const others = [
      '2 fresh indicators of Mossback',
      '2 fresh indicators of Quillrat',
      '3 fresh indicators of Reedpipe',
      '4 fresh indicators of Slatefish',
      '8 fresh indicators of "Event 3"',
    ];
    expect(await titlesFor({ industry: 'retail' })).toEqual(['13 fresh indicators of Marble Otter', ...others]);
    expect(await titlesFor({ industry: 'energy' })).toEqual(['12 fresh indicators of "Event 1"', ...others]);
  });
});

it('keeps room for every category beside a flood of affected products', async () => {
  const cves = Array.from({ length: 30 }, (_, at) => `CVE-2022-${20_000 + at}`);
  await importFiles(service, {
    'kev.json': kev([
      ...KEV_ROWS,
      ...cves.map((cve): (typeof KEV_ROWS)[0] => [cve, 'Leaky', 'Sieveware', '2022-05-01']),
    ]),
    ...Object.fromEntries(
      cves.map((cve) => [`${cve}.json`, cveRecord(cve, 'Leaky', 'Sieveware', '3.0.0', '2022-04-01')]),
    ),
  });
  const listed = await items({ ...BANK, products: ['Leaky Sieveware 2.1.0'] });
  const withOwnSigns = CATEGORIES.filter((category) => category !== 'campaign');
  expect(new Set(listed.map(({ category }) => category))).toEqual(new Set(withOwnSigns));
  expect(listed.slice(0, 14).map(({ applicability }) => applicability)).toEqual(Array(14).fill('affected'));
});
