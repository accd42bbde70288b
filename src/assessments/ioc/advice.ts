import { dateOf, dayOf, type ObservableType } from '../../domain/index.js';
import {
  type Dossier,
  isAboveSuspicion,
  isSharedByMany,
  type Reputation,
  type Warning,
} from '../../knowledge/index.js';
import type { Ground, Judgement } from './judgement.js';

export type IocAction = 'block' | 'investigate' | 'monitor' | 'allow';

const ONLY_MONITORED = new Set<Ground>(['few_blocklists', 'known_scanner', 'aged_listing']);

export function actionOf({ disposition, ground }: Judgement, type: ObservableType): IocAction {
  if (disposition === 'malicious') return 'block';
  if (disposition === 'benign') return 'allow';
  if (ground === 'hosted_url_listed') return 'investigate';
  return disposition === 'suspicious' && (type === 'hash' || !ONLY_MONITORED.has(ground)) ? 'investigate' : 'monitor';
}

const BLOCK: Readonly<Record<ObservableType, string>> = {
  ip: 'Block this address at the firewall, and review the block when its listing ages out.',
  domain: 'Block this domain in DNS and at the proxy.',
  url: 'Block this URL at the proxy and the mail gateway.',
  hash: 'Block this file on endpoints, and quarantine any copy.',
  email: 'Block this sender at the mail gateway.',
};

const SEARCH: Readonly<Record<ObservableType, string>> = {
  ip: 'Search firewall and flow logs for traffic with this address.',
  domain: 'Search DNS and proxy logs for hosts that contacted this domain.',
  url: 'Search proxy and mail logs for requests to this URL.',
  hash: 'Search endpoint telemetry for this file, and for what it started.',
  email: 'Search mail logs for messages from or to this address.',
};

export function actionsOf(action: IocAction, { subject }: Dossier, attributions: readonly string[]): string[] {
  const hunt =
    attributions[0] === undefined ? [] : [`On any host that matches, hunt for other signs of ${attributions[0]}.`];
  if (action === 'block') return [BLOCK[subject.type], SEARCH[subject.type], ...hunt];
  if (action === 'investigate')
    return [SEARCH[subject.type], 'Confirm with a second source or your own telemetry before blocking.', ...hunt];
  if (action === 'monitor')
    return ['Judge it by how it behaved in your own telemetry; there is no ground here to block or to trust it.'];
  return ['Do not block it. If it raised an alert, look at the process or content involved.'];
}

const CAVEAT_OF_GROUND: Partial<Record<Ground, string>> = {
  not_listed: 'No source lists this value. That does not make it safe.',
  local_address: 'A private or reserved address names no one host on the internet, so no list can judge it.',
  lone_community_listing: 'Only one community source lists it, without stating high confidence.',
  few_blocklists: 'It is on too few blocklists to act on.',
  listed_but_known_benign:
    'It is both listed and known to be benign. The listing may be a mistake, or the service may have been abused.',
  known_scanner: 'It belongs to a known internet scanner, which probes everyone.',
  sinkhole: 'It is a sinkhole: harmless itself, but a host that contacts it may be infected.',
  context_only: 'Its sources name it only as context, not for detection.',
  withdrawn_listing: 'Its source has withdrawn the listing.',
  expired_listing: 'Its listing is past the date until which its source vouched for it.',
  url_variant_listed:
    'This exact URL is not listed; the same path is, with another query string, scheme, port or spelling.',
  host_listed: 'The verdict comes from a listing of the host, not of this URL.',
  sender_domain_listed: "The verdict comes from a listing of the sender's domain, not of this address.",
  parent_domain_listed: 'The verdict comes from a listing of a parent domain, not of this value.',
  hosted_url_listed:
    'The host itself has no fresh listing, but URLs on it do. It may be a legitimate site that was abused.',
};

const CAVEAT_OF_SHARING: Readonly<Record<NonNullable<Reputation['shared']>, string>> = {
  front: 'The address fronts many unrelated sites or users, so blocking it would block them all',
  service: "It is a shared service's own host. Judge each URL on it separately",
  provider: 'Anyone can have a name under this domain. Judge each subdomain separately',
  tenant: "It is one customer's name at a shared provider, whose reputation neither clears nor condemns it",
  cloud: 'The address is in a cloud range and may change hands quickly. That neither clears nor condemns it',
};

export function caveatsOf(dossier: Dossier, { ground, basis, disposition }: Judgement): string[] {
  const { reputation, hostReputation, listings, neighbours, subject } = dossier;
  const caveats = [CAVEAT_OF_GROUND[ground]];
  if (ground === 'aged_listing' || ground === 'decayed_listing') {
    const latest = dateOf(dayOf(Math.max(...basis.slice(0, 1000).map(({ freshAt }) => freshAt))));
    caveats.push(
      `It was last listed on ${latest}, past the ${dossier.evaluation.lifetimes[subject.type]}-day lifetime of its type. Age does not make it benign.`,
    );
  }
  if (disposition === 'benign' && listings.some(({ standing }) => standing === undefined))
    caveats.push('A source has listed it all the same: see the evidence.');
  if (reputation.shared)
    caveats.push(`${CAVEAT_OF_SHARING[reputation.shared]}${listNames(reputation.warnings, 'shared')}.`);
  if (subject.type === 'url' && hostReputation && isAboveSuspicion(hostReputation) && !isAboveSuspicion(reputation)) {
    caveats.push(
      `Its host is ${isSharedByMany(hostReputation) ? 'shared' : 'well known'}, which does not clear this URL. Do not block the whole host.`,
    );
  }
  if (ground !== 'hosted_url_listed' && neighbours.some(({ tie }) => tie === 'hosted_url')) {
    caveats.push('URLs on this host have been listed, which does not condemn the host.');
  }
  const context = listNames(reputation.warnings, 'context');
  if (context) caveats.push(`It, or a domain above it, is on warning lists that do not clear it${context}.`);
  if (basis.some(({ details }) => details.compromised))
    caveats.push('A source says that it is a legitimate host that was broken into.');
  if (basis.length > 0 && basis.every(({ undated }) => undated))
    caveats.push('Its listings carry no dates of their own, so it may be older than it seems.');
  if (disposition === 'malicious' && basis.every(({ confidence = 100 }) => confidence < 50))
    caveats.push('Its source states low confidence.');
  return caveats.filter((caveat) => caveat !== undefined);
}

function listNames(warnings: readonly Warning[], effect: Warning['effect']): string {
  const names = warnings.filter((warning) => warning.effect === effect).map(({ list }) => list.name);
  return names.length === 0 ? '' : ` (${names.join(', ')})`;
}
