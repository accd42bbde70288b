import { compareText, saturate } from '../../domain/index.js';
import { type Edge, edgesTo, type Entity, placeOf, ruleBookOf } from '../../knowledge/index.js';
import { echo, type Environment } from '../environment.js';
import type { Landscape } from '../landscape.js';
import { counted, namesOf } from '../phrases.js';
import { edgeEvidence, type Factors, freshnessOf, levelOf, scoreOf, type Signal } from '../signal.js';
import { RELEVANCE, SUPPRESSION, TECHNIQUES } from '../weights.js';
import { NO_MATCH, type Situation, type WeighedThreat } from './situation.js';
import { signalId } from './threat-signals.js';

/** A technique, and the active threats that use it. */
interface Usage {
  readonly technique: Entity;
  /** Each with its threat's position in the landscape. */
  readonly uses: readonly { readonly position: number; readonly edge: Edge }[];
  readonly lastDay: number;
  /** 0..1: how few of all known actors use it. What everyone does tells a defender little. */
  readonly rarity: number;
}

interface Fit {
  readonly weight: number;
  readonly reason: string;
}

/** A defender can do little about these stages. */
const UNACTIONABLE_STAGES = ['reconnaissance', 'resource-development', 'discovery'];
const CLOUD_PLATFORMS = ['IaaS', 'SaaS', 'Identity Provider', 'Office Suite', 'Containers'];
const THREATS_CITED = 2;
const usages = new WeakMap<Landscape, readonly Usage[]>();

export function techniqueSignals(situation: Situation): Signal[] {
  const isMatched = ({ relevance }: WeighedThreat): boolean => relevance.value > RELEVANCE.platform;
  const anyMatches = situation.threats.some(isMatched);
  return usagesIn(situation.landscape).flatMap((usage) => {
    if (usage.uses.length < 2) return [];
    const isRelevant =
      !anyMatches || usage.uses.some(({ position }) => isMatched(situation.threats[position] as WeighedThreat));
    return isRelevant ? [signalOf('technique_cluster', usage, situation)] : [];
  });
}

export function identitySignals(situation: Situation): Signal[] {
  return usagesIn(situation.landscape)
    .filter(({ technique }) => placeOf(technique).abusesIdentity)
    .map((usage) => signalOf('identity_abuse', usage, situation));
}

function usagesIn(landscape: Landscape): readonly Usage[] {
  let found = usages.get(landscape);
  if (!found) usages.set(landscape, (found = gather(landscape)));
  return found;
}

function gather({ threats }: Landscape): Usage[] {
  const uses = new Map<Entity, { position: number; edge: Edge }[]>();
  threats.forEach(({ reach, through }, position) => {
    for (const edge of through ? [] : reach.techniques) {
      if (!uses.get(edge.to)?.push({ position, edge })) uses.set(edge.to, [{ position, edge }]);
    }
  });
  return [...uses]
    .filter(([technique]) => {
      const { tactics } = placeOf(technique);
      return tactics.length === 0 || tactics.some(({ shortname }) => !UNACTIONABLE_STAGES.includes(shortname));
    })
    .map(([technique, used]) => ({
      technique,
      uses: used,
      lastDay: Math.max(...used.map(({ position }) => threats[position]?.sightings.lastDay ?? 0)),
      rarity: 1 - saturate(edgesTo(technique, 'uses').length, TECHNIQUES.commonAt),
    }));
}

function signalOf(category: 'technique_cluster' | 'identity_abuse', usage: Usage, situation: Situation): Signal {
  const { technique, uses, lastDay, rarity } = usage;
  const { environment, inquiry, threats } = situation;
  const fit = fitOf(technique, environment);
  let shared = 0;
  for (const { position } of uses) shared += threats[position]?.relevance.value ?? 0;
  const ownShare = TECHNIQUES.fitShare[category];
  const factors: Factors = {
    relevance: ownShare * (fit?.weight ?? 0) + (1 - ownShare) * rarity * saturate(shared, TECHNIQUES.relevanceHalfAt),
    activity: saturate(uses.length, TECHNIQUES.threatsHalfAt) * rarity,
    freshness: freshnessOf(lastDay, inquiry.day),
  };
  const isElsewhere = !fit && isOutOfReach(technique, environment);
  const users = (): (WeighedThreat & { edge: Edge })[] =>
    uses
      .map(({ position, edge }) => {
        const { threat, relevance } = threats[position] as WeighedThreat;
        return { threat, relevance, edge };
      })
      .sort(
        (a, b) =>
          b.relevance.value - a.relevance.value ||
          b.threat.sightings.volume - a.threat.sightings.volume ||
          compareText(a.threat.entity.id, b.threat.entity.id),
      );
  const { label, number, abusesIdentity } = placeOf(technique);
  return {
    id: signalId(category, technique.id),
    category,
    topic: number.slice(0, 'T0000'.length) || technique.id,
    score:
      scoreOf(category, factors) *
      (isElsewhere ? SUPPRESSION.otherPlatform : 1) *
      (abusesIdentity && category === 'technique_cluster' ? SUPPRESSION.listedTwice : 1),
    changesAfter(day) {
      const renewed = users().filter(({ threat }) => (threat.sightings.lastDay ?? 0) > day);
      const names = namesOf(renewed.map(({ threat }) => threat.entity));
      return renewed.length > 0 ? [{ text: `new_activity: by ${names}` }] : [];
    },
    describe() {
      const ranked = users();
      const cited = ranked.slice(0, THREATS_CITED);
      const reasons = [
        ...(fit ? [fit.reason] : []),
        ...cited.flatMap(({ relevance }) => relevance.matches[0]?.explain().reason ?? []),
      ];
      return {
        title: `${label}, used by ${namesOf(ranked.map(({ threat }) => threat.entity))}`,
        subject: technique,
        action: isElsewhere ? 'ignore' : category === 'identity_abuse' ? 'review_controls' : 'hunt',
        advice: adviceOn(technique, category, situation),
        confidence: TECHNIQUES.confidenceShare * Math.max(...cited.map(({ edge }) => edge.support)),
        freshness: factors.freshness,
        level: levelOf(TECHNIQUES.volumePerThreat * uses.length),
        reasons: [...new Set(reasons)],
        suppressions: [
          ...(reasons.length === 0 ? [NO_MATCH] : []),
          ...(isElsewhere ? ['other_platform: it applies only to platforms that you did not list'] : []),
        ],
        evidence: cited.flatMap(({ edge, threat }) => [
          ...edgeEvidence(edge),
          ...threat.sightings.evidence.slice(0, 1),
        ]),
        firstDay: undefined,
        lastDay,
        factors: { ...factors, threats: uses.length },
      };
    },
  };
}

/** How the technique itself meets the environment, whoever uses it. */
function fitOf(technique: Entity, environment: Environment): Fit | undefined {
  const surface = environment.surfaceFor(placeOf(technique).number);
  if (surface) {
    const field = surface.isExposed ? 'external_exposure' : 'capabilities';
    return { weight: TECHNIQUES.fit.surface, reason: `${field}: it attacks ${echo(surface.written)}` };
  }
  const cloud = technique.platforms.filter((platform) => CLOUD_PLATFORMS.includes(platform));
  const named = cloud.find((platform) => environment.platforms.names.has(platform));
  // One that works on desktops too is less about the cloud.
  const share = cloud.length / technique.platforms.length;
  if (named)
    return { weight: TECHNIQUES.fit.cloud * share, reason: `cloud_providers: it applies to ${named}, which you use` };
  const hosted = cloud.find((platform) => environment.hosting.names.has(platform));
  return hosted
    ? { weight: TECHNIQUES.fit.hosting * share, reason: `hosting_model: it applies to ${hosted}` }
    : undefined;
}

function isOutOfReach(technique: Entity, { platforms, isOnPremisesOnly }: Environment): boolean {
  if (placeOf(technique).matrix !== 'enterprise-attack') return platforms.isAny || !platforms.run(technique);
  return (
    isOnPremisesOnly &&
    technique.platforms.length > 0 &&
    technique.platforms.every((name) => CLOUD_PLATFORMS.includes(name))
  );
}

function adviceOn(technique: Entity, category: string, { inquiry }: Situation): string {
  const mitigations = namesOf(edgesTo(technique, 'mitigates').map(({ from }) => from));
  const rules = ruleBookOf(inquiry).rulesFor(technique.id).length;
  const hunt = `Ask /v2/hunt-pivots with this subject for its ${rules > 0 ? counted(rules, 'Sigma rule') : 'analytics'}.`;
  const review = mitigations && `Review these controls: ${mitigations}.`;
  return (category === 'identity_abuse' ? [review, hunt] : [hunt, review]).join(' ').trim();
}
