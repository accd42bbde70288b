import { type Day, readGeography } from '../../domain/index.js';
import { sectorIdsOf } from '../../evidence/index.js';
import type { Entity, Inquiry } from '../../knowledge/index.js';
import type { AssessmentTask } from '../assessor.js';
import { type Sign, signsOf, type Signs } from './threat-signs.js';
import { profileOf, type ThreatProfile, type Tie } from './threat-profile.js';

/** A threat's profile within the period asked about, and where it meets the caller's context. */
export interface ThreatFacts extends Omit<ThreatProfile, 'activity'>, Omit<Signs, 'latest'> {
  readonly entity: Entity;
  /** The day from which ages are counted: today, or the end of a period that is over. */
  readonly day: Day;
  readonly latest: Sign | undefined;
  /** Undefined when the caller named none. */
  readonly sectorMatches: readonly Tie[] | undefined;
  readonly regionMatches: readonly Tie[] | undefined;
}

export function factsOf(entity: Entity, { period, request }: AssessmentTask, inquiry: Inquiry): ThreatFacts {
  const profile = profileOf(entity);
  const day = Math.min(inquiry.day, period.end);
  const inPeriod = (when: Day | undefined): boolean =>
    when === undefined || (when >= period.start && when <= period.end);
  const within = (ties: readonly Tie[]): readonly Tie[] =>
    request.time_range ? ties.filter((tie) => inPeriod(tie.day)) : ties;
  const { targeted_industries: industries = [], targeted_regions: regions = [] } = request.context ?? {};
  const sectorIds = new Set(industries.flatMap((industry) => [...(sectorIdsOf(industry, inquiry) ?? [])]));
  const countryIds = new Set(regions.flatMap((region) => readGeography(region)));
  const signs = signsOf(entity, period.start, day, inquiry);
  const stated = profile.activity.find((sign) => sign.day <= day && inPeriod(sign.day));
  return {
    ...profile,
    ...signs,
    entity,
    day,
    techniques: within(profile.techniques),
    malware: within(profile.malware),
    exploitedCves: within(profile.exploitedCves),
    knownExploited: within(profile.knownExploited),
    users: within(profile.users),
    latest: (signs.latest?.day ?? -Infinity) > (stated?.day ?? -Infinity) ? signs.latest : stated,
    sources: [...new Set([...profile.sources, ...signs.sources])].sort(),
    sectorMatches: industries.length > 0 ? profile.sectors.filter((tie) => sectorIds.has(tie.entity.id)) : undefined,
    regionMatches: regions.length > 0 ? profile.countries.filter((tie) => countryIds.has(tie.entity.id)) : undefined,
  };
}
