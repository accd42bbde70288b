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
import { asWebAddress, type JsonObject, asObjects, textOf, textsOf } from '../../reading/json-values.js';
import { readTime } from '../../reading/times.js';
import { detailsOf, flagOf, notAnIndicator, otherHashes, readStatedUrl, readWithPort, remarkOf } from '../values.js';
import { labelsOf, readTags } from './tags.js';

const OBSERVABLE_TYPE =
  /^(?:ip(?:-src|-dst)?|domain|hostname|url|uri|md5|sha(?:1|224|256|384|512)|ssdeep|email(?:-src|-dst|-reply-to)?|whois-registrant-email)$/;

const FALSE_POSITIVE = /^false[ _-]positive(?::confirmed="?true"?)?$/i;

/** What an attribute takes from the event, or the object, that holds it. */
export interface Holder {
  readonly event: string;
  readonly tlp: Tlp | undefined;
  readonly confidence: number | undefined;
  readonly date: string | undefined;
  readonly object?: JsonObject;
}

export function tagNamesOf(fields: JsonObject): string[] {
  const links = fields.EventTag ?? fields.AttributeTag;
  if (!fields.Tag && !fields.Galaxy && !links) return [];
  const clusters = asObjects(fields.Galaxy).flatMap((galaxy) =>
    asObjects(galaxy.GalaxyCluster).map(
      (cluster) => `misp-galaxy:${textOf(cluster.type ?? galaxy.type)}="${textOf(cluster.value) ?? ''}"`,
    ),
  );
  const tags = [fields, ...asObjects(links)].flatMap(({ Tag }) =>
    [...asObjects(Tag).map(({ name }) => name), Tag].flat(),
  );
  return [...textsOf(tags), ...clusters];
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
  const standing = attributes.filter((attribute) => !flagOf(attribute.deleted) && !flagOf(object?.deleted));
  const port = object && standing.find(({ type }) => type === 'port')?.value;
  const read = standing.map((attribute) => ({ attribute, values: valuesOf(attribute, port) }));
  const together = object ? read.flatMap(({ values }) => values ?? []) : [];
  const describesUrl = together.some(({ type }) => type === 'url');

  const rows = read.flatMap(({ attribute, values }): ParsedRow | ParsedRow[] => {
    if (!values) return { skipped: 'a kind of value that is not kept', example: textOf(attribute.type)?.slice(0, 60) };
    if (values.length === 0) return notAnIndicator(textOf(attribute.value));
    return values.map((value) => {
      // The host of a URL object only describes the URL, and different files can share a fuzzy hash.
      const isContext = value.hashKind === 'ssdeep' || (describesUrl && object?.name === 'url' && value.type !== 'url');
      return recordOf(value, attribute, holder, { isContext, sameFile: otherHashes(value, together) });
    });
  });
  return [
    ...rows,
    ...Array.from({ length: attributes.length - standing.length }, () => ({ skipped: 'deleted by its publisher' })),
  ];
}

/** Undefined for a type that holds no observable. A composite type such as `domain|ip` may hold two. */
function valuesOf(attribute: JsonObject, objectPort: unknown): Observable[] | undefined {
  const type = textOf(attribute.type)?.toLowerCase() ?? '';
  const value = textOf(attribute.value) ?? '';
  const types = (type === 'malware-sample' ? 'filename|md5' : type).split('|');
  if (isCitation(attribute) || !types.some((name) => OBSERVABLE_TYPE.test(name))) return undefined;
  const bar = value.lastIndexOf('|');
  const pieces = types.length > 1 && bar >= 0 ? [value.slice(0, bar), value.slice(bar + 1)] : [value];
  const port = types[1] === 'port' ? pieces[1] : objectPort;
  return types.flatMap((name, index) => {
    const piece = pieces[index];
    if (piece === undefined || !OBSERVABLE_TYPE.test(name)) return [];
    return (name === 'url' ? readStatedUrl(piece) : port ? readWithPort(piece, port) : readObservable(piece)) ?? [];
  });
}

function recordOf(
  value: Observable,
  attribute: JsonObject,
  holder: Holder,
  { isContext, sameFile }: { isContext: boolean; sameFile: string[] },
): ParsedRow {
  const tags = tagNamesOf(attribute);
  const tagging = readTags(tags);
  // A search for attributes gives each with its own event.
  const eventMarkings = asObjects(attribute.Event).map(markingOfEvent);
  const firstSeen = readTime(attribute.first_seen ?? holder.object?.first_seen);
  const sightings = asObjects(attribute.Sighting).filter(({ type }) => Number(textOf(type) ?? 0) === 0);
  const lastSeen = readTime(attribute.last_seen ?? holder.object?.last_seen);
  const reference = asWebAddress(attribute.comment);
  const isForDetection = flagOf(attribute.to_ids) !== false && !tags.some((tag) => FALSE_POSITIVE.test(tag));
  const standing = isContext || !isForDetection ? ('context' as const) : undefined;
  const statement = {
    standing,
    confidence: tagging.confidence ?? holder.confidence,
    seenAt: latestOf([firstSeen, lastSeen, ...sightings.map((sighting) => readTime(sighting.date_sighting))]),
    listedAt: readTime(attribute.timestamp) ?? holder.date,
    labels: labelsOf(tagging),
    event: holder.event,
    tlp: strictestTlp([holder.tlp, tagging.tlp, ...eventMarkings]),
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
