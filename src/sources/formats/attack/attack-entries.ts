import type { EntityType } from '../../../domain/index.js';
import type { EntryRecord } from '../../../knowledge/index.js';
import { asObjects, asText, asTexts, type JsonObject } from '../reading/json-values.js';
import type { AttackBundle } from './attack-bundle.js';
import { attackReference, plainText } from './attack-object.js';
import { readTime } from '../reading/times.js';

/** Analysts know these by their names; every other type goes by its ATT&CK id, which survives a rename. */
const KNOWN_BY_NAME: readonly EntityType[] = ['actor', 'campaign', 'malware', 'data_source'];

export function readEntry(object: JsonObject, type: EntityType, name: string, bundle: AttackBundle): EntryRecord {
  const { externalId, url } = attackReference(object);
  const aliases = [...asTexts(object.aliases), ...asTexts(object.x_mitre_aliases)];
  // The first mitigations carried their technique's number, which must go on meaning the technique.
  const borrowsId = type === 'mitigation' && /^T\d/.test(externalId ?? '');
  if (borrowsId && externalId) aliases.push(externalId);
  const parentName = asText(bundle.parentOf(object)?.name);
  if (parentName) aliases.push(`${parentName}: ${name}`);

  return {
    type,
    name,
    aliases: aliases.filter((alias) => alias !== name),
    externalId: borrowsId ? undefined : externalId,
    slug: KNOWN_BY_NAME.includes(type) ? undefined : externalId?.toLowerCase(),
    status: object.revoked === true ? 'revoked' : object.x_mitre_deprecated === true ? 'deprecated' : undefined,
    replacedBy: object.revoked === true ? bundle.successorOf(object) : undefined,
    description: plainText(object.description),
    url,
    platforms: asTexts(object.x_mitre_platforms).filter((platform) => platform !== 'None'),
    modifiedAt: readTime(object.modified),
    firstSeen: readTime(object.first_seen),
    lastSeen: readTime(object.last_seen),
    attributes: { domains: asTexts(object.x_mitre_domains), ...particulars(object, bundle) },
  };
}

function particulars(object: JsonObject, bundle: AttackBundle): JsonObject {
  switch (object.type) {
    case 'malware':
    case 'tool':
      return { software_type: object.type };
    case 'attack-pattern':
      return { tactics: phasesOf(object), is_subtechnique: object.x_mitre_is_subtechnique === true };
    case 'x-mitre-tactic':
      return { shortname: asText(object.x_mitre_shortname), position: bundle.positionOf(object) };
    case 'x-mitre-analytic':
      return { log_sources: asObjects(object.x_mitre_log_source_references).map(logSourceOf) };
    default:
      return {};
  }
}

export function phasesOf(technique: JsonObject): string[] {
  return asObjects(technique.kill_chain_phases).flatMap(({ phase_name }) => asText(phase_name) ?? []);
}

export function logSourceOf({ name, channel }: JsonObject): { name: string | undefined; channel: string | undefined } {
  return { name: asText(name), channel: channel === 'None' ? undefined : asText(channel) };
}
