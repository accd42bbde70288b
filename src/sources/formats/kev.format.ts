import { readCve } from '../../domain/index.js';
import { entryRecord, KEV_FORMAT, type KevListing } from '../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../files/input-file.js';
import type { Format, ParsedRow } from './format.js';
import { asObject, asText, asTexts, type JsonObject } from './reading/json-values.js';
import { type DateOrder, readTime, revisionAt } from './reading/times.js';
import { allNamedRows, isJson, type Table, tableWith } from './reading/table.js';
import { dateOrderOf } from './reading/file-dates.js';

const SEARCH_PAGE = 'https://www.cisa.gov/known-exploited-vulnerabilities-catalog?search_api_fulltext=';

const FIELDS = [
  ...['product', 'vulnerabilityName', 'dateAdded', 'shortDescription', 'requiredAction', 'dueDate'],
  ...['knownRansomwareCampaignUse', 'cwes'],
];

const tableOf = (file: InputFile): Table | undefined => tableWith(file, [['cveID', 'vendorProject']], FIELDS);

/** CISA's catalogue of known exploited vulnerabilities, as JSON or CSV. */
export const kevFormat: Format = {
  name: KEV_FORMAT,

  recognises: (file) =>
    isJson(file.head)
      ? /"vulnerabilities"\s*:/.test(file.head) && /"(catalogVersion|cveID)"\s*:/.test(file.head)
      : tableOf(file) !== undefined,

  async parse(file) {
    const table = tableOf(file);
    const order = table && (await dateOrderOf(file));
    const { vulnerabilities, count, dateReleased }: JsonObject = table
      ? { vulnerabilities: await allNamedRows(file, table) }
      : (asObject(await file.json()) ?? {});
    if (!Array.isArray(vulnerabilities) || vulnerabilities.length === 0)
      throw new UnreadableInput('the catalogue lists no vulnerabilities');
    if (typeof count === 'number' && vulnerabilities.length < count / 2) {
      throw new UnreadableInput(
        `cut off: the catalogue says that it has ${count} entries, and has ${vulnerabilities.length}`,
      );
    }
    const rows = vulnerabilities.map((row) => readListing(asObject(row) ?? {}, order));
    const datedAt = readTime(dateReleased);
    // A table states no count, and may be the few rows that someone filtered out.
    return [
      {
        source: 'kev',
        name: 'catalogue',
        mode: table ? 'file' : 'snapshot',
        datedAt,
        revision: revisionAt(datedAt),
        rows,
      },
    ];
  },
};

function readListing(row: JsonObject, order: DateOrder | undefined): ParsedRow {
  const cve = readCve(asText(row.cveID) ?? '');
  const added = readTime(row.dateAdded, order);
  if (!cve || !added) return { skipped: 'no CVE id or no date added', malformed: true, example: asText(row.cveID) };
  const listing: KevListing = {
    vendor: asText(row.vendorProject) ?? '',
    product: asText(row.product) ?? '',
    vulnerability_name: asText(row.vulnerabilityName) ?? cve.name,
    date_added: added.slice(0, 10),
    due_date: readTime(row.dueDate, order)?.slice(0, 10),
    required_action: asText(row.requiredAction),
    ransomware_use: asText(row.knownRansomwareCampaignUse)?.toLowerCase() === 'known',
    cwes:
      asTexts(row.cwes)
        .join()
        .match(/CWE-\d+/g) ?? [],
  };
  return entryRecord(cve.name, {
    type: 'cve',
    name: cve.name,
    slug: cve.name.slice('CVE-'.length),
    description: asText(row.shortDescription),
    url: SEARCH_PAGE + cve.name,
    modifiedAt: added,
    attributes: listing,
  });
}
