import { compareText, counted, namesOf, saturate } from '../../domain/index.js';
import { type Edge, edgesTo, type Entity, ruleBookOf } from '../../knowledge/index.js';
import { echo, type Environment } from '../environment.js';
import { edgeEvidence, type Factors, levelOf, scoreOf, type Signal, type SignalDetails, signalId } from '../signal.js';
import { RELEVANCE, SUPPRESSION, TECHNIQUES } from '../weights.js';
import { NO_MATCH, type Situation, type WeighedThreat } from './situation.js';
import { type Usage, usagesIn } from './technique-usage.js';

type TechniqueCategory = keyof typeof TECHNIQUES.fitShare;

interface Fit {
  readonly weight: number;
  reason(): string;
}

interface Weighed {
  readonly category: TechniqueCategory;
  readonly usage: Usage;
  readonly fit: Fit | undefined;
  readonly factors: Factors;
  readonly isElsewhere: boolean;
}

interface User extends WeighedThreat {
  readonly edge: Edge;
}

const THREATS_CITED = 2;

export function techniqueSignals(situation: Situation): Signal[] {
  const isMatched = situation.threats.map(({ relevance }) => relevance.value > RELEVANCE.platform);
  const anyMatches = isMatched.includes(true);
  return usagesIn(situation.landscape)
    .filter(({ uses }) => uses.length >= 2 && (!anyMatches || uses.some(({ position }) => isMatched[position])))
    .map((usage) => signalOf(weigh('technique_cluster', usage, situation), situation));
}

export function identitySignals(situation: Situation): Signal[] {
  return usagesIn(situation.landscape)
    .filter(({ place }) => place.abusesIdentity)
    .map((usage) => signalOf(weigh('identity_abuse', usage, situation), situation));
}

function weigh(category: TechniqueCategory, usage: Usage, { environment, threats }: Situation): Weighed {
  const { uses, freshness, rarity } = usage;
  const fit = fitOf(usage, environment);
  let shared = 0;
  for (const { position } of uses) shared += threats[position]?.relevance.value ?? 0;
  const ownShare = TECHNIQUES.fitShare[category];
  const factors: Factors = {
    relevance: ownShare * (fit?.weight ?? 0) + (1 - ownShare) * rarity * saturate(shared, TECHNIQUES.relevanceHalfAt),
    activity: saturate(uses.length, TECHNIQUES.threatsHalfAt) * rarity,
    freshness,
  };
  return { category, usage, fit, factors, isElsewhere: !fit && isOutOfReach(usage, environment) };
}

function signalOf(weighed: Weighed, situation: Situation): Signal {
  const { category, usage, factors, isElsewhere } = weighed;
  const { technique, place } = usage;
  let users: readonly User[] | undefined;
  return {
    id: signalId(category, technique.id),
    category,
    topic: place.family || technique.id,
    score:
      scoreOf(category, factors) *
      (isElsewhere ? SUPPRESSION.otherPlatform : 1) *
      (place.abusesIdentity && category === 'technique_cluster' ? SUPPRESSION.listedTwice : 1),
    pinned: false,
    cleared: false,
    unreserved: false,
    changesAfter(day) {
      const renewed = (users ??= usersOf(usage, situation)).filter(
        ({ threat }) => (threat.sightings.lastDay ?? 0) > day,
      );
      return renewed.length > 0 ? [{ text: `new_activity: by ${namesOfUsers(renewed)}` }] : [];
    },
    describe: () => describe(weighed, (users ??= usersOf(usage, situation)), situation),
  };
}

/** The most relevant first. */
function usersOf({ uses }: Usage, { threats }: Situation): User[] {
  return uses
    .map(({ position, edge }) => {
      const { threat, relevance } = threats[position] as WeighedThreat;
      return { threat, relevance, edge };
    })
    .sort(
      (a, b) =>
        Math.sign(b.relevance.value - a.relevance.value) ||
        b.threat.sightings.volume - a.threat.sightings.volume ||
        compareText(a.threat.entity.id, b.threat.entity.id),
    );
}

function namesOfUsers(users: readonly User[]): string {
  return namesOf(users.map(({ threat }) => threat.entity));
}

function describe(weighed: Weighed, users: readonly User[], situation: Situation): SignalDetails {
  const { category, usage, fit, factors, isElsewhere } = weighed;
  const { relevance, activity, freshness } = factors;
  const cited = users.slice(0, THREATS_CITED);
  const reasons = [fit?.reason(), ...cited.map((user) => user.relevance.matches[0]?.explain().reason)].filter(
    (reason) => reason !== undefined,
  );
  return {
    title: `${usage.place.label}, used by ${namesOfUsers(users)}`,
    subject: usage.technique,
    action: isElsewhere ? 'ignore' : category === 'identity_abuse' ? 'review_controls' : 'hunt',
    advice: adviceOn(usage.technique, category, situation),
    confidence: TECHNIQUES.confidenceShare * Math.max(...cited.map(({ edge }) => edge.support)),
    freshness,
    level: levelOf(TECHNIQUES.volumePerThreat * users.length),
    reasons: [...new Set(reasons)],
    suppressions: [
      reasons.length === 0 && NO_MATCH,
      isElsewhere && 'other_platform: it applies only to platforms that you did not list',
    ].filter((reason) => reason !== false),
    evidence: cited.flatMap(({ edge, threat }) => [...edgeEvidence(edge), ...threat.sightings.evidence.slice(0, 1)]),
    firstDay: undefined,
    lastDay: usage.lastDay,
    factors: { relevance, activity, freshness, threats: users.length },
  };
}

/** How the technique itself meets the environment, whoever uses it. */
function fitOf({ technique, place, cloudPlatforms }: Usage, environment: Environment): Fit | undefined {
  const surface = environment.surfaceFor(place);
  if (surface) {
    const field = surface.isExposed ? 'external_exposure' : 'capabilities';
    return { weight: TECHNIQUES.fit.surface, reason: () => `${field}: it attacks ${echo(surface.written)}` };
  }
  if (cloudPlatforms.length === 0) return undefined;
  const named = cloudPlatforms.find((platform) => environment.platforms.names.has(platform));
  // One that works on desktops too is less about the cloud.
  const share = cloudPlatforms.length / technique.platforms.length;
  if (named) {
    const reason = (): string => `cloud_providers: it applies to ${named}, which you use`;
    return { weight: TECHNIQUES.fit.cloud * share, reason };
  }
  const hosted = cloudPlatforms.find((platform) => environment.hosting.names.has(platform));
  return hosted
    ? { weight: TECHNIQUES.fit.hosting * share, reason: () => `hosting_model: it applies to ${hosted}` }
    : undefined;
}

function isOutOfReach({ technique, place, cloudPlatforms }: Usage, environment: Environment): boolean {
  const { platforms, isOnPremisesOnly } = environment;
  if (place.matrix !== 'enterprise-attack') return platforms.isAny || !platforms.canRun(technique);
  return isOnPremisesOnly && cloudPlatforms.length > 0 && cloudPlatforms.length === technique.platforms.length;
}

function adviceOn(technique: Entity, category: TechniqueCategory, { inquiry }: Situation): string {
  const mitigations = namesOf(edgesTo(technique, 'mitigates').map(({ from }) => from));
  const rules = ruleBookOf(inquiry).rulesFor(technique.id).length;
  const hunt = `Ask /v2/hunt-pivots with this subject for its ${rules > 0 ? counted(rules, 'Sigma rule') : 'analytics'}.`;
  const review = mitigations && `Review these controls: ${mitigations}.`;
  return (category === 'identity_abuse' ? [review, hunt] : [hunt, review]).join(' ').trim();
}
