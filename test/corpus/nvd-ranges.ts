import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sharedPath } from '../support/index.js';

/** Test versions derived from NVD's own files, with none of the service's code. */

export interface Probe {
  kind: 'inside' | 'fix';
  /** The same product and version as a CPE, and as someone would type it. */
  cpe: string;
  text: string;
}

const isNumeric = (version = '') => /^\d+(\.\d+)*$/.test(version);
const fieldsOf = (match: any): string[] => match.criteria.split(/(?<!\\):/);

function compare(left: string, right: string) {
  const [a, b] = [left, right].map((version) => version.split('.').map(Number));
  return Array.from({ length: 8 }, (_, at) => (a[at] ?? 0) - (b[at] ?? 0)).find(Boolean) ?? 0;
}

function justBefore(version: string) {
  const parts = version.split('.').map(Number);
  const last = parts.findLastIndex(Boolean);
  return last < 0 ? undefined : parts.map((part, at) => (at < last ? part : at === last ? part - 1 : 1)).join('.');
}

function insideOf({ versionStartIncluding: start, versionEndIncluding: last, versionEndExcluding: fix }: any) {
  const version = last ?? (isNumeric(fix) ? justBefore(fix) : start);
  if (!isNumeric(version) || !isNumeric(start) || compare(version, start) >= 0) return version;
  return isNumeric(fix) && compare(start, fix) < 0 ? start : undefined;
}

/** True too where plain numbers can't tell. */
function mayHold(match: any, version: string) {
  const exact = fieldsOf(match)[5];
  const { versionStartIncluding: start, versionEndIncluding: last, versionEndExcluding: fix } = match;
  if ([version, exact === '*' ? undefined : exact, start, last, fix].some((bound) => bound && !isNumeric(bound)))
    return true;
  if (exact !== '*') return compare(version, exact) === 0;
  return (
    (!start || compare(version, start) >= 0) &&
    (!last || compare(version, last) <= 0) &&
    (!fix || compare(version, fix) < 0)
  );
}

function probesOf(record: any): Probe[] {
  const matches = (record.configurations ?? [])
    .flatMap(({ nodes }: any) => nodes.flatMap(({ cpeMatch = [] }: any) => cpeMatch))
    .filter(({ vulnerable }: any) => vulnerable);
  return matches
    .filter((match: any) => match.versionEndExcluding ?? match.versionEndIncluding)
    .flatMap((match: any) => {
      const fields = fieldsOf(match);
      const fix = match.versionEndExcluding;
      const isHeld =
        fix && matches.some((other: any) => other !== match && fieldsOf(other)[4] === fields[4] && mayHold(other, fix));
      const name = [fields[3], fields[4], fields[9]]
        .filter(({ length }) => length > 1)
        .join(' ')
        .replaceAll('_', ' ');
      return Object.entries({ inside: insideOf(match), fix: isHeld ? undefined : fix })
        .filter(([, version]) => version)
        .map(([kind, version]) => ({
          kind,
          cpe: fields.with(5, version).join(':'),
          text: `${name} ${version}`.replaceAll('\\', ''),
        }));
    });
}

export function probesByCve(): [string, Probe[]][] {
  const folder = sharedPath('corpus/current/nvd');
  const records = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.gz'))
    .flatMap((path) => JSON.parse(gunzipSync(readFileSync(join(folder, path))).toString()).vulnerabilities)
    .map(({ cve }) => cve)
    .sort((a, b) => Date.parse(a.lastModified) - Date.parse(b.lastModified));
  return [...new Map(records.map((record) => [record.id, probesOf(record)]))].filter(([, probes]) => probes.length > 0);
}
