export { AffectedProducts, type NameMatch, type ProductMatch, signatureOf } from './affected-products.js';
export { sharedListing, termsOfListings } from './listed-product.js';
export { NameComparison } from './names/likeness.js';
export * from './applicability.js';
export { readCpe } from './cpe.js';
export { type InstalledProduct, type ProductEntry, readInstalledProduct } from './installed-product.js';
export { CatalogueLayer, catalogueEntriesOf, ProductCatalogue } from './names/catalogue.js';
export * from './names/installed-name.js';
export { vendorKey } from './names/product-name.js';
export * from './ranges/cna-listings.js';
export {
  type Applicability,
  describeSpan,
  type Lister,
  type Listing as ProductListing,
  WORST_FIRST,
} from './ranges/listing.js';
export * from './ranges/nvd-listings.js';
export {
  rankOf as rankOfReason,
  type Reason as ApplicabilityReason,
  REASONS as APPLICABILITY_REASONS,
} from './reasons.js';
export { Installation } from './installation.js';
export * from './ssvc.js';
export { compareVersions } from './versions/order.js';
export { comparePackageBuilds } from './versions/package-builds.js';
