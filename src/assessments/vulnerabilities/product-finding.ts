import {
  type ApplicabilityReason,
  compareText,
  compareVersions,
  type Decision,
  decisionFor,
  type ProductEntry,
  rankOfReason,
} from '../../domain/index.js';
import type { CveExposure, CveFacts, ProductExposures, VulnerabilityIndex } from '../../knowledge/index.js';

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
    exposures.filter((exposure) => exposure.status === status && exposure.match === match).sort(byPressure);
  const [affected, named] = [those('affected', 'product'), those('unknown', 'product')];
  const open = affected.length > 0 ? affected : named.length > 0 ? named : those('unknown', 'vendor');
  const cves = open.map(({ cve }) => cve);
  const lists = {
    cves,
    cveNames: cves.map(({ name }) => name),
    unconfirmedNames: affected.length > 0 ? named.map(({ cve }) => cve.name) : [],
  };

  const [worst] = affected;
  if (worst) return { ...worst, ...lists, fixedIn: latestFix(affected) };
  const unknown = open.length > 0 ? open : those('unknown', 'none');
  const deciding = unknown.length > 0 ? unknown : exposures;
  const telling = deciding.reduce(
    (best, next) =>
      best && (rankOfReason(best.reason) - rankOfReason(next.reason) || byPressure(best, next)) <= 0 ? best : next,
    deciding[0],
  );
  if (telling)
    return {
      ...telling,
      ...lists,
      condition: telling.condition ?? deciding.flatMap(({ condition }) => condition ?? []).sort()[0],
    };
  return { ...decisionFor(whenNone, 'none'), ...lists };
}

/** One product against the whole catalogue, or the part of it that `isInScope` admits. */
export function catalogueFindingOf(
  { name, exposures }: ProductExposures,
  index: VulnerabilityIndex,
  isInScope: (cve: CveFacts) => boolean,
): ProductFinding {
  const isAboutAnother = ({ reason, cve }: CveExposure): boolean =>
    reason === 'vendor_listed' && name.isRecognised && namesWholeProducts(cve, index);
  const bearing = exposures.filter((exposure) => isInScope(exposure.cve) && !isAboutAnother(exposure));
  return findingOf(bearing, name.isRecognised ? 'not_listed' : 'unrecognised_product');
}

const NAMING = new WeakMap<CveFacts, boolean>();

/** An entry for a component or for "multiple products" may be about any product of its vendor. */
function namesWholeProducts(cve: CveFacts, index: VulnerabilityIndex): boolean {
  let isWhole = NAMING.get(cve);
  if (isWhole === undefined) {
    const { vendor, product, listings } = cve;
    isWhole = listings.some(({ by }) => by !== 'kev') || index.read({ vendor, product }).name.isInDictionary;
    NAMING.set(cve, isWhole);
  }
  return isWhole;
}

function byPressure({ cve: a }: CveExposure, { cve: b }: CveExposure): number {
  return (
    Number(b.kev?.ransomware_use ?? false) - Number(a.kev?.ransomware_use ?? false) ||
    (b.epss?.score ?? 0) - (a.epss?.score ?? 0) ||
    compareText(b.id, a.id)
  );
}

/** The version that fixes the most. */
function latestFix(affected: readonly CveExposure[]): string | undefined {
  let latest: string | undefined;
  for (const { fixedIn } of affected)
    if (fixedIn && (!latest || compareVersions(fixedIn, latest) === 'newer')) latest = fixedIn;
  return latest;
}
