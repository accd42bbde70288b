import { type Applicability, memoised, type ProductEntry } from '../../domain/index.js';
import type { CveFacts, ProductExposures, VulnerabilityIndex } from '../../knowledge/index.js';
import type { AssessmentTask } from '../assessor.js';
import type { EnvironmentAssessmentRequest } from './assessment.dto.js';
import { catalogueFindingOf, findingOf, type JudgedProduct, type ProductFinding } from './product-finding.js';
import { type Standing, standingOf } from './standing.js';

export interface JudgedInventory {
  readonly products: readonly JudgedProduct[];
  readonly counts: Readonly<Record<Applicability, number>>;
  readonly isComplete: boolean;
  readonly standing: Standing;
  /** Of the whole environment. */
  readonly applicability: Applicability;
  readonly cveCount: number;
}

/** Judges each product against some CVEs or, given none, against those that became known exploited in the period. */
export function judgeInventory(
  { request, period }: Pick<AssessmentTask<EnvironmentAssessmentRequest>, 'request' | 'period'>,
  cves: readonly CveFacts[] | undefined,
  index: VulnerabilityIndex,
): JudgedInventory {
  const { products: entries = [], inventory_complete } = request.environment_context;
  const flags = [request.inventory_complete, inventory_complete];
  const isComplete = flags.includes(true) && !flags.includes(false);
  const isInPeriod = periodTest(period);
  const products = entries.map((entry) => ({
    entry,
    finding: cves ? againstCves(entry, cves, index) : againstCatalogue(entry, isInPeriod, index),
  }));

  const counts = { affected: 0, unaffected: 0, unknown: 0 };
  for (const { finding } of products) counts[finding.status]++;
  const standing = standingOf(products, counts, isComplete);
  return {
    products,
    counts,
    isComplete,
    standing,
    applicability: counts.affected > 0 ? 'affected' : standing === 'inventory_unaffected' ? 'unaffected' : 'unknown',
    cveCount: (cves ?? (isInPeriod ? index.knownExploited.filter(isInPeriod) : index.knownExploited)).length,
  };
}

type CveTest = (cve: CveFacts) => boolean;

function againstCves(entry: ProductEntry, cves: readonly CveFacts[], index: VulnerabilityIndex): ProductFinding {
  const installation = index.read(entry);
  return findingOf(
    cves.map((cve) => index.judge(installation, cve)),
    'no_product_data',
  );
}

const againstWholeCatalogue = memoised((matched: ProductExposures) => catalogueFindingOf(matched));

function againstCatalogue(
  entry: ProductEntry,
  isInPeriod: CveTest | undefined,
  index: VulnerabilityIndex,
): ProductFinding {
  // Without the catalogue there is nothing to clear a product of.
  if (index.knownExploited.length === 0) return findingOf([], 'no_product_data');
  const matched = index.match(entry);
  return isInPeriod ? catalogueFindingOf(matched, isInPeriod) : againstWholeCatalogue(matched);
}

function periodTest({ start, end }: AssessmentTask['period']): CveTest | undefined {
  if (start === -Infinity && end === Infinity) return undefined;
  return ({ kevAddedDay = NaN }) => kevAddedDay >= start && kevAddedDay <= end;
}
