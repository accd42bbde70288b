import { CATEGORIES } from '../../src/prioritize/index.js';
import { startCorpusService, type TestService } from '../support/index.js';
import { hydrateEveryId } from '../support/replies.js';

const ENVIRONMENTS = {
  hospital: {
    industry: 'regional hospital',
    geography: ['US'],
    products: ['Citrix NetScaler ADC 13.1-48.47', 'Microsoft Windows Server 2019'],
    vendors: ['Citrix', 'Microsoft'],
    external_exposure: ['Citrix gateway', 'email'],
    capabilities: ['active directory', 'backup'],
    hosting_model: 'on_prem',
  },
  saas: {
    industry: 'SaaS',
    geography: ['US', 'UK'],
    products: ['GitLab 16.7.0', 'nginx 1.25.3'],
    cloud_providers: ['AWS', 'Okta'],
    capabilities: ['sso', 'mfa', 'ci/cd'],
    external_exposure: ['web', 'api'],
    hosting_model: 'cloud',
  },
  utility: {
    industry: 'electric utility',
    geography: ['Poland'],
    products: ['Fortinet FortiOS 7.2.4'],
    vendors: ['Siemens', 'Cisco'],
    capabilities: ['OT'],
    external_exposure: ['vpn'],
  },
  bank: {
    industry: 'banking',
    geography: ['DE', 'EMEA'],
    products: ['Palo Alto PAN-OS 11.1.2', 'Oracle WebLogic Server'],
    cloud_providers: ['azure', 'm365'],
    external_exposure: ['vpn', 'online banking'],
    hosting_model: 'hybrid',
  },
  university: {
    industry: 'university',
    geography: ['South Korea'],
    products: ['Roundcube Webmail 1.6.3', 'Atlassian Confluence 8.5.1', 'Ubuntu 22.04'],
    cloud_providers: ['Google Workspace'],
    external_exposure: ['ssh', 'webmail'],
  },
};

let service: TestService;
const prioritize = (environment: object, more = {}) => service.client.ok('/v2/prioritize', { environment, ...more });
const hunt = (body: object) => service.client.ok('/v2/hunt-pivots', body);
const idsOf = (items: any[]) => items.map(({ signal_id }) => signal_id);
const pairsOf = <Item>(all: Item[]) =>
  all.flatMap((one, at) => all.slice(at + 1).map((other) => [one, other] as const));
const shared = (one: string[], other: string[]) => one.filter((id) => other.includes(id)).length;

beforeAll(async () => {
  service = await startCorpusService();
});
afterAll(() => service.stop());

describe('priorities', () => {
  it('differ between environments, mix categories, and lead to evidence', async () => {
    const replies = await Promise.all(Object.values(ENVIRONMENTS).map((environment) => prioritize(environment)));
    for (const reply of replies) {
      expect(reply.meta.unrecognised).toEqual([]);
      expect(JSON.stringify(reply).length).toBeLessThan(64_000);
      expect(new Set(reply.items.map(({ category }: any) => category)).size).toBeGreaterThanOrEqual(7);
      for (const item of reply.items.slice(0, 5)) expect(item.environment_match_reasons).not.toEqual([]);
    }
    for (const [one, other] of pairsOf(replies.map(({ items }) => idsOf(items.slice(0, 10))))) {
      expect(shared(one, other)).toBeLessThanOrEqual(5);
    }
    expect((await hydrateEveryId(service.client, replies)).failed).toEqual([]);
  });

  it.each(CATEGORIES)('has %s signals', async (category) => {
    const { items } = await prioritize(ENVIRONMENTS.hospital, { expected_categories: [category] });
    expect(new Set(items.map((item: any) => item.category))).toEqual(new Set([category]));
  });

  it('tell an affected product from its patched twin and from its vendor', async () => {
    const cves = async (environment: object): Promise<any[]> =>
      (await prioritize(environment, { expected_categories: ['vulnerability'], max_items: 100, time_window_days: 180 }))
        .items;
    const of = async (product: string) =>
      (await cves({ products: [product] })).find(({ cve }) => cve === 'CVE-2024-3400');
    expect(await of('Palo Alto PAN-OS 11.1.2')).toMatchObject({ priority: 'urgent', recommended_action_type: 'patch' });
    expect(await of('Palo Alto PAN-OS 11.1.2-h3')).toMatchObject({ recommended_action_type: 'monitor' });
    const [byVendor] = await cves({ vendors: ['Palo Alto'] });
    expect(byVendor).toMatchObject({ product_match: 'vendor', recommended_action_type: 'validate_exposure' });
    const [first] = (await prioritize(ENVIRONMENTS.bank)).items;
    expect(first.applicability).toBe('affected');
    expect(first.environment_match_reasons.join()).toContain('external_exposure');
  });

  it.each([...Object.values(ENVIRONMENTS), { industry: 'government' }])(
    'move on from a seen top five',
    async (environment) => {
      const seen_signal_ids = idsOf((await prioritize(environment)).items.slice(0, 5));
      const topWith = async (more: object) =>
        idsOf((await prioritize(environment, { seen_signal_ids, ...more })).items.slice(0, 5));
      expect(shared(await topWith({}), seen_signal_ids)).toBeLessThan(5);
      expect(shared(await topWith({ seen_since: '2026-08-22T12:00:00Z' }), seen_signal_ids)).toBeLessThan(2);
    },
  );
});

describe('hunt pivots', () => {
  it('mostly differ between actors, and each names a rule or an analytic that hydrates', async () => {
    const replies = await Promise.all(['APT29', 'Volt Typhoon', 'Scattered Spider'].map((query) => hunt({ query })));
    const about = replies.map((reply) =>
      reply.recommended_pivots.map((pivot: any) => pivot.related_entities[0].canonical_id),
    );
    for (const [one, other] of pairsOf(about)) expect(shared(one, other)).toBeLessThanOrEqual(3);
    for (const pivot of replies.flatMap((reply) => reply.recommended_pivots)) {
      expect(pivot.detections[0].type).toMatch(/sigma_rule|analytic/);
    }
    expect(about[1]).toContain('technique--t1003.003');
    expect(about[2]).toContain('technique--t1621');
    expect((await hydrateEveryId(service.client, replies)).failed).toEqual([]);
  });

  it('name no Windows rule to a caller on Linux and AWS', async () => {
    const environment_context = { platforms: ['Linux', 'AWS'] };
    const { recommended_pivots } = await hunt({
      query: 'Scattered Spider',
      environment_context,
      options: { max_pivots: 20 },
    });
    const logs = recommended_pivots.flatMap(({ detections }: any) =>
      detections.flatMap(({ log_source }: any) => log_source ?? []),
    );
    expect(logs).toContain('aws/cloudtrail');
    expect(logs.filter((log: string) => /^(windows|azure|macos|okta)/.test(log))).toEqual([]);
  });

  it.each(['Lazarus Group', 'Cobalt Strike', 'CVE-2021-44228', 'T1059', 'TA0003', 'energy', 'Process Creation'])(
    'fill a default reply for %s, under 64 KB',
    async (query) => {
      const reply = await hunt({ query });
      expect(reply.recommended_pivots).toHaveLength(10);
      expect(JSON.stringify(reply).length).toBeLessThan(64_000);
    },
  );

  it("take a CVE's techniques as what to hunt, and never as its exploiters", async () => {
    const { recommended_pivots: pivots } = await hunt({ query: 'CVE-2021-44228' });
    expect(pivots[0].why).not.toContain('Exploit Public-Facing Application');
    expect(pivots.map((pivot: any) => pivot.related_entities[0].canonical_id)).toContain('technique--t1190');
  });

  it('suppress a public resolver', async () => {
    expect((await hunt({ query: '8.8.8.8' })).next_decision.recommendation).toBe('suppress');
  });
});
