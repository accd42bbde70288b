import { ATTACK_FORMAT, entryRecord } from '../../../knowledge/index.js';
import { UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { asText, type JsonObject } from '../reading/json-values.js';
import { citedReports } from '../reports/index.js';
import { type AttackBundle, bundleOf } from './attack-bundle.js';
import { readEntry } from './attack-entries.js';
import { embeddedLinks, logSourceEntries, PREDICATE_OF, statedLinks } from './attack-links.js';
import { ENTITY_TYPE_OF } from './attack-object.js';
import { readTime, revisionAt } from '../reading/times.js';

/** These say something of the bundle or of other objects, and are read there. */
const BOOKKEEPING = new Set<unknown>(['identity', 'marking-definition', 'x-mitre-matrix', 'x-mitre-collection']);

/** One domain of MITRE ATT&CK, as a STIX 2.0 or 2.1 bundle. */
export const attackFormat: Format = {
  name: ATTACK_FORMAT,

  async recognises(file) {
    const mayBeAttack =
      /^\s*\{/.test(file.head) &&
      /"objects"\s*:/.test(file.head) &&
      /"(x[_-]mitre[_-]|mitre-(mobile-|ics-)?attack")/.test(file.head);
    return mayBeAttack && bundleOf(await file.json()).isAttack;
  },

  async parse(file) {
    const bundle = bundleOf(await file.json());
    if (!bundle.objects.some(({ type }) => ENTITY_TYPE_OF.has(type)))
      throw new UnreadableInput('the bundle holds no ATT&CK objects');
    const companions = [...logSourceEntries(bundle), ...citedReports(bundle.objects)];
    const rows = [
      ...bundle.objects.flatMap((object) => rowsOf(object, bundle)),
      ...companions.map((record) => ({ ...record, companion: true })),
    ];
    return [
      bundle.isWholeDomain
        ? { source: 'attack', name: bundle.domain, mode: 'snapshot', edition: editionOf(bundle), rows }
        : { source: 'attack', name: `${bundle.domain} excerpt`, mode: 'file', rows },
    ];
  },
};

function editionOf({ objects }: AttackBundle): number {
  return objects.reduce((newest, object) => Math.max(newest, revisionOf(object)), 0);
}

function revisionOf({ modified }: JsonObject): number {
  return revisionAt(readTime(modified)) ?? 0;
}

function rowsOf(object: JsonObject, bundle: AttackBundle): ParsedRow[] {
  if (BOOKKEEPING.has(object.type) || object.relationship_type === 'revoked-by') return [];
  const key = asText(object.id);
  const name = asText(object.name);
  const type = ENTITY_TYPE_OF.get(object.type);
  const predicate = PREDICATE_OF.get(object.relationship_type);
  if (!type && !predicate) {
    const kind = asText(object.relationship_type) ?? asText(object.type) ?? 'untyped';
    return [{ skipped: 'a kind of object that is not kept', example: kind }];
  }
  if (!key || (type && !name)) return [{ skipped: 'no id or no name', malformed: true, example: key ?? name }];

  const records = predicate
    ? statedLinks(object, predicate, bundle)
    : type && name
      ? [entryRecord(key, readEntry(object, type, name, bundle)), ...embeddedLinks(object, bundle)]
      : [];
  const revision = revisionOf(object);
  return records.map((record, position) => ({ ...record, revision, companion: position > 0 }));
}
