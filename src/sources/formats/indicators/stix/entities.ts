import {
  abridge,
  type EntityType,
  type Identity,
  readCountry,
  readCve,
  readSector,
  splitId,
  strictestTlp,
  distinctBy,
  memoised,
} from '../../../../domain/index.js';
import {
  entryRecord,
  type Label,
  label,
  type LabelKind,
  linkRecord,
  noteRecord,
  type Predicate,
  type Reference,
} from '../../../../knowledge/index.js';
import type { ParsedRow } from '../../format.js';
import { labelOf, referenceTo, type Topic, topicNamed } from '../misp/tags.js';
import { readTime } from '../../reading/times.js';
import { remarkOf } from '../values.js';
import { type Bundle, firstLink, STIX_ID, type StixObject } from './bundle.js';
import { asObjects, textOf, textsOf } from '../../reading/json-values.js';

export const ENTITY_KINDS = new Map<string, LabelKind & EntityType>([
  ['intrusion-set', 'actor'],
  ['threat-actor', 'actor'],
  ['malware', 'malware'],
  ['tool', 'malware'],
  ['campaign', 'campaign'],
  ['attack-pattern', 'technique'],
  ['vulnerability', 'cve'],
]);

const PREDICATES = new Map<string, Predicate>([
  ...['uses', 'delivers', 'drops', 'downloads'].map((type) => [type, 'uses'] as const),
  ...['attributed-to', 'authored-by'].map((type) => [type, 'attributed_to'] as const),
  ...['originates-from', 'located-at'].map((type) => [type, 'originates_from'] as const),
  ['targets', 'targets'],
  ['exploits', 'exploits'],
  ['subtechnique-of', 'subtechnique_of'],
]);

const ATTACK_ID = /^[CGST]\d{4}(?:\.\d{3})?$/;
const MAX_DESCRIPTION_LENGTH = 2000;

const typeOfId = (id: string): string => id.slice(0, id.indexOf('--'));

/** What an object names, if it is something that the graph holds. A technique needs its ATT&CK id, a CVE its number. */
function readTopic(object: StixObject): Topic | undefined {
  const kind = ENTITY_KINDS.get(object.type);
  const written = remarkOf(object.name);
  const ids = textsOf([
    object.x_mitre_id,
    ...asObjects(object.external_references).map(({ external_id }) => external_id),
  ]);
  if (kind === 'cve') {
    const cve = [written ?? '', ...ids].map(readCve).find(Boolean);
    return cve && { kind, name: cve.name };
  }
  if (!kind || written === undefined) return undefined;
  const topic = topicNamed(kind, written);
  const ownPrefix = { actor: 'G', malware: 'S', campaign: 'C', technique: 'T' }[kind as string] ?? '';
  const externalId = [topic.externalId ?? '', ...ids].find((id) => ATTACK_ID.test(id) && id.startsWith(ownPrefix));
  return kind === 'technique' && !externalId ? undefined : { ...topic, externalId };
}

/** Any number of relationships may lead to one object, so it is read once. */
const namingOf = memoised((object: StixObject) => ({
  topic: readTopic(object),
  isGalaxyCopy: copiesTheGalaxy(object),
  places: distinctBy(placesOf(object), ({ id }) => id),
}));

/** MISP exports copy the galaxy's clusters. They name an entity, and add nothing to it. */
function copiesTheGalaxy(object: StixObject): boolean {
  return textsOf(object.labels).some((text) => text.startsWith('misp:galaxy-'));
}

export function labelFor(id: string, bundle: Bundle): Label | undefined {
  const object = bundle.get(id);
  const kind = ENTITY_KINDS.get(typeOfId(id));
  if (!object) return kind && label(kind, id);
  const { topic, isGalaxyCopy } = namingOf(object);
  return topic && (isGalaxyCopy ? labelOf(topic) : `${labelOf(topic)}|${id}`);
}

export function referencesTo(id: string, bundle: Bundle): Reference[] {
  const object = bundle.get(id);
  if (!object) return ENTITY_KINDS.has(typeOfId(id)) ? [{ key: id }] : [];
  const { topic, isGalaxyCopy, places } = namingOf(object);
  if (topic) return [isGalaxyCopy ? referenceTo(topic) : { key: id }];
  return places.map(({ type, name }) => ({ type, name }));
}

/** The country of a location, or the sectors of an identity. */
function placesOf(object: StixObject): Identity[] {
  if (object.type === 'location')
    return textsOf([object.country, object.name])
      .flatMap((text) => readCountry(text) ?? [])
      .slice(0, 1);
  if (object.type !== 'identity') return [];
  return textsOf([...textsOf(object.sectors), object.identity_class === 'class' ? object.name : undefined]).flatMap(
    (text) => readSector(text) ?? [],
  );
}

export function entityRecords(object: StixObject, bundle: Bundle): ParsedRow[] {
  const { topic, isGalaxyCopy } = namingOf(object);
  const type = ENTITY_KINDS.get(object.type);
  if (!topic || !type) return [{ skipped: 'an object with no name, ATT&CK id or CVE id', example: object.id }];
  if (isGalaxyCopy) return [];
  const slug =
    type === 'cve'
      ? splitId(readCve(topic.name)?.id ?? '')?.slug
      : type === 'technique'
        ? topic.externalId?.toLowerCase()
        : undefined;
  const isOwn = slug === undefined;
  const record = entryRecord(object.id, {
    type,
    name: topic.name,
    externalId: topic.externalId,
    slug,
    incidental: isOwn ? undefined : true,
    aliases: isOwn
      ? [object.aliases, object.x_mitre_aliases, object.x_opencti_aliases]
          .flatMap(textsOf)
          .filter((alias) => alias !== topic.name && alias.length <= 200)
          .slice(0, 200)
      : undefined,
    status: object.revoked === true ? 'withdrawn' : undefined,
    description: descriptionOf(object),
    url: firstLink(object),
    modifiedAt: readTime(object.modified),
    firstSeen: readTime(object.first_seen),
    lastSeen: readTime(object.last_seen),
  });
  return [bundle.stamp(record, object)];
}

export function relationshipRecords(object: StixObject, bundle: Bundle): ParsedRow[] {
  const [from = '', to = '', type = ''] = [object.source_ref, object.target_ref, object.relationship_type].map(textOf);
  if (!STIX_ID.test(from) || !STIX_ID.test(to))
    return [{ skipped: 'a relationship that lacks an end', malformed: true, example: object.id }];
  // A relationship names its ends, so it is as restricted as they are.
  const tlp = strictestTlp([from, to].flatMap((id) => bundle.get(id) ?? []).map((end) => bundle.tlpOf(end)));
  const withdrawn = object.revoked === true;

  const [indicator, other] = typeOfId(to) === 'indicator' ? [to, from] : [from, to];
  const named = typeOfId(indicator) === 'indicator' ? labelFor(other, bundle) : undefined;
  if (named)
    return [
      bundle.stamp({ ...noteRecord(indicator, object.id, { label: withdrawn ? undefined : named }), tlp }, object),
    ];

  const [source] = ENTITY_KINDS.has(typeOfId(from)) ? referencesTo(from, bundle) : [];
  const stated = PREDICATES.get(type) ?? 'related_to';
  const predicate =
    typeOfId(to) === 'vulnerability' && (stated === 'targets' || stated === 'uses') ? 'exploits' : stated;
  const isPlace = !ENTITY_KINDS.has(typeOfId(to));
  const targets = isPlace && predicate !== 'targets' && predicate !== 'originates_from' ? [] : referencesTo(to, bundle);
  if (!source || targets.length === 0)
    return [
      {
        skipped: 'a relationship with something that is not kept',
        example: `${typeOfId(from)} ${type.slice(0, 40)} ${typeOfId(to)}`,
      },
    ];
  return targets.map((target, position) => {
    const record = linkRecord(position === 0 ? object.id : `${object.id}.${position}`, {
      from: source,
      predicate,
      to: target,
      status: withdrawn ? 'withdrawn' : undefined,
      description: descriptionOf(object),
      url: firstLink(object),
      date: readTime(object.modified ?? object.created),
      lastSeen: readTime(object.stop_time) ?? readTime(object.start_time),
    });
    return bundle.stamp({ ...record, tlp }, object);
  });
}

function descriptionOf(object: StixObject): string | undefined {
  const text = textOf(object.description);
  return text && abridge(text, MAX_DESCRIPTION_LENGTH);
}
