import {
  type ApplicabilityReason,
  compareVersions,
  type Decision,
  decisionFor,
  type ProductEntry,
  rankOfReason,
} from '../../domain/index.js';
import { byPressure, type CveExposure, type CveFacts, type ProductExposures } from '../../knowledge/index.js';

/** What the CVEs in question come to for one product. */
export interface ProductFinding extends Decision {
  /** The CVEs behind its status, most pressing first. */
  readonly cves: readonly CveFacts[];
  readonly cveNames: readonly string[];
  /** Those that may affect it too, where others do. */
  readonly unconfirmedNames: readonly string[];
}

export interface JudgedProduct {
  readonly entry: ProductEntry;
  readonly finding: ProductFinding;
}

export function findingOf(exposures: readonly CveExposure[], whenNone: ApplicabilityReason): ProductFinding {
  const those = (status: Decision['status'], match: Decision['match']): CveExposure[] =>
    exposures.filter(({ decision }) => decision.status === status && decision.match === match);
  const [affected, named] = [those('affected', 'product').sort(byFirstCve), those('unknown', 'product')];
  const open = affected.length > 0 ? affected : named.length > 0 ? named : those('unknown', 'vendor');
  const decision = affected[0]?.decision ?? mostTelling(open.length > 0 ? open : those('unknown', 'none'), exposures);
  const { status, reason, match, range, fixedIn, condition, by } = decision ?? decisionFor(whenNone, 'none');
  const cves = cvesOf(open);
  return {
    status,
    reason,
    match,
    range,
    fixedIn: affected.length > 0 ? latestFix(affected) : fixedIn,
    condition,
    by,
    cves,
    cveNames: cves.map(({ name }) => name),
    unconfirmedNames: affected.length > 0 ? cvesOf(named).map(({ name }) => name) : [],
  };
}

/** One product against the whole catalogue, or the part of it that `isInScope` admits. */
export function catalogueFindingOf(
  { name, exposures }: ProductExposures,
  isInScope?: (cve: CveFacts) => boolean,
): ProductFinding {
  const bearing = isInScope
    ? exposures.map(({ decision, cves }) => ({ decision, cves: cves.filter(isInScope) })).filter(({ cves }) => cves[0])
    : exposures;
  return findingOf(bearing, name.isRecognised ? 'not_listed' : 'unrecognised_product');
}

/** The decision whose reason tells most, of the undecided if there are any, with a condition if any of them has one. */
function mostTelling(undecided: readonly CveExposure[], all: readonly CveExposure[]): Decision | undefined {
  const deciding = undecided.length > 0 ? undecided : all;
  if (deciding.length === 0) return undefined;
  const { decision } = deciding.reduce((best, next) =>
    (rankOfReason(best.decision.reason) - rankOfReason(next.decision.reason) || byFirstCve(best, next)) <= 0
      ? best
      : next,
  );
  let { condition } = decision;
  for (const { decision: other } of condition ? [] : deciding)
    if (other.condition && (!condition || other.condition < condition)) condition = other.condition;
  return condition === decision.condition ? decision : { ...decision, condition };
}

function cvesOf(exposures: readonly CveExposure[]): CveFacts[] {
  const all: CveFacts[] = [];
  for (const { cves } of exposures) for (const cve of cves) all.push(cve);
  return all.sort(byPressure);
}

function byFirstCve(a: CveExposure, b: CveExposure): number {
  return byPressure(a.cves[0] as CveFacts, b.cves[0] as CveFacts);
}

/** The version that fixes the most. */
function latestFix(affected: readonly CveExposure[]): string | undefined {
  let latest: string | undefined;
  for (const fixedIn of new Set(affected.map(({ decision }) => decision.fixedIn)))
    if (fixedIn && (!latest || compareVersions(fixedIn, latest) === 'newer')) latest = fixedIn;
  return latest;
}
