import type { Entity, Entry } from './entity.js';

/** A CVE's row in CISA's Known Exploited Vulnerabilities catalogue, kept as its entry's attributes. */
export type KevListing = {
  readonly vendor: string;
  readonly product: string;
  readonly vulnerability_name: string;
  /** `YYYY-MM-DD` */
  readonly date_added: string;
  readonly due_date?: string;
  readonly required_action?: string;
  readonly ransomware_use: boolean;
  readonly cwes: readonly string[];
};

export const KEV_FORMAT = 'kev';

export function kevListingOf(cve: Entity | undefined): { entry: Entry; listing: KevListing } | undefined {
  const entry = cve?.entries.find(({ part }) => part.format === KEV_FORMAT);
  return entry && { entry, listing: entry.body.attributes as KevListing };
}
