import { type Applicability, saturate } from '../../domain/index.js';
import type { Level, ScoreComponent, Urgency } from '../verdict.js';
import { type Exploitation, ofTypes } from './exploitation.js';
import type { JudgedProduct } from './product-finding.js';

/** How near the inventory comes to the CVEs in question, from the nearest. */
export const STANDINGS = {
  product_affected: { share: 0.7, bonus: 0.2, mostUrgent: 'immediate', certainty: 'high' },
  product_may_be_affected: { share: 0.6, bonus: 0.05, mostUrgent: 'this_week', certainty: 'medium' },
  exposure_not_established: { share: 0.4, bonus: 0, mostUrgent: 'this_month', certainty: 'low' },
  listed_products_unaffected: { share: 0.2, bonus: 0, mostUrgent: 'monitor', certainty: 'low' },
  inventory_unaffected: { share: 0.08, bonus: 0, mostUrgent: 'monitor', certainty: 'high' },
} as const satisfies Record<string, { share: number; bonus: number; mostUrgent: Urgency; certainty: Level }>;
export type Standing = keyof typeof STANDINGS;

export function standingOf(
  products: readonly JudgedProduct[],
  counts: Record<Applicability, number>,
  isComplete: boolean,
): Standing {
  if (counts.affected > 0) return 'product_affected';
  if (products.some(({ finding }) => finding.status === 'unknown' && finding.match === 'product'))
    return 'product_may_be_affected';
  if (counts.unknown > 0 || products.length === 0) return 'exposure_not_established';
  return isComplete ? 'inventory_unaffected' : 'listed_products_unaffected';
}

/** Each further product in the same standing adds a little. */
export function standingComponent(
  name: Standing,
  bonus: number,
  products: number,
  cve: Exploitation,
): ScoreComponent[] {
  const evidence = ofTypes(cve.evidence, 'cve_record', 'nvd_record', 'kev_listing');
  const breadth = name === 'product_affected' ? 0.03 * saturate(products - 1, 3) : 0;
  return bonus > 0 ? [{ name, value: bonus + breadth, evidence }] : [];
}

export function assumptionsOf(standing: Standing): string[] {
  if (standing === 'product_affected') return ['the affected feature or configuration is in use'];
  if (standing === 'inventory_unaffected') return ['the inventory is complete and its versions are current'];
  return [
    standing === 'listed_products_unaffected'
      ? 'no product outside the inventory is affected'
      : 'the environment runs an affected product and version',
  ];
}

export function closingActions(standing: Standing, productCount: number): string[] {
  if (productCount === 0) return ['List your products and their versions in environment_context.products.'];
  if (standing === 'listed_products_unaffected')
    return ['None of the products listed is affected. Check for others, or set inventory_complete.'];
  return standing === 'inventory_unaffected'
    ? ['No product is affected. Assess again when the inventory or the advisories change.']
    : [];
}
