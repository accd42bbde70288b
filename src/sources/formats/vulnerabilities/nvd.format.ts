import { readCnaListings, readCpeListings, readCve } from '../../../domain/index.js';
import { cveRecords } from '../../../knowledge/index.js';
import type { InputFile } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { asObject, asObjects, asText, type JsonObject } from '../reading/json-values.js';
import { arrayItems } from '../reading/array-items.js';
import {
  readAffected,
  readConfigurations,
  readCvss,
  readCwes,
  readDescription,
  readReferences,
  readSsvc,
} from './record-fields.js';
import { readTime } from '../reading/times.js';

const CVSS_FIELDS = ['cvssMetricV31', 'cvssMetricV40', 'cvssMetricV30', 'cvssMetricV2'];

/** NVD's 2.0 feeds and API pages. Any of them is some of the records, so absence withdraws nothing. */
export const nvdFormat: Format = {
  name: 'nvd',

  recognises: ({ head }) =>
    /^\s*\{/.test(head) && /"format"\s*:\s*"NVD_CVE"|"vulnerabilities"\s*:\s*\[\s*\{\s*"cve"\s*:\s*\{/.test(head),

  parse(file) {
    const envelope = file.head.split('"vulnerabilities"', 1)[0] ?? '';
    const datedAt = readTime(/"timestamp"\s*:\s*"([^"]+)"/.exec(envelope)?.[1]);
    return Promise.resolve([{ source: 'nvd', name: 'records', mode: 'window', datedAt, rows: readRows(file) }]);
  },
};

async function* readRows(file: InputFile): AsyncGenerator<ParsedRow[]> {
  for await (const items of arrayItems(file, 'vulnerabilities'))
    yield items.flatMap((item) => readRecord(asObject(asObject(item)?.cve) ?? {}));
}

function readRecord(record: JsonObject): ParsedRow[] {
  const cve = readCve(asText(record.id) ?? '');
  if (!cve) return [{ skipped: 'no CVE id', malformed: true, example: asText(record.id) }];
  const metrics = asObject(record.metrics) ?? {};
  const scores = CVSS_FIELDS.flatMap((field) =>
    asObjects(metrics[field]).sort((a, b) => Number(b.type === 'Primary') - Number(a.type === 'Primary')),
  );
  const { listings, platforms } = readCpeListings(readConfigurations(record.configurations), 'nvd');
  const copied = asObjects(record.affected);
  const isByCna = ({ source }: JsonObject): boolean =>
    !source || !record.sourceIdentifier || source === record.sourceIdentifier;
  const productsOf = (sources: readonly JsonObject[]): ReturnType<typeof readAffected> =>
    sources.flatMap(({ affectedData }) => readAffected(affectedData));
  const rejected = asText(record.vulnStatus)?.toLowerCase() === 'rejected';

  return cveRecords(cve.name, {
    origin: 'nvd',
    description: readDescription(record.descriptions),
    publishedAt: readTime(record.published),
    modifiedAt: readTime(record.lastModified),
    rejected: rejected || undefined,
    cvss: readCvss(scores.map(({ cvssData }) => cvssData)),
    ssvc: readSsvc(asObjects(metrics.ssvcV203).at(-1)?.ssvcData),
    kevAddedOn: readTime(record.cisaExploitAdd)?.slice(0, 10),
    cwes: readCwes(
      asObjects(record.weaknesses).flatMap(({ description }) => asObjects(description).map(({ value }) => value)),
    ),
    references: readReferences(record.references),
    listings: rejected
      ? []
      : [
          ...readCnaListings(productsOf(copied.filter(isByCna)), 'cna'),
          ...listings,
          ...readCnaListings(productsOf(copied.filter((source) => !isByCna(source))), 'adp'),
        ],
    platforms: platforms.length > 0 ? platforms.slice(0, 20) : undefined,
  });
}
