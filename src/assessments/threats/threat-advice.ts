import { dateOf, listed, THREAT_TYPES } from '../../domain/index.js';
import type { ThreatFacts } from './threat-facts.js';
import type { Tie } from './threat-profile.js';

const NAMED_IN_ADVICE = 4;
/** Sources lag and groups go unreported for years, so old news is never called the end of a threat. */
const RECENT_DAYS = 730;
const WORTH_HUNTING_DAYS = 5 * 365;

export function isRecent({ latest, day }: ThreatFacts, withinDays = RECENT_DAYS): boolean {
  return latest !== undefined && day - latest.day <= withinDays;
}

export function actionTypeFor(facts: ThreatFacts): string {
  const { entity, techniques, malware, users } = facts;
  if (!isRecent(facts, WORTH_HUNTING_DAYS)) return 'monitor';
  if (entity.type === 'malware' || techniques.length + malware.length + facts.recentIndicatorCount > 0) return 'hunt';
  return users.length > 0 ? 'review_controls' : 'monitor';
}

export function actionsAgainst(facts: ThreatFacts): string[] {
  const { entity, knownExploited, techniques, malware, detections, mitigations, users } = facts;
  const advice = (ties: readonly Tie[], sentence: (names: string) => string): string[] =>
    ties.length > 0 ? [sentence(listed(ties.map(labelOf), NAMED_IN_ADVICE))] : [];
  const exploited =
    entity.type === 'technique' ? 'whose exploitation involves this technique' : `which ${entity.name} has exploited`;
  // What an attacker does in preparation shows in none of the victim's logs.
  const huntable = techniques.filter((tie) => !tie.entity.platforms.includes('PRE'));
  return [
    ...advice(knownExploited, (names) => `Check your exposure to ${names}, ${exploited}.`),
    ...(facts.recentIndicatorCount > 0
      ? [`Sweep your logs for its ${facts.recentIndicatorCount} recent indicators, which its ioc relationships list.`]
      : []),
    ...advice(huntable, (names) => `Hunt for its best-attested techniques: ${names}.`),
    ...advice(malware, (names) => `Confirm that you would detect its tools: ${names}.`),
    ...advice(detections, (names) => `Detect it with ${names}.`),
    ...advice(mitigations, (names) => `Review these mitigations: ${names}.`),
    ...advice(users, (names) => `Assess the threats tied to it: ${names}.`),
    THREAT_TYPES.has(entity.type)
      ? `Watch for new reports and indicators of ${entity.name}.`
      : `Watch for new reports that name ${entity.name}.`,
  ];
}

export function caveatsOn(facts: ThreatFacts): string[] {
  const { entity, latest, sectorMatches, regionMatches, sources } = facts;
  const isThreat = THREAT_TYPES.has(entity.type);
  const caveats: [boolean, string][] = [
    [!entity.active, 'Its source has retired this entry and no longer keeps it up to date.'],
    [!latest, 'No source dates any activity of it in the period, so how active it is remains unknown.'],
    [
      isThreat && !!latest && !isRecent(facts),
      `The last dated sign of it is from ${dateOf(latest?.day ?? 0)}. It may have ended, go by another name, or be missing from newer sources.`,
    ],
    [
      isThreat && !sectorMatches && !regionMatches,
      'This is the threat in general. Say your sector and regions to weigh it for you.',
    ],
    [sectorMatches?.length === 0, 'No source ties it to the sectors given, which does not mean that it spares them.'],
    [regionMatches?.length === 0, 'No source ties it to the regions given, which does not mean that it spares them.'],
    [sources.length === 1, `Only one source describes it: ${sources[0]}.`],
  ];
  return caveats.filter(([applies]) => applies).map(([, caveat]) => caveat);
}

function labelOf({ entity: { type, name, externalIds } }: Tie): string {
  const [id] = externalIds;
  return id && type !== 'malware' && type !== 'actor' ? `${name} (${id})` : name;
}
