import { distinctBy } from '../../collections.js';
import { readCpe } from '../cpe.js';
import { isDistributionBuild } from '../versions/package-builds.js';
import { type CnaVersion, readCnaSpans, readStatus } from './cna-spans.js';
import { type Applicability, isPlaceholder, type Listing } from './listing.js';

/** An entry of `affected` in CVE JSON 5, which NVD's records copy. */
export interface CnaProduct {
  vendor?: string;
  product?: string;
  packageName?: string;
  collectionURL?: string;
  cpes?: string[];
  platforms?: string[];
  defaultStatus?: string;
  versions?: CnaVersion[];
}

const REGISTRIES: readonly (readonly [RegExp, string])[] = [
  [/npmjs/, 'node.js'],
  [/pypi/, 'python'],
  [/rubygems/, 'ruby'],
  [/crates\.io/, 'rust'],
  [/wordpress\.org/, 'wordpress'],
];
const DISTRIBUTION_CATALOGUE = /redhat\.com|fedoraproject\.org/;
/** Product lines that share their numbers with the main one, named in a version or as a platform. */
const LINE = /\b(?:fips|ndcpp)\b/i;
const CAUTION: readonly (Applicability | undefined)[] = [undefined, 'unaffected', 'unknown', 'affected'];

/** One listing for each product, however many entries the source spreads it over. */
export function readCnaListings(products: readonly CnaProduct[], by: 'cna' | 'adp'): Listing[] {
  const merged = new Map<string, Listing>();
  for (const listing of products.flatMap((product) => listingsOf(product, by))) {
    const key = [listing.vendor, listing.product, listing.edition, listing.kind].join('|').toLowerCase();
    const earlier = merged.get(key);
    if (!earlier) merged.set(key, listing);
    else {
      earlier.spans.push(...listing.spans);
      if (CAUTION.indexOf(listing.otherwise) > CAUTION.indexOf(earlier.otherwise))
        earlier.otherwise = listing.otherwise;
    }
  }
  return [...merged.values()].map((listing) => ({
    ...listing,
    spans: distinctBy(listing.spans, (span) => JSON.stringify(span)),
  }));
}

function listingsOf(entry: CnaProduct, by: 'cna' | 'adp'): Listing[] {
  const [vendor, named, packageName] = [entry.vendor, entry.product, entry.packageName].map((name) =>
    isPlaceholder(name) ? undefined : name?.trim(),
  );
  const cpes = (entry.cpes ?? []).flatMap((cpe) => readCpe(cpe) ?? []);
  const product = named ?? packageName ?? cpes[0]?.product;
  if (!product) return [];
  const versions = entry.versions ?? [];
  const stated = readStatus(entry.defaultStatus);
  // Bulk transcriptions repeat a range's status as the default, which would condemn every other version too.
  const otherwise = by === 'adp' && stated === 'affected' && versions.length > 0 ? undefined : stated;
  const isPackaged =
    DISTRIBUTION_CATALOGUE.test(entry.collectionURL ?? '') ||
    versions.some(({ version = '' }) => isDistributionBuild(version));
  if (named && packageName && isPackaged)
    return packagedListings({ by, vendor, product, otherwise, spans: [] }, packageName, versions);

  const words = `${vendor ?? ''} ${product} ${packageName ?? ''}`.toLowerCase();
  const productWords = new Set([...words.split(/\s+/), ...words.split(/[\s(),]+/), product.toLowerCase()]);
  const cpeNames = new Set(cpes.map((cpe) => cpe.product));
  const aliases = [
    packageName?.replace(/^[\w.-]+:(?!:)/, ''),
    cpeNames.size === 1 ? cpes[0]?.product : undefined,
  ].filter((alias): alias is string => alias !== undefined && alias !== product);
  const target = REGISTRIES.find(([pattern]) => pattern.test(entry.collectionURL ?? ''))?.[1];
  const platformLine = entry.platforms?.length === 1 ? entry.platforms[0] : undefined;
  const lineOf = ({ version }: CnaVersion): string | undefined =>
    LINE.exec(`${version} ${platformLine}`)?.[0].toLowerCase();

  return [...new Set(versions.length > 0 ? versions.map(lineOf) : [undefined])].map((edition) => {
    const spans = readCnaSpans(
      versions.filter((version) => lineOf(version) === edition),
      productWords,
    );
    const saysNothing = versions.length > 0 && spans.every((span) => span.unreadable === '');
    return {
      by,
      vendor,
      product,
      aliases: aliases.length > 0 ? aliases : undefined,
      edition,
      target,
      otherwise: saysNothing ? undefined : otherwise,
      spans: saysNothing ? [] : spans,
    };
  });
}

/** A distribution lists itself as the product, but its versions are those of a package in it. */
function packagedListings(distribution: Listing, packageName: string, versions: readonly CnaVersion[]): Listing[] {
  const isClear = distribution.otherwise === 'unaffected' && versions.length === 0;
  const fixes = versions.filter(({ status, version = '' }) => status === 'unaffected' && isDistributionBuild(version));
  return [
    { ...distribution, otherwise: isClear ? 'unaffected' : 'unknown' },
    {
      by: distribution.by,
      product: packageName,
      kind: 'build',
      spans: fixes.map(({ version }) => ({ status: 'unaffected', from: version })),
    },
  ];
}
