import { abridge, counted } from '../../domain/index.js';
import { ruleBookOf } from '../../knowledge/index.js';
import type { Cluster } from '../landscape.js';
import { type Relevance, relevanceOf } from '../relevance.js';
import type { Sightings } from '../sightings.js';
import {
  activityOf,
  type Factors,
  freshnessOf,
  levelOf,
  scoreOf,
  type Signal,
  type SignalDetails,
  signalId,
} from '../signal.js';
import { ACTIVITY, RELEVANCE, SUPPRESSION } from '../weights.js';
import { NO_MATCH, type Situation, type WeighedThreat } from './situation.js';

const CATEGORY_OF = { actor: 'actor_activity', campaign: 'campaign', malware: 'malware_activity' } as const;

export function threatSignals(type: keyof typeof CATEGORY_OF, situation: Situation): Signal[] {
  return situation.threats
    .filter(({ threat }) => threat.entity.type === type)
    .map((weighed) => threatSignal(CATEGORY_OF[type], weighed, situation));
}

function threatSignal(
  category: (typeof CATEGORY_OF)[keyof typeof CATEGORY_OF],
  { threat: { entity, sightings, through }, relevance }: WeighedThreat,
  { inquiry }: Situation,
): Signal {
  const factors = factorsOf(sightings, relevance, inquiry.day, through ? ACTIVITY.indirect : 1);
  const lowered =
    (relevance.isElsewhere ? SUPPRESSION.otherPlatform : 1) * (through ? SUPPRESSION.indirectActivity : 1);
  return {
    id: signalId(category, entity.id),
    category,
    topic: (through ?? entity).id,
    score: scoreOf(category, factors) * lowered,
    pinned: false,
    cleared: false,
    unreserved: through !== undefined || relevance.isElsewhere,
    changesAfter: (day) => sightings.changesAfter(day),
    describe() {
      const common = commonDetails(sightings, relevance, factors);
      const rules = ruleBookOf(inquiry).rulesFor(entity.id).length;
      const withRules = rules > 0 ? `, and run its ${counted(rules, 'Sigma rule')}` : '';
      if (through) {
        return Object.assign(common, {
          title: `${entity.name}: ${through.name}, the actor behind it, has ${sightings.summary}`,
          subject: entity,
          action: 'monitor',
          advice: `Nothing says that the campaign itself goes on. Use its procedures as a guide to how ${through.name} works.`,
          confidence: common.confidence * ACTIVITY.indirect,
          level: 'none',
          suppressions: [
            ...common.suppressions,
            `indirect_activity: the reports and indicators name only ${through.name}`,
          ],
        } as const);
      }
      const isWorthAHunt = relevance.value > RELEVANCE.platform || common.level === 'widespread';
      const action = relevance.isElsewhere ? 'ignore' : isWorthAHunt ? 'hunt' : 'monitor';
      const advice = {
        hunt: `Hunt for ${entity.name}: ask /v2/hunt-pivots with this subject${withRules}.`,
        monitor: `Keep watching ${entity.name}; little ties it to your environment.`,
        ignore: `${entity.name} runs only on ${entity.platforms.join(' and ')}, which you did not list.`,
      };
      return Object.assign(common, {
        title: `${entity.name} ${common.level === 'observed' ? 'was seen' : 'is active'}: ${sightings.summary}`,
        subject: entity,
        action,
        advice: advice[action],
      } as const);
    },
  };
}

export function clusterSignals(situation: Situation): Signal[] {
  const known = new Map(situation.threats.map(({ threat, relevance }) => [threat.entity.id, relevance]));
  return situation.landscape.clusters.map((cluster) => {
    const relevance =
      known.get(cluster.key) ?? relevanceOf(undefined, cluster.reach, situation.environment, situation.inventory);
    return clusterSignal(cluster, relevance, situation);
  });
}

function clusterSignal(
  { key, name, subject, sightings }: Cluster,
  relevance: Relevance,
  { inquiry }: Situation,
): Signal {
  const factors = factorsOf(sightings, relevance, inquiry.day, 1);
  return {
    id: signalId('ioc_cluster', key),
    category: 'ioc_cluster',
    topic: subject?.id ?? key,
    score: scoreOf('ioc_cluster', factors) * (relevance.isElsewhere ? SUPPRESSION.otherPlatform : 1),
    pinned: false,
    cleared: false,
    unreserved: false,
    changesAfter: (day) => sightings.changesAfter(day),
    describe: () =>
      Object.assign(commonDetails(sightings, relevance, factors), {
        title: `${counted(sightings.indicators, 'fresh indicator')} of ${abridge(name, 160)}`,
        subject,
        action: relevance.isElsewhere ? 'monitor' : 'hunt',
        advice: `Sweep DNS, proxy and endpoint logs for them.${subject ? ' /v2/relationships lists them for this subject, as type ioc.' : ''}`,
      } as const),
  };
}

function factorsOf({ volume, lastDay }: Sightings, { value }: Relevance, today: number, share: number): Factors {
  return { relevance: value, activity: share * activityOf(volume), freshness: freshnessOf(lastDay, today) };
}

function commonDetails(
  sightings: Sightings,
  { matches, isElsewhere }: Relevance,
  factors: Factors,
): Omit<SignalDetails, 'title' | 'subject' | 'action' | 'advice'> {
  const explained = matches.map((match) => match.explain());
  return {
    confidence: sightings.confidence,
    freshness: factors.freshness,
    level: levelOf(sightings.volume),
    reasons: explained.map(({ reason }) => reason),
    suppressions: [
      ...(matches.length === 0 ? [NO_MATCH] : []),
      ...(isElsewhere ? ['other_platform: it runs only on platforms that you did not list'] : []),
    ],
    evidence: [...sightings.evidence.slice(0, 3), ...explained.flatMap(({ evidence }) => evidence)],
    firstDay: sightings.firstDay,
    lastDay: sightings.lastDay,
    factors,
  };
}
