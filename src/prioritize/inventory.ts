import { LRUCache } from 'lru-cache';
import type { ProductFields } from '../assessments/index.js';
import { type Applicability, type Day, memoised, vendorKey, WORST_FIRST } from '../domain/index.js';
import {
  type CveFacts,
  type Inquiry,
  timeSlicer,
  type VulnerabilityIndex,
  vulnerabilityIndexOf,
} from '../knowledge/index.js';
import { LONGEST_WINDOW_DAYS } from './prioritize.dto.js';

/** How a listed product stands towards a CVE in it. */
export interface Finding {
  readonly cve: CveFacts;
  readonly status: Applicability;
  readonly reason: string;
  /** As the caller wrote it. */
  readonly product: string;
  readonly hasVersion: boolean;
  readonly fixedIn: string | undefined;
}

export interface ListedVendor {
  /** The vendor or the product that the caller wrote. */
  readonly written: string;
  readonly field: 'vendors' | 'products';
  /** It is among the vendors, and not only the maker of a listed product. */
  readonly isNamed: boolean;
  readonly cves: readonly CveFacts[];
}

/** The exploited and the recent CVEs that touch what a caller runs. */
export interface Inventory {
  /** By CVE id, in no set order, each for the product that fares worst. */
  readonly findings: ReadonlyMap<string, Finding>;
  /** By vendor key. */
  readonly vendors: ReadonlyMap<string, ListedVendor>;
}

export interface Listed {
  readonly products?: readonly (string | ProductFields)[];
  readonly vendors?: readonly string[];
}

const VENDORS_KEPT = 5000;
const cvesByVendor = memoised<VulnerabilityIndex, LRUCache<string, readonly CveFacts[]>>(
  () => new LRUCache({ max: VENDORS_KEPT }),
);

/** Without `publishedSince`, only CVEs known to be exploited are looked at. */
export async function readInventory(
  { products = [], vendors = [] }: Listed,
  inquiry: Inquiry,
  publishedSince?: Day,
): Promise<Inventory> {
  const index = vulnerabilityIndexOf(inquiry);
  // The index keeps what it matched for a scope, so all windows share the longest.
  const scope = publishedSince === undefined ? {} : { publishedSince: inquiry.day - LONGEST_WINDOW_DAYS };
  const since = publishedSince ?? Infinity;
  const isWanted = (cve: CveFacts): boolean => cve.isKnownExploited || (cve.publishedDay ?? 0) >= since;
  const findings = new Map<string, Finding>();
  const listed = new Map<string, ListedVendor>();
  const addVendor = (name: string, written: string, field: ListedVendor['field'], isNamed: boolean): void => {
    const key = vendorKey(name);
    const held = listed.get(key);
    if (key && (!held || (isNamed && !held.isNamed)))
      listed.set(key, { written, field, isNamed, cves: cvesOf(name, isNamed ? publishedSince : undefined, index) });
  };
  for (const vendor of vendors) addVendor(vendor, vendor, 'vendors', true);

  const pause = timeSlicer();
  for (const product of new Set(products)) {
    await pause();
    const written = nameOfProduct(product);
    const installation = index.read(product);
    const hasVersion = !!installation.product.version;
    // People list a vendor's bare name among their products too.
    for (const vendor of installation.name.vendors)
      addVendor(vendor, written, 'products', !hasVersion && vendorKey(written) === vendor);
    for (const { decision, cves } of index.decisionsOn(installation, scope, isWanted)) {
      const { status, reason, fixedIn } = decision;
      for (const cve of cves) {
        const held = findings.get(cve.id);
        if (held && !yieldsTo(held, status, hasVersion)) continue;
        findings.set(cve.id, { cve, status, reason, product: written, hasVersion, fixedIn });
      }
    }
  }
  return { findings, vendors: listed };
}

/** Of two products that fare alike, one with a version stands, since only that keeps an old CVE in the list. */
function yieldsTo(held: Finding, status: Applicability, hasVersion: boolean): boolean {
  if (held.status === status) return hasVersion && !held.hasVersion;
  return WORST_FIRST.indexOf(status) < WORST_FIRST.indexOf(held.status);
}

function cvesOf(vendor: string, publishedSince: Day | undefined, index: VulnerabilityIndex): readonly CveFacts[] {
  const kept = cvesByVendor(index);
  const key = `${publishedSince} ${vendor}`;
  let cves = kept.get(key);
  if (!cves) kept.set(key, (cves = index.ofVendor(vendor, { publishedSince })));
  return cves;
}

export function nameOfProduct(product: string | ProductFields): string {
  if (typeof product === 'string') return product;
  const { vendor, product: name, version, cpe, purl } = product;
  return [vendor, name, version].filter(Boolean).join(' ') || (cpe ?? purl ?? '');
}
