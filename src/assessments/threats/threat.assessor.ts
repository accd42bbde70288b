import { Injectable } from '@nestjs/common';
import { dateOf, type EntityType } from '../../domain/index.js';
import { graphOf, type Inquiry } from '../../knowledge/index.js';
import { sourcesOfType } from '../../resolution/index.js';
import type { AssessmentTask, Assessor } from '../assessor.js';
import type { Verdict } from '../verdict.js';
import { actionsAgainst, actionTypeFor, caveatsOn, isRecent } from './threat-advice.js';
import { factsOf } from './threat-facts.js';
import { profileOf, type Tie } from './threat-profile.js';
import { confidenceIn, scoreThreat } from './threat-score.js';

const DEFENCES: readonly EntityType[] = [
  'mitigation',
  'detection_strategy',
  'analytic',
  'data_component',
  'data_source',
];

/** Judges whatever the graph holds by its capability, its spread and how lately it was seen. */
@Injectable()
export class ThreatAssessor implements Assessor {
  readonly subjectTypes: readonly EntityType[] | undefined = undefined;

  assess(task: AssessmentTask, inquiry: Inquiry): Verdict {
    const { subject, listLimit } = task;
    const needs = sourcesOfType(subject.type);
    const entity = graphOf(inquiry).entity(subject.id);
    if (!entity)
      return {
        ...NO_VERDICT,
        needs,
        rationaleCodes: ['nothing_known'],
        caveats: [`No source says anything of ${subject.name}.`],
      };
    if (DEFENCES.includes(entity.type)) {
      const actions = [`${entity.name} is a defence. Ask for its relationships to see the techniques that it covers.`];
      return {
        ...NO_VERDICT,
        needs,
        confidence: 1,
        rationaleCodes: ['not_a_threat'],
        actions,
        evidence: profileOf(entity).records,
      };
    }

    const facts = factsOf(entity, task, inquiry);
    const components = scoreThreat(facts);
    const {
      techniques,
      malware,
      users,
      campaigns,
      exploitedCves,
      knownExploited,
      sectors,
      countries,
      origins,
      latest,
    } = facts;
    const names = (ties: readonly Tie[]): string[] => ties.slice(0, listLimit).map((tie) => tie.entity.name);
    return {
      components,
      // Only a threat that is known to aim at the caller is a reason to drop everything.
      mostUrgent: facts.sectorMatches?.length ? 'immediate' : 'this_week',
      confidence: confidenceIn(facts),
      actionType: actionTypeFor(facts),
      signals: {
        activity: latest ? (isRecent(facts) ? 'recent' : 'not_recent') : 'unknown',
        last_seen: latest ? dateOf(latest.day) : null,
        technique_count: techniques.length,
        malware_count: malware.length,
        campaign_count: campaigns.length,
        associated_threat_count: users.length,
        exploited_cve_count: exploitedCves.length,
        known_exploited_cve_count: knownExploited.length,
        recent_report_count: facts.recentReports.length,
        recent_indicator_count: facts.recentIndicatorCount,
        sector_match: facts.sectorMatches ? facts.sectorMatches.length > 0 : null,
        region_match: facts.regionMatches ? facts.regionMatches.length > 0 : null,
      },
      rationaleCodes: components.length > 0 ? components.map(({ name }) => name) : ['nothing_known'],
      actions: actionsAgainst(facts),
      caveats: caveatsOn(facts),
      metadata: {
        origin_countries: names(origins),
        target_sectors: names(sectors),
        target_countries: names(countries),
        exploited_cves: names(exploitedCves),
        sources: facts.sources,
      },
      truncated: [origins, sectors, countries, exploitedCves].some(({ length }) => length > listLimit),
      needs,
      debug: { days_since_last_seen: latest ? facts.day - latest.day : null, record_count: facts.records.length },
    };
  }
}

@Injectable()
export class ActorAssessor extends ThreatAssessor {
  override readonly subjectTypes: readonly EntityType[] = ['actor'];
}

const NO_VERDICT = {
  components: [],
  confidence: 0,
  actionType: 'monitor',
  signals: {},
  actions: [],
  caveats: [],
} satisfies Partial<Verdict>;
