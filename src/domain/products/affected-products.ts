import { concatenated } from '../collections.js';
import { ListedProduct } from './listed-product.js';
import { fullKeyOf } from './names/catalogue.js';
import type { InstalledName } from './names/installed-name.js';
import { Likeness, NameComparison } from './names/likeness.js';
import { distinctiveWords, isAmongVendors, plainWords, type Reading } from './names/product-name.js';
import { LANGUAGES } from './names/vocabulary.js';
import type { Lister, Listing } from './ranges/listing.js';
import type { Reason } from './reasons.js';

export type ProductMatch = 'product' | 'vendor' | 'none';

export interface Candidate {
  readonly product: ListedProduct;
  readonly likeness: Likeness;
}

/** What a name alone settles: the listings whose ranges decide, by source, or else the reason that there are none. */
export interface NameMatch {
  readonly match: ProductMatch;
  readonly bySource: readonly (readonly Candidate[])[];
  readonly reason?: Reason;
  /** The record's description speaks of the installed product by its whole name. */
  readonly isDescribed?: boolean;
}

/** Equal for two matches that give every version the same decision. */
export function signatureOf({ match, reason, isDescribed, bySource }: NameMatch): string {
  const candidates = concatenated(bySource).map(({ product, likeness }) => `${product.serial}.${likeness}`);
  return `${match} ${reason} ${isDescribed} ${candidates.join()}`;
}

const LISTERS: readonly Lister[] = ['cna', 'nvd', 'adp', 'kev'];

const IN_OTHER_PRODUCTS =
  /\b(?:affects?|impacts?)\b[^.]{0,80}\b(?:that (?:use|utili[sz]e|rely|leverage)|(?:other|multiple|various|many) (?:\w+ ){0,3}(?:products|browsers|applications|vendors))|\b(?:open.source|third.party) (?:component|library)|\bas used (?:in|by)\b/i;

/** Every source's listings for one CVE. */
export class AffectedProducts {
  readonly vendors: ReadonlySet<string>;
  private readonly products: readonly ListedProduct[];
  private prose?: string;

  constructor(
    listings: readonly Listing[],
    private readonly description: string,
  ) {
    this.products = listings.map((listing) => ListedProduct.of(listing));
    this.vendors = new Set(this.products.flatMap(({ name }) => name.readings.flatMap(({ vendor }) => vendor ?? [])));
  }

  /** To match one name against many CVEs, pass the same comparison each time. */
  match(installed: InstalledName, comparison = new NameComparison(installed)): NameMatch {
    const likenessOf = comparison.among(this.vendors);
    const alike: Candidate[] = [];
    for (const product of this.products) {
      const likeness = likenessOf(product.name, product.listing);
      if (likeness > Likeness.none) alike.push({ product, likeness });
    }
    if (isOfOtherLanguage(installed, alike)) return { match: 'none', bySource: [], reason: 'related_product' };
    const best = Math.max(Likeness.none, ...alike.filter(isRanged).map(({ likeness }) => likeness));
    // A family's members stand in for it only while no source lists the product itself.
    const least = best >= Likeness.equivalent && installed.isInDictionary ? Likeness.equivalent : Likeness.narrower;
    const bySource = (alike.length > 0 ? LISTERS : [])
      .map((by) => {
        const own = alike.filter(({ product, likeness }) => product.listing.by === by && likeness >= least);
        const floor = Math.min(Likeness.equivalent, Math.max(...own.map(({ likeness }) => likeness)));
        return floor >= Likeness.equivalent
          ? own.filter(({ likeness }) => likeness >= floor)
          : (this.counterparts(by, alike) ?? own.filter(({ likeness }) => likeness === floor));
      })
      .filter((candidates) => candidates.length > 0);
    const candidates = concatenated(bySource);
    // That a distribution rebuilt a package says nothing of the upstream product of that name.
    const isListed = candidates.some(
      ({ product }) => product.listing.kind !== 'build' || installed.written.isDistributed,
    );
    if (isListed && !candidates.some(isRanged)) return { match: 'product', bySource, reason: 'no_range' };
    const isDescribed = best === Likeness.narrower && this.describes(comparison);
    // Endpoint Manager Mobile is a product of its own, and no kind of Endpoint Manager.
    const isOwnProduct =
      best === Likeness.narrower && installed.isInDictionary && !isDescribed && installed.project.length === 0;
    if (isListed && !isOwnProduct) return { match: 'product', bySource, isDescribed };

    const isSameVendor = installed.vendors.some((vendor) => isAmongVendors(vendor, this.vendors));
    // Whoever makes it under its other name counts as its vendor.
    const hasOtherName = this.listsOtherNameOf(installed);
    const match = isSameVendor || hasOtherName ? 'vendor' : 'none';
    const hasRanges = this.products.some((product) => isRanged({ product }));
    if ((installed.isRecognised || isSameVendor) && !installed.isVendorOnly && this.describes(comparison))
      return hasRanges
        ? { match, bySource, reason: 'related_product' }
        : { match: isSameVendor || this.products.length === 0 ? 'product' : match, bySource, reason: 'no_range' };
    if (alike.length > 0 || hasOtherName) return { match, bySource, reason: 'related_product' };
    // NVD and CNAs may name one product differently, so only a lister that knows the name can be said to have left it out.
    const isLeftOut = this.products.some(({ listing: { by } }) =>
      by === 'nvd' ? installed.isInDictionary : by === 'cna' && installed.isCnaName,
    );
    if (isSameVendor && (!hasRanges || installed.isVendorOnly || (installed.isRecognised && !isLeftOut)))
      return { match, bySource, reason: 'vendor_listed' };
    if (!installed.isRecognised) return { match, bySource, reason: 'unrecognised_product' };
    // With no list of products, a flaw in something that others build in may be in any of them.
    if (!hasRanges && IN_OTHER_PRODUCTS.test(this.description)) return { match, bySource, reason: 'no_product_data' };
    return { match, bySource, reason: this.products.length > 0 ? 'not_listed' : 'no_product_data' };
  }

  /** Where two sources list one product each, with a word or a version in common, they mean the same one. */
  private counterparts(by: Lister, alike: readonly Candidate[]): Candidate[] | undefined {
    const soleOf = (lister: Lister): readonly ListedProduct[] => {
      const listed = this.products.filter(({ listing }) => listing.by === lister);
      return listed.every(
        ({ key, listing }) => key === listed[0]?.key && (lister === 'nvd' || !/,| and /.test(listing.product)),
      )
        ? listed
        : [];
    };
    const known = alike.find(
      ({ product, likeness }) => likeness >= Likeness.equivalent && soleOf(product.listing.by).length > 0,
    );
    if (!known || by === 'kev') return undefined;
    const marksOf = ({ name, listing }: ListedProduct): (string | undefined)[] => [
      ...name.readings.flatMap(distinctiveWords),
      ...listing.spans.map((span) => span.before ?? span.through ?? span.is),
    ];
    const marks = new Set(marksOf(known.product).filter(Boolean));
    const listed = soleOf(by);
    if (!listed.some((product) => marksOf(product).some((mark) => marks.has(mark)))) return undefined;
    return listed.map((product) => ({ product, likeness: Likeness.broader }));
  }

  private listsOtherNameOf({ otherNames }: InstalledName): boolean {
    return (
      otherNames.length > 0 &&
      this.products.some(({ name }) => name.readings.some((reading) => otherNames.includes(fullKeyOf(reading))))
    );
  }

  private describes({ phrases }: NameComparison): boolean {
    const prose = (this.prose ??= ` ${plainWords(this.description).join(' ')} `);
    // Where Cisco's IOS is listed, "IOS" in the description isn't Apple's.
    const isTaken = (reading: Reading): boolean =>
      this.products.some(({ name }) =>
        name.readings.some(({ words }) => reading.words.every((word) => words.includes(word))),
      );
    return phrases.some(({ text, reading }) => prose.includes(text) && !isTaken(reading));
  }
}

/** PyPI's `axios` isn't npm's, though only one of the sources may say which language it means. */
function isOfOtherLanguage({ written }: InstalledName, alike: readonly Candidate[]): boolean {
  const languages = alike.map(({ product }) => product.listing.target ?? '').filter((target) => LANGUAGES.has(target));
  return written.isPackage === true && languages.length > 0 && !languages.includes(written.target ?? '');
}

function isRanged({ product }: Pick<Candidate, 'product'>): boolean {
  return product.listing.by !== 'kev';
}
