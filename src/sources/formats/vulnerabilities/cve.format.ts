import { readCnaListings, readCpeListings, readCve } from '../../../domain/index.js';
import { cveRecords } from '../../../knowledge/index.js';
import type { Format, ParsedRow } from '../format.js';
import { asObject, asObjects, asText, type JsonObject } from '../reading/json-values.js';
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

const CVSS_FIELDS = ['cvssV3_1', 'cvssV4_0', 'cvssV3_0', 'cvssV2_0'];
/** `delta.json` and `deltaLog.json`, which lie among the records. */
const CHANGE_LOG = /^\s*(?:\[\s*)?\{\s*"fetchTime"\s*:[^]{0,200}"numberOfChanges"/;

/** CVE JSON 5: one record to a file, or an array of them. A record is never removed from the list, only rejected. */
export const cveFormat: Format = {
  name: 'cve',

  recognises: ({ head }) =>
    (/^\s*[[{]/.test(head) &&
      /"dataType"\s*:\s*"CVE_RECORD"|"cveMetadata"\s*:|"containers"\s*:\s*\{\s*"(?:cna|adp)"/.test(head)) ||
    CHANGE_LOG.test(head),

  async parse(file) {
    if (CHANGE_LOG.test(file.head)) return [];
    const records = [await file.json()].flat().map((record) => asObject(record) ?? {});
    const datedAt = records
      .flatMap(({ cveMetadata }) => readTime(asObject(cveMetadata)?.dateUpdated) ?? [])
      .sort()
      .at(-1);
    return [{ source: 'cve', name: 'records', mode: 'window', datedAt, rows: records.flatMap(readRecord) }];
  },
};

function readRecord({ cveMetadata, containers }: JsonObject): ParsedRow[] {
  const metadata = asObject(cveMetadata) ?? {};
  const cve = readCve(asText(metadata.cveId) ?? '');
  if (!cve) return [{ skipped: 'no CVE id', malformed: true, example: asText(metadata.cveId) }];
  const state = asText(metadata.state)?.toUpperCase();
  if (state === 'RESERVED') return [{ skipped: 'reserved, with nothing published', example: cve.name }];

  const cna = asObject(asObject(containers)?.cna) ?? {};
  const adps = asObjects(asObject(containers)?.adp);
  const metrics = [cna, ...adps].flatMap((container) => asObjects(container.metrics));
  const otherMetric = (type: string): JsonObject | undefined =>
    asObject(
      metrics.map(({ other }) => asObject(other)).findLast((other) => asText(other?.type)?.toLowerCase() === type)
        ?.content,
    );
  const stated = readCnaListings(readAffected(cna.affected), 'cna');
  const problems = [cna, ...adps]
    .flatMap(({ problemTypes }) => asObjects(problemTypes))
    .flatMap(({ descriptions }) => asObjects(descriptions));
  const rejected = state === 'REJECTED';

  return cveRecords(cve.name, {
    origin: 'cve',
    title: asText(cna.title)?.slice(0, 300),
    description: readDescription(cna.descriptions ?? cna.rejectedReasons),
    assigner: asText(metadata.assignerShortName),
    publishedAt: readTime(metadata.datePublished),
    modifiedAt: readTime(metadata.dateUpdated) ?? readTime(metadata.dateRejected) ?? readTime(metadata.datePublished),
    rejected: rejected || undefined,
    cvss: readCvss(CVSS_FIELDS.flatMap((field) => metrics.map((metric) => metric[field]))),
    ssvc: readSsvc(otherMetric('ssvc')),
    kevAddedOn: readTime(otherMetric('kev')?.dateAdded)?.slice(0, 10),
    cwes: readCwes(problems.map(({ cweId, description }) => cweId ?? description)),
    references: readReferences(cna.references),
    listings: rejected
      ? []
      : [
          ...(stated.length > 0 ? stated : readCpeListings(readConfigurations(cna.cpeApplicability), 'cna').listings),
          ...readCnaListings(
            adps.flatMap(({ affected }) => readAffected(affected)),
            'adp',
          ),
        ],
  });
}
