import { abridge, readCve } from '../../../domain/index.js';
import { linkRecord } from '../../../knowledge/index.js';
import { UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { asObject, asObjects, asText, asTexts, asWebAddress, type JsonObject } from '../reading/json-values.js';
import { readTime } from '../reading/times.js';

/** The Center for Threat-Informed Defense's mappings of known-exploited CVEs to ATT&CK techniques. */
export const ctidFormat: Format = {
  name: 'ctid',

  recognises: ({ head }) =>
    /^\s*\{/.test(head) && /"mapping_framework"\s*:\s*"(?:kev|cve)"|"capability_id"\s*:\s*"CVE-/i.test(head),

  async parse(file) {
    const content = asObject(await file.json()) ?? {};
    const metadata = asObject(content.metadata) ?? {};
    const mappings = asObjects(content.mapping_objects);
    if (mappings.length === 0) throw new UnreadableInput('the file has no mapping_objects');
    const createdAt = readTime(metadata.creation_date, 'month first');
    const datedAt = readTime(metadata.last_update, 'month first') ?? createdAt;
    const rows = mappings.map((mapping) => readMapping(mapping, createdAt));
    const name = asText(metadata.technology_domain) ?? 'enterprise';
    // Other mappings are written in the same layout, with the Center's editor.
    const identity = asText(metadata.mapping_framework)?.toLowerCase() === 'kev' ? 'kev' : undefined;
    return [{ source: 'ctid', name, mode: 'file', identity, datedAt, rows }];
  },
};

/** The link names the technique by its id, which the graph follows to its successor if it was revoked since. */
function readMapping(mapping: JsonObject, date: string | undefined): ParsedRow {
  const cve = readCve(asText(mapping.capability_id) ?? '');
  const technique = asText(mapping.attack_object_id)?.toUpperCase();
  if (!cve) return { skipped: 'no CVE id', malformed: true, example: asText(mapping.capability_id) };
  if (!technique) return { skipped: 'mapped to no technique', example: cve.name };
  const type = asText(mapping.mapping_type) ?? 'uncategorized';
  const comments = asText(mapping.comments);
  return linkRecord(`${cve.name}:${technique}:${type}`, {
    from: { type: 'technique', name: technique },
    predicate: 'exploits',
    to: { type: 'cve', name: cve.name },
    description: comments && abridge(comments, 1000),
    url: asTexts(mapping.references).map(asWebAddress).find(Boolean),
    date,
    attributes: { mapping_type: type, mapped_technique_id: technique },
  });
}
