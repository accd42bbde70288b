import {
  type Dossier,
  type Evaluation,
  isAboveSuspicion,
  isSharedByMany,
  lifetimesOld,
  type Listing,
  overallState,
  type ListingState,
  pathOf,
  stateOf,
  type ListingStrength,
  strengthOf,
  type Tie,
  TIES,
  weightOf,
} from '../../knowledge/index.js';

export const DISPOSITIONS = ['malicious', 'suspicious', 'benign', 'unknown'] as const;
export type Disposition = (typeof DISPOSITIONS)[number];

/** What decided a disposition, as `rationale_codes` names it. */
export type Ground =
  | 'allowlisted'
  | 'local_address'
  | 'known_benign'
  | 'stated_benign'
  | ListingStrength
  | 'lone_community_listing'
  | 'few_blocklists'
  | 'listed_but_known_benign'
  | 'listed_but_shared'
  | 'known_scanner'
  | 'sinkhole'
  | 'aged_listing'
  | 'decayed_listing'
  | 'expired_listing'
  | 'withdrawn_listing'
  | 'context_only'
  | `${Tie}_listed`
  | 'shared_infrastructure'
  | 'not_listed';

export interface Judgement {
  readonly disposition: Disposition;
  readonly ground: Ground;
  /** The listings that it rests on, weightiest first. */
  readonly basis: readonly Listing[];
  /** How they bear on the value, where they are not its own. */
  readonly tie?: Tie;
}

/** Past this, an old listing of a host says nothing of who has it now. A file stays what it was. */
const LIFETIMES_OF_SUSPICION = 3;

export function judge(dossier: Dossier): Judgement {
  const { reputation, subject } = dossier;
  const inState = (state: ListingState): Listing[] => having(state, dossier.listings, dossier.evaluation);
  if (reputation.allowed) return { disposition: 'benign', ground: 'allowlisted', basis: [] };
  if (reputation.local && subject.type === 'ip') return { disposition: 'benign', ground: 'local_address', basis: [] };

  const [active, weak, aged, cleared] = [inState('active'), inState('weak'), inState('aged'), inState('benign')];
  const fresh = active.length > 0 ? active : weak;
  if (fresh.length > 0) {
    const strength = active.length > 0 ? strengthOf(active) : undefined;
    const doubt = cleared.length > 0 ? 'listed_but_known_benign' : doubtAbout(dossier);
    if (strength && !doubt) return { disposition: 'malicious', ground: strength, basis: fresh };
    return {
      disposition: 'suspicious',
      ground: doubt ?? (active.length > 0 ? 'lone_community_listing' : 'few_blocklists'),
      basis: fresh,
    };
  }

  // Popularity alone doesn't clear what was once listed: much-visited domains include those that malware calls.
  if (
    reputation.benign === 'known' ||
    (reputation.benign === 'popular' && (aged.length === 0 || isSharedByMany(reputation)))
  ) {
    return { disposition: 'benign', ground: 'known_benign', basis: [] };
  }
  if (aged.length === 0 && cleared.some(({ part }) => part.source.trust !== 'community')) {
    return { disposition: 'benign', ground: 'stated_benign', basis: cleared };
  }
  const past = byPast(dossier, aged);
  return byNeighbours(dossier) ?? (past.disposition === 'unknown' ? byHostedUrls(dossier) : undefined) ?? past;
}

function having(state: ListingState, listings: readonly Listing[], evaluation: Evaluation): Listing[] {
  return listings
    .filter((listing) => stateOf(listing, evaluation) === state)
    .sort((a, b) => weightOf(b, evaluation) - weightOf(a, evaluation));
}

/** Why no listing is enough for `malicious`. */
function doubtAbout({ reputation, listings }: Dossier): Ground | undefined {
  const isOn = (kind: string): boolean => reputation.warnings.some(({ list }) => list.kind === kind);
  if (reputation.benign || reputation.local) return 'listed_but_known_benign';
  if (isSharedByMany(reputation)) return 'listed_but_shared';
  if (isOn('scanner')) return 'known_scanner';
  return isOn('sinkhole') || listings.some(({ details }) => details.sinkhole) ? 'sinkhole' : undefined;
}

function byNeighbours(dossier: Dossier): Judgement | undefined {
  if (isAboveSuspicion(dossier.reputation)) return undefined;
  for (const tie of TIES) {
    const basis = activeNeighbours(tie, dossier).filter((listing) => reflects(listing, tie, dossier));
    if (basis.length === 0) continue;
    // Blocking an attacker's own domain blocks every URL on it. An address, or a site broken into, serves others too.
    const isAttackers =
      tie === 'host' && basis.every(({ indicator, details }) => indicator.type === 'domain' && !details.compromised);
    return {
      disposition: isAttackers && strengthOf(basis) ? 'malicious' : 'suspicious',
      ground: `${tie}_listed`,
      basis,
      tie,
    };
  }
  return undefined;
}

/** Worth a look, but no verdict on the host. */
function byHostedUrls(dossier: Dossier): Judgement | undefined {
  const basis = activeNeighbours('hosted_url', dossier);
  if (basis.length === 0 || isAboveSuspicion(dossier.reputation)) return undefined;
  return { disposition: 'unknown', ground: 'hosted_url_listed', basis, tie: 'hosted_url' };
}

function activeNeighbours(tie: Tie, { neighbours, evaluation }: Dossier): Listing[] {
  return having(
    'active',
    neighbours.flatMap((neighbour) => (neighbour.tie === tie ? neighbour.listing : [])),
    evaluation,
  );
}

function reflects({ indicator }: Listing, tie: Tie, { subject, reputation, hostReputation }: Dossier): boolean {
  if (tie === 'url_variant') {
    // On a shared service the query names the document, so another query is another document.
    const isShared = hostReputation !== undefined && isAboveSuspicion(hostReputation);
    const [listedQuery, askedQuery] = [indicator, subject].map(({ name }) => name.split('?')[1]);
    return !isShared || listedQuery === askedQuery || (listedQuery === undefined && pathOf(indicator) !== '/');
  }
  // No list names every service that hosts anyone's files, so only its front page reflects on a whole domain.
  const isFrontPage = indicator.name.endsWith(`://${subject.name}/`);
  return tie !== 'hosted_url' || subject.type === 'ip' || reputation.shared === 'tenant' || isFrontPage;
}

const GROUND_OF_STATE: Partial<Record<ListingState, Ground>> = {
  expired: 'expired_listing',
  withdrawn: 'withdrawn_listing',
  context: 'context_only',
  benign: 'context_only',
};

function byPast(dossier: Dossier, aged: readonly Listing[]): Judgement {
  const { subject, evaluation, reputation } = dossier;
  if (aged.length > 0) {
    const lingers =
      subject.type === 'hash' || aged.some((listing) => lifetimesOld(listing, evaluation) < LIFETIMES_OF_SUSPICION);
    if (lingers && !isAboveSuspicion(reputation))
      return { disposition: 'suspicious', ground: 'aged_listing', basis: aged };
    return { disposition: 'unknown', ground: 'decayed_listing', basis: aged };
  }
  const state = overallState(dossier);
  if (state)
    return {
      disposition: 'unknown',
      ground: GROUND_OF_STATE[state] ?? 'context_only',
      basis: having(state, dossier.listings, evaluation),
    };
  return {
    disposition: 'unknown',
    ground: isSharedByMany(reputation) ? 'shared_infrastructure' : 'not_listed',
    basis: [],
  };
}
