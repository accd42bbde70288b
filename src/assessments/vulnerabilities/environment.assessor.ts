import { Injectable } from '@nestjs/common';
import { type Applicability, counted, type Identity, isObservableType } from '../../domain/index.js';
import {
  type CveFacts,
  Cves,
  edgesFrom,
  edgesTo,
  type Entity,
  graphOf,
  type Inquiry,
  isSetting,
  signalsOfCve,
  vulnerabilityIndexOf,
} from '../../knowledge/index.js';
import type { AssessmentTask, Assessor } from '../assessor.js';
import { IocAssessor } from '../ioc/ioc.assessor.js';
import { ThreatAssessor } from '../threats/threat.assessor.js';
import type { ScoreComponent, Verdict } from '../verdict.js';
import type { EnvironmentAssessmentRequest, ProductApplicability } from './assessment.dto.js';
import { caveatsOn, CVE_NEEDS, rationaleOf } from './cve.assessor.js';
import { actionsFor, conditionsOf } from './environment-advice.js';
import { environmentFactors } from './environment-factors.js';
import { type Exploitation, exploitationOf, scoreOf } from './exploitation.js';
import { judgeInventory } from './judge-inventory.js';
import type { JudgedProduct } from './product-finding.js';
import { assumptionsOf, closingActions, standingComponent, STANDINGS } from './standing.js';

type Task = AssessmentTask<EnvironmentAssessmentRequest, Identity | undefined>;

const ACTION_TYPES: Record<Applicability, string> = {
  affected: 'patch',
  unknown: 'validate_exposure',
  unaffected: 'monitor',
};
/** The share of a threat's own score that counts where none of its CVEs weighs more. */
const THREAT_SHARE = 0.8;
const CVES_PER_LIST_ITEM = 10;

/** Judges an inventory against one CVE, the CVEs that a threat exploits, or all that are known to be exploited. */
@Injectable()
export class EnvironmentAssessor implements Assessor<EnvironmentAssessmentRequest, Identity | undefined> {
  readonly subjectTypes = undefined;

  constructor(
    private readonly cves: Cves,
    private readonly threats: ThreatAssessor,
    private readonly indicators: IocAssessor,
  ) {}

  async assess(task: Task, inquiry: Inquiry): Promise<Verdict> {
    const { subject, request, listLimit } = task;
    const environment = request.environment_context;
    const entity = subject && graphOf(inquiry).entity(subject.id);
    const scope = await this.cvesOf(subject, entity, inquiry);
    const cve = subject?.type === 'cve' ? scope?.[0] : undefined;
    const { products, counts, isComplete, standing, applicability, cveCount } = judgeInventory(
      task,
      scope,
      vulnerabilityIndexOf(inquiry),
    );
    const open = products.filter(({ finding }) => finding.status === applicability);
    const worst = worstOf(cve ? [cve] : open.flatMap(({ finding }) => finding.cves.slice(0, 2)), task, inquiry);
    const threat = subject && !cve ? await this.threatVerdict({ ...task, subject }, inquiry) : undefined;

    const { share, bonus, mostUrgent, certainty } = STANDINGS[standing];
    const ofCves =
      worst && !worst.facts.rejected
        ? [...scaled(worst.components, share), ...standingComponent(standing, bonus, open.length, worst)]
        : [];
    const ofThreat = scaled(threat?.components ?? [], THREAT_SHARE);
    const threatLeads = threat !== undefined && scoreOf(ofThreat) >= scoreOf(ofCves);
    const base = threatLeads ? ofThreat : ofCves;
    // A threat's own score has weighed its targets already.
    const behind = threatLeads ? [] : entity && !cve ? [entity] : (worst?.threats ?? []);
    const factors = cve?.rejected
      ? []
      : scaled(environmentFactors(environment, behind), threat ? 1 : share / STANDINGS.product_affected.share);
    const conditions = conditionsOf(products);
    const cveLimit = listLimit * CVES_PER_LIST_ITEM;
    const exposure = environment.critical_asset_exposure ?? 'medium';

    return {
      components: [...base, ...factors],
      mostUrgent: cve?.rejected
        ? 'none'
        : threatLeads && applicability !== 'affected'
          ? (threat.mostUrgent ?? 'immediate')
          : mostUrgent,
      confidence: threatLeads ? threat.confidence : (worst?.confidence ?? 0),
      actionConfidence: threatLeads && applicability !== 'affected' ? undefined : certainty,
      actionType: cve?.rejected
        ? 'monitor'
        : threat && scope?.length === 0
          ? threat.actionType
          : ACTION_TYPES[applicability],
      signals: {
        ...threat?.signals,
        ...(cve && signalsOfCve(cve, exposure === 'none' ? 'low' : exposure)),
        applicability,
      },
      rationaleCodes: [
        ...new Set([
          standing,
          ...(worst ? rationaleOf(worst.facts, worst) : []),
          ...(threat?.rationaleCodes ?? []),
          ...factors.map(({ name }) => name),
        ]),
      ],
      actions: cve?.rejected
        ? [`No action is called for on ${cve.name}.`]
        : [
            ...actionsFor(scope?.length === 0 ? [] : products, listLimit),
            ...closingActions(standing, products.length),
            ...(threat?.actions ?? []),
          ],
      caveats: [
        ...(cve && worst ? caveatsOn(cve, worst) : (threat?.caveats ?? [])),
        ...(!subject && request.query ? ['The query names no entity.'] : []),
        ...(cve ? [] : [scopeCaveat(subject, scope)]),
        ...(request.environment ? ['The free text in "environment" was not read.'] : []),
      ],
      evidence: [...(worst?.evidence ?? []), ...(threat?.evidence ?? [])],
      metadata: {
        applicability: products.map((product) => present(product, cveLimit)),
        applicability_counts: counts,
        cves_assessed: cveCount,
        leading_cve: worst?.facts.name ?? null,
        inventory_complete: isComplete,
        environment_text_evaluated: false,
        environment: request.environment,
        evidence_support: worst?.support ?? 'none',
        conditional_on: [...assumptionsOf(standing), ...conditions],
      },
      truncated: products.some(
        ({ finding }) => Math.max(finding.cveNames.length, finding.unconfirmedNames.length) > cveLimit,
      ),
      needs: [...new Set([...CVE_NEEDS, ...(threat?.needs ?? [])])],
      debug: { standing, share_of_cve_score: share },
    };
  }

  /** Undefined: all that are known to be exploited. A sector or a country says who asks, and narrows nothing. */
  private async cvesOf(
    subject: Identity | undefined,
    entity: Entity | undefined,
    inquiry: Inquiry,
  ): Promise<CveFacts[] | undefined> {
    if (!subject || isSetting(subject.type)) return undefined;
    const cves = subject.type === 'cve' ? [subject] : cvesExploitedBy(entity);
    return Promise.all(cves.map((cve) => this.cves.facts(cve, inquiry)));
  }

  private threatVerdict(
    task: AssessmentTask<EnvironmentAssessmentRequest>,
    inquiry: Inquiry,
  ): Verdict | Promise<Verdict> {
    if (isObservableType(task.subject.type)) return this.indicators.assess(task, inquiry);
    const {
      context,
      environment_context: { sector, regions = [] },
    } = task.request;
    const targets = {
      targeted_industries: [...(context?.targeted_industries ?? []), ...(sector ? [sector] : [])],
      targeted_regions: [...(context?.targeted_regions ?? []), ...regions],
    };
    return this.threats.assess({ ...task, request: { ...task.request, context: targets } }, inquiry);
  }
}

function scopeCaveat(subject: Identity | undefined, scope: readonly CveFacts[] | undefined): string {
  if (!subject || !scope) return 'Only CVEs known to be exploited were assessed.';
  const assessed =
    scope.length === 0
      ? 'No source ties a CVE to the subject, so no product was judged.'
      : `Only the ${counted(scope.length, 'CVE')} that sources tie to ${subject.name} counted, and it may exploit others.`;
  return `${assessed} Leave the subject out to check every known-exploited CVE.`;
}

/** An actor exploits what its campaigns do. */
function cvesExploitedBy(threat: Entity | undefined): Entity[] {
  const agents = threat ? [threat, ...edgesTo(threat, 'attributed_to').map(({ from }) => from)] : [];
  return [...new Set(agents.flatMap((agent) => edgesFrom(agent, 'exploits').map(({ to }) => to)))].filter(
    ({ type }) => type === 'cve',
  );
}

function worstOf(
  cves: readonly CveFacts[],
  { period }: Task,
  inquiry: Inquiry,
): (Exploitation & { facts: CveFacts }) | undefined {
  const graph = graphOf(inquiry);
  return [...new Set(cves)]
    .map((facts) => ({ facts, ...exploitationOf(facts, graph.entity(facts.id), inquiry.day, period) }))
    .sort((a, b) => scoreOf(b.components) - scoreOf(a.components) || (a.facts.id < b.facts.id ? 1 : -1))[0];
}

function scaled(components: readonly ScoreComponent[], share: number): ScoreComponent[] {
  return components.map((component) => ({ ...component, value: component.value * share }));
}

function present({ entry, finding }: JudgedProduct, cveLimit: number): ProductApplicability {
  return {
    product: entry,
    status: finding.status,
    reason: finding.reason,
    cves: finding.cveNames.slice(0, cveLimit),
    unconfirmed_cves: finding.unconfirmedNames.slice(0, cveLimit),
    matched_range: finding.range ?? null,
    fixed_in: finding.fixedIn ?? null,
    product_match: finding.match,
    decided_by: finding.by ?? null,
  };
}
