import { distinctBy } from '../../collections.js';
import { applicable, type Cpe, readCpe, versionOfCpe } from '../cpe.js';
import { compareVersions } from '../versions/order.js';
import { readVersion } from '../versions/version.js';
import { describeSpan, type Listing, type Span } from './listing.js';

interface CpeMatch {
  criteria?: string;
  vulnerable?: boolean;
  versionStartIncluding?: string;
  versionStartExcluding?: string;
  versionEndIncluding?: string;
  versionEndExcluding?: string;
}

export interface CpeConfiguration {
  negate?: boolean;
  nodes?: { negate?: boolean; cpeMatch?: CpeMatch[] }[];
}

/** Microsoft's releases (`2019`, `R2`, `1709`, `20H2`) stand in the version's place, but are patched by build. */
const NAMED_RELEASE = /^(?:\d{4}|r2|\d\dh[12])$/;

/** The vulnerable products of CPE configurations, and the platforms that they must run on or with. */
export function readCpeListings(
  configurations: readonly CpeConfiguration[],
  by: 'nvd' | 'cna',
): { listings: Listing[]; platforms: string[] } {
  const listings = new Map<string, Listing>();
  const platforms = new Set<string>();
  const nodes = configurations.flatMap((configuration) => (configuration.negate ? [] : (configuration.nodes ?? [])));
  for (const match of nodes.flatMap((node) => (node.negate ? [] : (node.cpeMatch ?? [])))) {
    const cpe = readCpe(match.criteria ?? '');
    if (!cpe) continue;
    if (match.vulnerable === false) {
      platforms.add(`${cpe.vendor} ${cpe.product}`);
      continue;
    }
    const listing = listingOf(cpe, match, by);
    const key = [listing.vendor, listing.product, listing.edition, listing.target, listing.kind].join('|');
    const earlier = listings.get(key);
    if (!earlier) listings.set(key, listing);
    else earlier.spans.push(...listing.spans);
  }
  for (const listing of listings.values()) listing.spans = distinctBy(listing.spans, describeSpan);
  return { listings: [...listings.values()], platforms: [...platforms] };
}

function listingOf(cpe: Cpe, match: CpeMatch, by: 'nvd' | 'cna'): Listing {
  const listing = {
    by,
    vendor: cpe.vendor,
    product: cpe.product,
    edition: applicable(cpe.edition),
    target: applicable(cpe.target),
  };
  if (cpe.vendor === 'microsoft' && NAMED_RELEASE.test(cpe.version ?? '')) {
    const product = [cpe.product, cpe.version, applicable(cpe.update)].filter(Boolean).join('_');
    return { ...listing, product, kind: 'release', spans: [] };
  }
  return { ...listing, kind: cpe.part === 'h' ? 'hardware' : undefined, spans: [spanOf(cpe, match)] };
}

function spanOf(cpe: Cpe, match: CpeMatch): Span {
  const [from, after, before, through] = [
    match.versionStartIncluding,
    match.versionStartExcluding,
    match.versionEndExcluding,
    match.versionEndIncluding,
  ].map((bound) => bound?.replaceAll('\\', ''));
  const bounds = [from ?? after, before ?? through].filter((bound) => bound !== undefined);
  const is = bounds.length === 0 ? versionOfCpe(cpe) : undefined;
  if (bounds.length === 0 && !is) return { status: 'affected', unreadable: '' };
  const span: Span = { status: 'affected', is, from: from === '0' ? undefined : from, after, before, through };
  const order = bounds.length === 2 ? compareVersions(bounds[0] ?? '', bounds[1] ?? '') : 'older';
  const isEmpty = order === 'newer' || (order === 'same' && before !== undefined);
  const isReadable = (is ? [is] : bounds).every((bound) => readVersion(bound));
  return isReadable && !isEmpty ? span : { status: 'affected', unreadable: describeSpan(span) };
}
