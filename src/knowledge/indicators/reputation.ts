import {
  isLocalAddress,
  isUnderPrivateSuffix,
  parentDomains,
  readAddress,
  registeredDomain,
} from '../../domain/index.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import type { Allowlist, AllowlistEntry } from './allowlist.js';
import { ALLOWLIST } from './allowlist.repository.js';
import type { Indicator } from './listing.js';
import {
  MAIL_PROVIDERS,
  SHARED_ENDPOINT,
  TENANT_AT_A_WILDCARD,
  TENANT_DOMAINS,
  type WarningClass,
} from './warning-classes.js';
import { WARNING_LISTS, type WarningHit, type WarningLists } from './warning-lists.js';

/** A warning list's hit, with the class that it has for this value: a parent's good name is only context for a tenant. */
export interface Warning extends WarningHit {
  readonly effect: WarningClass;
}

/** What speaks for a value, or against blocking it, whoever lists it. */
export interface Reputation {
  readonly allowed: AllowlistEntry | undefined;
  /** A private, loopback or other local address, or a URL at one. */
  readonly local: boolean;
  /** known: harmless in itself. popular: only much visited. */
  readonly benign: 'known' | 'popular' | undefined;
  /**
   * front: a CDN's or proxy's address. service: a shared service's own host. provider: a domain under which anyone
   * can have a name. tenant: such a name. cloud: a rented address.
   */
  readonly shared: 'front' | 'service' | 'provider' | 'tenant' | 'cloud' | undefined;
  readonly warnings: readonly Warning[];
}

export interface ReputationLists {
  readonly warningLists: WarningLists;
  readonly allowlist: Allowlist;
}

export function reputationListsOf(knowledge: Knowledge): ReputationLists {
  return { warningLists: knowledge.view(WARNING_LISTS), allowlist: knowledge.view(ALLOWLIST) };
}

type Value = Pick<Indicator, 'type' | 'name'>;

const URL_PARTS = /^[a-z+]+:\/\/(?:[^/@]*@)?(?:\[([^\]]+)\]|([^/:]+))(.*)$/;
const SERVICE_LABEL = /^(?:www|api|app|cdn|raw|gist|codeload|static|media|dl|download|files|docs|mail|m)\d*$/;

export function reputationOf(value: Value, lists: ReputationLists, now: number): Reputation {
  const allowed = lists.allowlist.entryFor(value, now);
  const hits = lists.warningLists.hits(value);
  if (value.type === 'domain') return { allowed, local: false, ...ofDomain(value.name, hits) };

  const warnings = hits.map((hit) => ({ ...hit, effect: hit.list.class }));
  const own = { allowed, local: false, benign: benignBy(warnings), shared: undefined, warnings };
  if (value.type === 'ip') {
    const shared = (['front', 'cloud'] as const).find((kind) => hits.some(({ list }) => list.kind === kind));
    return { ...own, local: isLocalAddress(value.name), shared };
  }
  if (value.type !== 'url') return own;

  const [, ipv6, name = ipv6 ?? '', rest] = URL_PARTS.exec(value.name) ?? [];
  const address = readAddress(name);
  // A site's front page stands for its host. Any other URL may be anyone's content, and stands alone.
  if (rest !== '/') return { ...own, local: address !== undefined && isLocalAddress(address) };
  const host = reputationOf(address ? { type: 'ip', name: address } : { type: 'domain', name }, lists, now);
  return {
    ...host,
    allowed: allowed ?? host.allowed,
    benign: own.benign ?? host.benign,
    warnings: [...warnings, ...host.warnings],
  };
}

/** Blocking it would block others too. */
export function isSharedByMany({ shared }: Reputation): boolean {
  return shared === 'front' || shared === 'service' || shared === 'provider';
}

/** A subdomain of a much-visited site that isn't known to give out names, so most likely the site's own. */
export function isHostOfPopularSite({ shared, warnings }: Reputation): boolean {
  // Rankings hold public suffixes too, and co.uk is no site.
  return (
    shared === undefined &&
    warnings.some(({ list, parent }) => list.kind === 'popular' && !!parent && !!registeredDomain(parent))
  );
}

/** Nothing listed at it or under it reflects on it, nor the reverse. */
export function isAboveSuspicion(reputation: Reputation): boolean {
  return !!reputation.allowed || reputation.local || !!reputation.benign || isSharedByMany(reputation);
}

function ofDomain(name: string, hits: readonly WarningHit[]): Pick<Reputation, 'benign' | 'shared' | 'warnings'> {
  const site = name.startsWith('www.') && name.includes('.', 'www.'.length) ? name.slice('www.'.length) : name;
  const isSuffix = registeredDomain(site) === undefined && !TENANT_AT_A_WILDCARD.test(site);
  const isAboutSite = ({ parent }: WarningHit): boolean => parent === undefined || parent === site;
  const sharing = hits.filter(({ list }) => list.class === 'shared');
  const own = sharing.filter((hit) => isAboutSite(hit) || isServiceHost(site, hit));

  const provider = isSuffix || own.some(({ list }) => list.kind === 'tenants');
  const service = own.length > 0 || TENANT_DOMAINS.has(site) || MAIL_PROVIDERS.has(site) || SHARED_ENDPOINT.test(site);
  const tenant =
    !service &&
    (sharing.length > 0 ||
      isUnderPrivateSuffix(site) ||
      parentDomains(site).some((parent) => TENANT_DOMAINS.has(parent)));

  const warnings = hits.map((hit): Warning => {
    const { list } = hit;
    if (list.class !== 'benign') return { ...hit, effect: list.class };
    const isOwnersHost = list.kind === 'known' && !tenant;
    return { ...hit, effect: !provider && (isAboutSite(hit) || isOwnersHost) ? 'benign' : 'context' };
  });
  const shared = provider ? 'provider' : service ? 'service' : tenant ? 'tenant' : undefined;
  return { benign: benignBy(warnings), shared, warnings };
}

/** `cdn.` and the like at a service that gives out paths. One that gives out subdomains still keeps `api.`. */
function isServiceHost(name: string, { list, entry, parent = name }: WarningHit): boolean {
  const label = name.slice(0, -parent.length - 1);
  return list.kind === 'service' && (entry.startsWith('.') ? label === 'api' : SERVICE_LABEL.test(label));
}

function benignBy(warnings: readonly Warning[]): Reputation['benign'] {
  const vouching = warnings.filter(({ effect }) => effect === 'benign');
  if (vouching.length === 0) return undefined;
  return vouching.some(({ list }) => list.kind === 'known') ? 'known' : 'popular';
}
