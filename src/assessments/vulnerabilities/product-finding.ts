import {
  type ApplicabilityReason,
  compareText,
  compareVersions,
  type Decision,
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

export function findingOf(exposures: readonly CveExposure[], whenNone: ApplicabilityReason): ProductFinding {
  const withStatus = (status: Decision['status']): CveExposure[] =>
    exposures.filter((exposure) => exposure.status === status).sort(byPressure);
  const [affected, unknown] = [withStatus('affected'), withStatus('unknown')];
  const named = unknown.filter(({ match }) => match === 'product');
  const open =
    affected.length > 0 ? affected : named.length > 0 ? named : unknown.filter(({ match }) => match === 'vendor');
  const cves = open.map(({ cve }) => cve);
  const lists = {
    cves,
    cveNames: cves.map(({ name }) => name),
    unconfirmedNames: affected.length > 0 ? named.map(({ cve }) => cve.name) : [],
  };

  const [worst] = affected;
  if (worst) return { ...worst, ...lists, fixedIn: latestFix(affected) };
  const deciding = open.length > 0 ? open : unknown.length > 0 ? unknown : exposures;
  const [telling] = deciding.toSorted((a, b) => rankOfReason(a.reason) - rankOfReason(b.reason));
  if (telling) return { ...telling, ...lists, condition: deciding.find(({ condition }) => condition)?.condition };
  return { status: whenNone === 'not_listed' ? 'unaffected' : 'unknown', reason: whenNone, match: 'none', ...lists };
}

/** One product against the whole catalogue, or the part of it that `isInScope` admits. */
export function catalogueFindingOf(
  { installation, exposures }: ProductExposures,
  index: VulnerabilityIndex,
  isInScope: (cve: CveFacts) => boolean,
): ProductFinding {
  // An entry for another product of the vendor is about that one; an entry for a component or "multiple products" may be about any.
  const isAboutAnother = ({ reason, cve }: CveExposure): boolean =>
    reason === 'vendor_listed' &&
    installation.name.isRecognised &&
    (cve.listings.some(({ by }) => by !== 'kev') ||
      index.read({ vendor: cve.vendor, product: cve.product }).name.isInDictionary);
  const bearing = exposures.filter((exposure) => isInScope(exposure.cve) && !isAboutAnother(exposure));
  return findingOf(bearing, installation.name.isRecognised ? 'not_listed' : 'unrecognised_product');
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
