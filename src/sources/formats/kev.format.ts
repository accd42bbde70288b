import Papa from 'papaparse';
import { readCve } from '../../domain/index.js';
import { entryRecord, KEV_FORMAT, type KevListing } from '../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../files/input-file.js';
import type { Format, ParsedRow } from './format.js';
import { asObject, asText, asTexts, asTime, type JsonObject } from './json-values.js';

const SEARCH_PAGE = 'https://www.cisa.gov/known-exploited-vulnerabilities-catalog?search_api_fulltext=';

const CSV_HEADER = /^\s*"?cveID"?[,;\t]"?vendorProject\b/;

/** CISA's catalogue of known exploited vulnerabilities, as JSON or CSV. */
export const kevFormat: Format = {
  name: KEV_FORMAT,

  recognises: ({ head }) =>
    CSV_HEADER.test(head) ||
    (/^\s*\{/.test(head) && /"vulnerabilities"\s*:/.test(head) && /"(catalogVersion|cveID)"\s*:/.test(head)),

  async parse(file) {
    const { vulnerabilities, count, dateReleased } = await catalogueOf(file);
    if (!Array.isArray(vulnerabilities) || vulnerabilities.length === 0)
      throw new UnreadableInput('the catalogue lists no vulnerabilities');
    if (typeof count === 'number' && vulnerabilities.length < count / 2) {
      throw new UnreadableInput(
        `cut off: the catalogue says that it has ${count} entries, and has ${vulnerabilities.length}`,
      );
    }
    const rows = vulnerabilities.map((row) => readListing(asObject(row) ?? {}));
    return [{ source: 'kev', name: 'catalogue', mode: 'snapshot', datedAt: asTime(dateReleased), rows }];
  },
};

async function catalogueOf(file: InputFile): Promise<JsonObject> {
  if (!CSV_HEADER.test(file.head)) return asObject(await file.json()) ?? {};
  const { data, errors } = Papa.parse<Record<string, string | undefined>>((await file.text()).trim(), {
    header: true,
    skipEmptyLines: 'greedy',
  });
  const broken = errors.find(({ code }) => code === 'MissingQuotes' || code === 'TooFewFields');
  if (broken) throw new UnreadableInput(`cut off or damaged: ${broken.message}`);
  return { vulnerabilities: data.map((row) => ({ ...row, cwes: row.cwes?.match(/CWE-\d+/g) })) };
}

function readListing(row: JsonObject): ParsedRow {
  const cve = readCve(asText(row.cveID) ?? '');
  const added = asTime(row.dateAdded);
  if (!cve || !added) return { skipped: 'no CVE id or no date added', malformed: true, example: asText(row.cveID) };
  const listing: KevListing = {
    vendor: asText(row.vendorProject) ?? '',
    product: asText(row.product) ?? '',
    vulnerability_name: asText(row.vulnerabilityName) ?? cve.name,
    date_added: added.slice(0, 10),
    due_date: asTime(row.dueDate)?.slice(0, 10),
    required_action: asText(row.requiredAction),
    ransomware_use: asText(row.knownRansomwareCampaignUse)?.toLowerCase() === 'known',
    cwes: asTexts(row.cwes),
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
