import { nameKey } from '../../../domain/index.js';
import { entryRecord, GALAXY_FORMAT } from '../../../knowledge/index.js';
import { UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { asObject, asText, textOf, type JsonObject } from '../reading/json-values.js';
import { type ClusterKind, CLUSTERS } from './clusters.js';
import { entriesOf, type GalaxyValue } from './galaxy-entries.js';
import { profileLinks, relatedLinks } from './galaxy-links.js';

const LONGEST_NAME = 300;
const LONGEST_DESCRIPTION = 4000;

/** One cluster of the MISP galaxy. */
export const galaxyFormat: Format = {
  name: GALAXY_FORMAT,

  async recognises(file) {
    if (!/^\s*\{/.test(file.head) || !/"values"\s*:\s*\[\s*\{/.test(file.head) || !/"value"\s*:/.test(file.head))
      return false;
    if (/"(objects|vulnerabilities|containers|Event|response)"\s*:/.test(file.head)) return false;
    const { type, values } = asObject(await file.json()) ?? {};
    return typeof type === 'string' && Array.isArray(values);
  },

  async parse(file, context) {
    const { type, uuid, version, values } = asObject(await file.json()) ?? {};
    const cluster = asText(type);
    if (!cluster || !Array.isArray(values) || values.length === 0)
      throw new UnreadableInput('not a galaxy cluster: it needs a type and values');
    const kind = CLUSTERS.get(cluster);
    const rows = kind
      ? values.flatMap((value) => rowsOf(asObject(value) ?? {}, kind, cluster))
      : values.map(() => ({
          skipped: `the cluster "${cluster.slice(0, 60)}" describes no type of entity that is used`,
        }));
    // Anyone can write a cluster, so its type alone doesn't say which it is.
    const id = asText(uuid)?.slice(0, LONGEST_NAME).toLowerCase();
    const part = id
      ? ({ name: `${cluster} ${id}`, mode: 'snapshot', edition: Number(textOf(version)) } as const)
      : ({ name: cluster, mode: 'file' } as const);
    const source = context.source ?? 'galaxy';
    return [{ ...part, source, licence: kind?.licence, details: { standing: kind?.standing }, rows }];
  },
};

function rowsOf(raw: JsonObject, kind: ClusterKind, cluster: string): ParsedRow[] {
  const name = asText(raw.value)?.slice(0, LONGEST_NAME);
  if (!name) return [{ skipped: 'a value with no name', malformed: true, example: asText(raw.uuid) }];
  const value: GalaxyValue = {
    key: asText(raw.uuid)?.slice(0, LONGEST_NAME).toLowerCase() ?? `${cluster}:${nameKey(name)}`,
    name,
    description: asText(raw.description)?.slice(0, LONGEST_DESCRIPTION),
    meta: asObject(raw.meta) ?? {},
    revoked: raw.revoked === true,
  };
  const entries = entriesOf(value, kind, cluster).map(([key, entry]) => entryRecord(key, entry));
  if (entries.length === 0)
    return [{ skipped: `names no ${kind.type === 'cve' ? 'CVE' : 'ISO country'}`, example: name }];
  if (value.revoked || (kind.type !== 'actor' && kind.type !== 'malware')) return entries;
  const links = [...(kind.type === 'actor' ? profileLinks(value) : []), ...relatedLinks(value, raw.related)];
  return [...entries, ...links.map((link) => ({ ...link, companion: true }))];
}
