import { Choice, Decimal, Flag, Integer, List, OneOf, Text, MAX_PRODUCTS } from '../../platform/index.js';

const EXPOSURES = ['none', 'low', 'medium', 'high'] as const;
export type Exposure = (typeof EXPOSURES)[number];
const MATURITIES = ['weak', 'moderate', 'strong'] as const;

export class ProductFields {
  @Text({ max: 512 }) vendor?: string;
  @Text({ max: 512 }) product?: string;
  @Text({ max: 256 }) version?: string;
  @Text({ max: 1024 }) cpe?: string;
  @Text({ max: 1024 }) purl?: string;
  @Text({ max: 1024, description: 'Your own label for it, which the reply repeats.' }) ref?: string;
}

/** What the caller runs, and how exposed and well defended it is. */
export class EnvironmentContext {
  @List(OneOf([Text({ max: 1024 }), ProductFields]), {
    max: MAX_PRODUCTS,
    description: 'Each as people type it, as a CPE or purl, or in fields.',
    example: ['Palo Alto PAN-OS 11.1.2-h2'],
  })
  products?: (string | ProductFields)[];

  @Flag({ description: 'True only when the products are all that the environment runs.' }) inventory_complete?: boolean;
  @Text({ max: 200 }) sector?: string;
  @List(Text({ max: 200 })) regions?: string[];
  @Choice(EXPOSURES, { anyCase: true }) internet_exposure?: Exposure;
  @Choice(EXPOSURES, { anyCase: true }) critical_asset_exposure?: Exposure;
  @Choice(MATURITIES, { anyCase: true }) control_maturity?: (typeof MATURITIES)[number];
  @Flag() mfa_enforced?: boolean;
  @Decimal({ min: 0, max: 1 }) detection_coverage?: number;
  @Integer({ min: 0, max: 365 }) patch_latency_days?: number;
  @Integer({ min: 0, max: 50_000 }) crown_jewel_asset_count?: number;
  @Integer({ min: 0, max: 50_000 }) eol_asset_count?: number;
  @Integer({ min: 0, max: 200_000 }) externally_exposed_service_count?: number;
}
