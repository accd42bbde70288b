import { catalogueEntriesOf, type ProductListing, type SsvcPoints } from '../../domain/index.js';
import type { RecordTable, SourceRecord } from '../store/record-table.js';

export interface Cvss {
  readonly score: number;
  readonly severity: string;
  readonly version: string;
  readonly vector?: string;
}

/** What the CVE list or NVD says of one CVE. Times are ISO 8601 in UTC. */
export interface CveRecord {
  readonly origin: 'cve' | 'nvd';
  readonly title?: string;
  readonly description?: string;
  readonly assigner?: string;
  readonly publishedAt?: string;
  readonly modifiedAt?: string;
  readonly rejected?: boolean;
  readonly cvss?: Cvss;
  readonly ssvc?: SsvcPoints & { readonly assessedAt?: string };
  /** The day that CISA's catalogue listed it, as this record repeats it. */
  readonly kevAddedOn?: string;
  readonly cwes: readonly string[];
  readonly references: readonly string[];
  readonly listings: readonly ProductListing[];
  /** What the affected products must run on or with. These are not affected themselves. */
  readonly platforms?: readonly string[];
}

interface CveRow {
  published: string | undefined;
  body: CveRecord;
}

export interface EpssRow {
  score: number;
  percentile: number;
}

/** Both are keyed by the CVE's name. */
export const CVE_RECORDS: RecordTable<CveRow> = { name: 'cve_records', columns: { published: 'date', body: 'json' } };
export const EPSS_SCORES: RecordTable<EpssRow> = {
  name: 'epss_scores',
  columns: { score: 'real', percentile: 'real' },
};

/** The key is a catalogue entry. Stored apart so that the catalogue is built without reading any CVE record. */
export const PRODUCT_NAMES: RecordTable<{ vendor: string }> = { name: 'product_names', columns: { vendor: 'text' } };

export function cveRecords(name: string, body: CveRecord): SourceRecord[] {
  const row = { published: body.rejected ? undefined : body.publishedAt?.slice(0, 10), body };
  const record = { table: CVE_RECORDS, key: name, row, revision: Date.parse(body.modifiedAt ?? '') || 0 };
  const products = catalogueEntriesOf(body.listings).map((key) => ({
    table: PRODUCT_NAMES,
    key,
    row: { vendor: key.slice(0, key.indexOf(' ')) },
    companion: true,
  }));
  return [record, ...products];
}

export function epssRecord(name: string, row: EpssRow): SourceRecord<EpssRow> {
  return { table: EPSS_SCORES, key: name, row };
}
