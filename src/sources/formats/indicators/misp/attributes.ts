import {
  latestOf,
  markingIn,
  type Observable,
  readObservable,
  type Tlp,
  strictestTlp,
} from '../../../../domain/index.js';
import { listingRecord } from '../../../../knowledge/index.js';
import type { ParsedRow } from '../../format.js';
import { asWebAddress, type JsonObject, asObjects, textOf, isObject } from '../../reading/json-values.js';
import { readTime } from '../../reading/times.js';
import { detailsOf, flagOf, notAnIndicator, otherHashes, readStatedUrl, readWithPort, remarkOf } from '../values.js';
import { readTags } from './tags.js';

const OBSERVABLE_TYPE =
  /^(?:ip(?:-src|-dst)?|domain|hostname|url|uri|md5|sha(?:1|224|256|384|512)|ssdeep|email(?:-src|-dst|-reply-to)?|whois-registrant-email)$/;

/** What an attribute takes from the event, or the object, that holds it. */
export interface Holder {
  readonly event: string;
  readonly tlp: Tlp | undefined;
  readonly confidence: number | undefined;
  readonly date: string | undefined;
  readonly object?: JsonObject;
}

export function tagNamesOf(fields: JsonObject): string[] {
  const names: string[] = [];
  addTagNames(fields.Tag, names);
  for (const link of asObjects(fields.EventTag ?? fields.AttributeTag)) addTagNames(link.Tag, names);
  for (const galaxy of asObjects(fields.Galaxy)) {
    for (const cluster of asObjects(galaxy.GalaxyCluster))
      names.push(`misp-galaxy:${textOf(cluster.type ?? galaxy.type)}="${textOf(cluster.value) ?? ''}"`);
  }
  return names;
}

function addTagNames(tags: unknown, names: string[]): void {
  for (const tag of Array.isArray(tags) ? tags : [tags]) {
    const name = textOf(isObject(tag) ? tag.name : tag);
    if (name !== undefined) names.push(name);
  }
}

export function markingOfEvent(event: JsonObject): Tlp | undefined {
  return strictestTlp([readTags(tagNamesOf(event)).tlp, markingIn(textOf(event.info))]);
}

/** A link to the write-up, which is no indicator. */
export function isCitation({ type, category, to_ids }: JsonObject): boolean {
  return type === 'link' || (type === 'url' && category === 'External analysis' && flagOf(to_ids) !== true);
}

/** The listings of an event's own attributes, or of one object's. */
export function attributeRecords(attributes: readonly JsonObject[], holder: Holder): ParsedRow[] {
  const { object } = holder;
  const isDeleted = (attribute: JsonObject): unknown => flagOf(attribute.deleted) || flagOf(object?.deleted);
  const port = object && attributes.find((attribute) => attribute.type === 'port' && !isDeleted(attribute))?.value;
  const read = attributes.map((attribute) => (isDeleted(attribute) ? undefined : valuesOf(attribute, port)));
  const together = object ? read.flatMap((values) => values ?? []) : [];
  const describesUrl = object?.name === 'url' && together.some(({ type }) => type === 'url');

  const rows: ParsedRow[] = [];
  attributes.forEach((attribute, position) => {
    const values = read[position];
    if (isDeleted(attribute)) rows.push({ skipped: 'deleted by its publisher' });
    else if (!values) rows.push({ skipped: 'a kind of value that is not kept', example: textOf(attribute.type) });
    else if (values.length === 0) rows.push(notAnIndicator(textOf(attribute.value)));
    for (const value of values ?? []) {
      // The host of a URL object only describes the URL, and different files can share a fuzzy hash.
      const isContext = value.hashKind === 'ssdeep' || (describesUrl && value.type !== 'url');
      rows.push(recordOf(value, attribute, holder, isContext, otherHashes(value, together)));
    }
  });
  return rows;
}

/** Undefined for a type that holds no observable. A composite type such as `domain|ip` may hold two. */
function valuesOf(attribute: JsonObject, objectPort: unknown): Observable[] | undefined {
  if (isCitation(attribute)) return undefined;
  const type = textOf(attribute.type)?.toLowerCase() ?? '';
  const value = textOf(attribute.value) ?? '';
  if (OBSERVABLE_TYPE.test(type)) return valueOf(type, value, objectPort);

  const [first = '', second = ''] = (type === 'malware-sample' ? 'filename|md5' : type).split('|', 2);
  if (!OBSERVABLE_TYPE.test(first) && !OBSERVABLE_TYPE.test(second)) return undefined;
  const bar = value.lastIndexOf('|');
  const [left, right] = bar < 0 ? [value, ''] : [value.slice(0, bar), value.slice(bar + 1)];
  const port = second === 'port' ? right : objectPort;
  return [
    ...(OBSERVABLE_TYPE.test(first) ? valueOf(first, left, port) : []),
    ...(OBSERVABLE_TYPE.test(second) ? valueOf(second, right, port) : []),
  ];
}

function valueOf(type: string, text: string, port: unknown): Observable[] {
  const value = type === 'url' ? readStatedUrl(text) : port ? readWithPort(text, port) : readObservable(text);
  return value ? [value] : [];
}

function recordOf(
  value: Observable,
  attribute: JsonObject,
  holder: Holder,
  isContext: boolean,
  sameFile: string[],
): ParsedRow {
  const tagging = readTags(tagNamesOf(attribute));
  // A search for attributes gives each with its own event.
  const eventMarking = isObject(attribute.Event) ? markingOfEvent(attribute.Event) : undefined;
  const firstSeen = readTime(attribute.first_seen ?? holder.object?.first_seen);
  const lastSeen = readTime(attribute.last_seen ?? holder.object?.last_seen);
  const reference = asWebAddress(attribute.comment);
  const isForDetection = flagOf(attribute.to_ids) !== false && !tagging.isFalsePositive;
  const standing = isContext || !isForDetection ? ('context' as const) : undefined;
  const statement = {
    standing,
    confidence: tagging.confidence ?? holder.confidence,
    seenAt: latestOf([firstSeen, lastSeen, attribute.Sighting === undefined ? undefined : lastSighting(attribute)]),
    listedAt: readTime(attribute.timestamp) ?? holder.date,
    labels: tagging.labels,
    event: holder.event,
    tlp: strictestTlp([holder.tlp, tagging.tlp, eventMarking]),
    reference,
    details: detailsOf({
      comment: reference ? undefined : remarkOf(textOf(attribute.comment) ?? holder.object?.comment),
      first_seen: lastSeen && firstSeen,
      tags: tagging.words,
      same_file: sameFile,
    }),
  };
  const key = `${value.id} ${textOf(attribute.uuid)?.slice(-12) ?? `${value.port ?? ''} ${standing ?? ''}`}`;
  return listingRecord(value, statement, key);
}

/** Sightings of other types than 0 report a false positive or an expiry. */
function lastSighting(attribute: JsonObject): string | undefined {
  const sightings = asObjects(attribute.Sighting).filter(({ type }) => Number(textOf(type) ?? 0) === 0);
  return latestOf(sightings.map((sighting) => readTime(sighting.date_sighting)));
}
