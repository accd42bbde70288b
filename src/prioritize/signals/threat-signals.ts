import { counted } from '../../domain/index.js';
import { ruleBookOf } from '../../knowledge/index.js';
import { scoreOf, type Signal, signalId } from '../signal.js';
import { ACTIVITY, RELEVANCE, SUPPRESSION } from '../weights.js';
import { commonDetails, factorsOf } from './sighted.js';
import type { Situation, WeighedThreat } from './situation.js';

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
