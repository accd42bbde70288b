import { Injectable } from '@nestjs/common';
import { type Applicability, dayOf, type Identity, isObservableType, type ProductEntry } from '../../domain/index.js';
import {
  type CveFacts,
  Cves,
  edgesFrom,
  edgesTo,
  type Entity,
  graphOf,
  type Inquiry,
  type ProductExposures,
  signalsOfCve,
  vulnerabilityIndexOf,
} from '../../knowledge/index.js';
import type { AssessmentTask, Assessor } from '../assessor.js';
import { IocAssessor } from '../ioc/ioc.assessor.js';
import { ThreatAssessor } from '../threats/threat.assessor.js';
import type { ScoreComponent, Verdict } from '../verdict.js';
import type { EnvironmentAssessmentRequest, ProductApplicability } from './assessment.dto.js';
import { caveatsOn, CVE_NEEDS, rationaleOf } from './cve.assessor.js';
import { actionsFor, conditionsOf, type JudgedProduct } from './environment-advice.js';
import { environmentFactors } from './environment-factors.js';
import { type Exploitation, exploitationOf, scoreOf } from './exploitation.js';
import { catalogueFindingOf, findingOf, type ProductFinding } from './product-finding.js';
import { assumptionsOf, closingActions, standingComponent, standingOf, STANDINGS } from './standing.js';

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
  private readonly catalogueFindings = new WeakMap<ProductExposures, ProductFinding>();

  constructor(
    private readonly cves: Cves,
    private readonly threats: ThreatAssessor,
    private readonly indicators: IocAssessor,
  ) {}

  async assess(task: Task, inquiry: Inquiry): Promise<Verdict> {
    const { subject, request, listLimit } = task;
    const environment = request.environment_context;
    const flags = [request.inventory_complete, environment.inventory_complete];
    const isComplete = flags.includes(true) && !flags.includes(false);
    const entity = subject && graphOf(inquiry).entity(subject.id);
    const scope =
      subject &&
      (await Promise.all(
        (subject.type === 'cve' ? [subject] : cvesExploitedBy(entity)).map((cve) => this.cves.facts(cve, inquiry)),
      ));
    const cve = subject?.type === 'cve' ? scope?.[0] : undefined;
    const isInPeriod = periodTest(task.period);
    const products = (environment.products ?? []).map((entry) => ({
      entry,
      finding: this.findingOf(entry, scope, isInPeriod, inquiry),
    }));

    const counts = { affected: 0, unaffected: 0, unknown: 0 };
    for (const { finding } of products) counts[finding.status]++;
    const standing = standingOf(products, counts, isComplete);
    const applicability =
      counts.affected > 0 ? 'affected' : standing === 'inventory_unaffected' ? 'unaffected' : 'unknown';
    const open = products.filter(({ finding }) => finding.status === applicability);
    const worst = worstOf(cve ? [cve] : open.flatMap(({ finding }) => finding.cves.slice(0, 2)), task, inquiry);
    const threat = subject && !cve ? await this.threatVerdict({ ...task, subject }, inquiry) : undefined;

    const { share, bonus, mostUrgent, certainty } = STANDINGS[standing];
    const ofCves =
      worst && !worst.facts.rejected
        ? [...scaled(worst.components, share), ...standingComponent(standing, bonus, open.length, worst.facts)]
        : [];
    const ofThreat = scaled(threat?.components ?? [], THREAT_SHARE);
    const threatLeads = threat !== undefined && scoreOf(ofThreat) >= scoreOf(ofCves);
    const base = threatLeads ? ofThreat : ofCves;
    const behind = entity && !cve ? [entity] : (worst?.threats ?? []);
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
        ...(subject
          ? []
          : [`${request.query ? 'The query names no entity. ' : ''}Only CVEs known to be exploited were assessed.`]),
        ...(request.environment ? ['The free text in "environment" was not read.'] : []),
      ],
      evidence: [...(worst?.facts.evidence ?? []), ...(threat?.evidence ?? [])],
      metadata: {
        applicability: products.map((product) => present(product, cveLimit)),
        applicability_counts: counts,
        cves_assessed: (scope ?? vulnerabilityIndexOf(inquiry).knownExploited.filter(isInPeriod ?? Boolean)).length,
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

  private findingOf(
    entry: ProductEntry,
    scope: readonly CveFacts[] | undefined,
    isInPeriod: ((cve: CveFacts) => boolean) | undefined,
    inquiry: Inquiry,
  ): ProductFinding {
    const index = vulnerabilityIndexOf(inquiry);
    if (scope) {
      const installation = index.read(entry);
      return findingOf(
        scope.map((cve) => index.judge(installation, cve)),
        'no_product_data',
      );
    }
    // Without the catalogue there is nothing to clear a product of.
    if (index.knownExploited.length === 0) return findingOf([], 'no_product_data');
    const matched = index.match(entry);
    if (isInPeriod) return catalogueFindingOf(matched, index, isInPeriod);
    let finding = this.catalogueFindings.get(matched);
    if (!finding) this.catalogueFindings.set(matched, (finding = catalogueFindingOf(matched, index, () => true)));
    return finding;
  }

  private threatVerdict(task: AssessmentTask, inquiry: Inquiry): Verdict | Promise<Verdict> {
    return (isObservableType(task.subject.type) ? this.indicators : this.threats).assess(task, inquiry);
  }
}

/** An actor exploits what its campaigns do. */
function cvesExploitedBy(threat: Entity | undefined): Entity[] {
  const agents = threat ? [threat, ...edgesTo(threat, 'attributed_to').map(({ from }) => from)] : [];
  return [...new Set(agents.flatMap((agent) => edgesFrom(agent, 'exploits').map(({ to }) => to)))].filter(
    ({ type }) => type === 'cve',
  );
}

function periodTest({ start, end }: Task['period']): ((cve: CveFacts) => boolean) | undefined {
  if (start === -Infinity && end === Infinity) return undefined;
  return ({ kevAddedOn = '' }) => dayOf(kevAddedOn) >= start && dayOf(kevAddedOn) <= end;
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
