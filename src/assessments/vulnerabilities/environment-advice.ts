import { abridge, addTo, type ApplicabilityReason, listed, type ProductEntry } from '../../domain/index.js';
import type { JudgedProduct, ProductFinding } from './product-finding.js';

const NEXT_STEPS: Partial<Record<ApplicabilityReason, string>> = {
  no_version: 'find out its version or build',
  imprecise_version: 'find out its full version or build',
  distribution_build: "see the distribution's advisory, since its builds carry their own fixes",
  other_edition: 'find out its edition or release line',
};

/** Affected products first, then those that match without a verdict, and last those that weren't recognised. */
export function actionsFor(products: readonly JudgedProduct[], limit: number): string[] {
  const those = (test: (finding: ProductFinding) => boolean): JudgedProduct[] =>
    products.filter(({ finding }) => test(finding));
  const open = [
    ...those(({ status }) => status === 'affected'),
    ...those(({ status, match }) => status === 'unknown' && match === 'product'),
    ...those(({ status, match }) => status === 'unknown' && match === 'vendor'),
  ];
  // One more than fits shows that the list was cut.
  const actions = open.slice(0, limit + 1).map(actionFor);
  const strangers = those(
    ({ status, match, reason }) => status === 'unknown' && match === 'none' && reason !== 'cve_rejected',
  );
  if (strangers.length > 0) {
    const names = listed(strangers.map(({ entry }) => labelOf(entry)));
    actions.push(`No record settles ${names}: check the name, or send a CPE or purl.`);
  }
  return actions;
}

/** Each condition once, with the products that it is about. */
export function conditionsOf(products: readonly JudgedProduct[]): string[] {
  const entriesByCondition = new Map<string, ProductEntry[]>();
  for (const { entry, finding } of products) {
    if (finding.condition) addTo(entriesByCondition, finding.condition, entry);
  }
  return [...entriesByCondition].map(
    ([condition, [first = '', ...others]]) =>
      `${labelOf(first)}${others.length > 0 ? ` and ${others.length} more` : ''}: ${condition}`,
  );
}

function actionFor({ entry, finding: { status, reason, cveNames, fixedIn } }: JudgedProduct): string {
  const cves = listed(cveNames);
  if (status === 'affected')
    return `Patch ${labelOf(entry)}${fixedIn ? ` to ${fixedIn} or a later fixed version` : ''}: it is affected by ${cves}.`;
  return `Validate whether ${labelOf(entry)} is affected by ${cves}: ${NEXT_STEPS[reason] ?? "see the vendor's advisory"}. If it is, patch it.`;
}

function labelOf(entry: ProductEntry): string {
  if (typeof entry === 'string') return abridge(entry, 120);
  return abridge(
    [entry.vendor, entry.product ?? entry.purl ?? entry.cpe, entry.version].filter(Boolean).join(' ') ||
      'an empty entry',
    120,
  );
}
