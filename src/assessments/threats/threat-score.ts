import { decay, saturate } from '../../domain/index.js';
import type { EvidenceRef, ScoreComponent } from '../verdict.js';
import type { ThreatFacts } from './threat-facts.js';

/** The most that each component adds. What a threat is doing now counts for more than what it once did. */
const WEIGHTS = {
  documented: 0.1,
  capability: 0.2,
  prevalence: 0.2,
  exploitation: 0.12,
  recent_activity: 0.25,
  recent_reports: 0.08,
  recent_indicators: 0.17,
  sector_match: 0.15,
  region_match: 0.08,
};

/** The counts at which a component reaches half its weight. */
const HALF_AT = { capability: 40, prevalence: 10, exploitation: 4, reports: 3, indicators: 10 };
const ACTIVITY_HALF_LIFE_DAYS = 545;
/** More than any detail level shows. */
const MOST_EVIDENCE = 41;

export function scoreThreat(facts: ThreatFacts): ScoreComponent[] {
  const {
    records,
    techniques,
    malware,
    users,
    exploitedCves,
    knownExploited,
    latest,
    sectorMatches = [],
    regionMatches = [],
  } = facts;
  const shares: [keyof typeof WEIGHTS, number, EvidenceRef[]][] = [
    ['documented', Math.sign(records.length), records.slice(0, MOST_EVIDENCE)],
    [
      'capability',
      saturate(techniques.length + 2 * malware.length, HALF_AT.capability),
      evidenceOf(malware, techniques),
    ],
    ['prevalence', saturate(users.length, HALF_AT.prevalence), evidenceOf(users)],
    [
      'exploitation',
      saturate(exploitedCves.length + knownExploited.length, HALF_AT.exploitation),
      evidenceOf(knownExploited, exploitedCves),
    ],
    [
      'recent_activity',
      latest ? decay(facts.day - latest.day, ACTIVITY_HALF_LIFE_DAYS) : 0,
      evidenceOf(latest ? [latest] : []),
    ],
    ['recent_reports', saturate(facts.recentReports.length, HALF_AT.reports), evidenceOf(facts.recentReports)],
    ['recent_indicators', saturate(facts.recentIndicatorCount, HALF_AT.indicators), evidenceOf(facts.recentIndicators)],
    ['sector_match', Math.sign(sectorMatches.length), evidenceOf(sectorMatches)],
    ['region_match', Math.sign(regionMatches.length), evidenceOf(regionMatches)],
  ];
  return shares
    .filter(([, share]) => share > 0)
    .map(([name, share, evidence]) => ({ name, value: WEIGHTS[name] * share, evidence }));
}

/** Rises with the number of records and of independent sources behind the verdict. */
export function confidenceIn({ records, techniques, malware, users, sources, latest }: ThreatFacts): number {
  const statements = records.length + techniques.length + malware.length + users.length;
  return statements === 0
    ? 0
    : 0.2 + 0.4 * saturate(statements, 10) + 0.3 * saturate(sources.length, 1) + (latest ? 0.1 : 0);
}

function evidenceOf(...lists: (readonly { readonly evidence: EvidenceRef }[])[]): EvidenceRef[] {
  const references = new Set<EvidenceRef>();
  for (const list of lists)
    for (const { evidence } of list.slice(0, MOST_EVIDENCE - references.size)) references.add(evidence);
  return [...references];
}
