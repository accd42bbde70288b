import type { Bench } from '../bench.js';
import type { BenchRequest, Scenario } from '../scenario.js';
import { entitiesOf } from './core.js';

const INPUTS = 4000;
const INDUSTRIES = 'banking healthcare energy government retail SaaS university telecom defense manufacturing'.split(
  ' ',
);
const PLACES = ['US', 'DE', 'UK', 'Japan', 'South Korea', 'Ukraine', 'India', 'Brazil', 'EMEA', 'APAC'];
const PROVIDERS = ['aws', 'azure', 'gcp', 'm365', 'okta'];
const CAPABILITIES = ['sso', 'mfa', 'active directory', 'edr', 'backup', 'kubernetes', 'ci/cd'];
const EXPOSURES = ['vpn', 'web', 'email', 'rdp', 'ssh'];
const PLATFORMS = ['Windows', 'Linux', 'macOS', 'AWS', 'Azure', 'Okta'];
const BEHAVIOURS = [
  'Word spawned PowerShell with an encoded command',
  'Many failed logins, then MFA prompts at night',
  'A scheduled task runs rundll32 and the host beacons every minute',
  'LSASS was read by an unsigned tool',
];

function some<Item>({ random }: Bench, items: readonly Item[], most: number): Item[] {
  return Array.from({ length: 1 + random.below(most) }, () => random.pick(items));
}

function many(path: string, body: () => object): BenchRequest[] {
  return Array.from({ length: INPUTS }, () => ({ path, body: body() }));
}

function hunts(leastLinks: number): (bench: Bench) => Promise<BenchRequest[]> {
  return async (bench) => {
    const subjects = (await entitiesOf(bench)).filter(
      ({ type, outgoing, incoming }) =>
        ['actor', 'malware', 'campaign', 'technique', 'cve'].includes(type) &&
        outgoing.length + incoming.length >= leastLinks,
    );
    return many('/v2/hunt-pivots', () => {
      const { id, type } = bench.random.pick(subjects);
      const platforms = bench.random.below(2) ? some(bench, PLATFORMS, 3) : undefined;
      return { subject: { entity_type: type, canonical_id: id }, environment_context: { platforms } };
    });
  };
}

export function priorities(mostProducts: number): (bench: Bench) => Promise<BenchRequest[]> {
  return async (bench) => {
    const { random } = bench;
    const listings = (await entitiesOf(bench))
      .flatMap(({ type, entries }) => (type === 'cve' ? entries : []))
      .flatMap(({ part, body }) =>
        part.format === 'kev' ? [body.attributes as { vendor: string; product: string }] : [],
      );
    const version = (): string => `${1 + random.below(15)}.${random.below(6)}.${random.below(10)}`;
    return many('/v2/prioritize', () => ({
      environment: {
        industry: random.pick(INDUSTRIES),
        geography: some(bench, PLACES, 2),
        products: some(bench, listings, mostProducts).map(({ vendor, product }) => `${vendor} ${product} ${version()}`),
        vendors: some(bench, listings, 3).map(({ vendor }) => vendor),
        cloud_providers: some(bench, PROVIDERS, 2),
        capabilities: some(bench, CAPABILITIES, 3),
        external_exposure: some(bench, EXPOSURES, 2),
      },
      time_window_days: random.pick([7, 30, 30, 30, 90, 180]),
    }));
  };
}

export const scenarios: Scenario[] = [
  { name: 'hunt pivots', target: 0.1, requests: hunts(1) },
  { name: 'hunt pivots, best-known subjects', target: 0.1, requests: hunts(50) },
  {
    name: 'hunt pivots, observations',
    target: 0.1,
    requests: (bench) =>
      many('/v2/hunt-pivots', () => ({
        observed: {
          iocs: [{ type: 'domain', value: `host-${bench.random.below(1_000_000)}.example` }],
          anomaly_summary: bench.random.pick(BEHAVIOURS),
        },
      })),
  },
  { name: 'prioritize', target: 0.05, requests: priorities(5) },
];
