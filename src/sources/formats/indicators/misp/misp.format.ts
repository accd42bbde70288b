import { strictestTlp } from '../../../../domain/index.js';
import { eventRecord, reportRecord, type SourceRecord, uuidOf } from '../../../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../../../files/input-file.js';
import type { Format, ParseContext, ParsedPart } from '../../format.js';
import { asWebAddress, type JsonObject, isObject, asObjects, textOf } from '../../reading/json-values.js';
import { readTime, revisionAt } from '../../reading/times.js';
import { flagOf, remarkOf } from '../values.js';
import { attributeRecords, type Holder, isCitation, markingOfEvent, tagNamesOf } from './attributes.js';
import { attributeTopic, labelsOf, readTags, referenceTo } from './tags.js';
import { csvEvents, csvExportOf } from './csv-export.js';

const WRAPPED_EVENT = /^\s*(?:\{\s*"response"\s*:\s*)?(?:\[\s*)?\{\s*"Event"\s*:/;
const MANIFEST = /^\s*\{\s*"[\w-]+"\s*:\s*\{/;
const PUBLIC_FEEDS = new Set(['tweetfeed', 'infoblox']);
const LONGEST_UUID = 100;
const MOST_REMARKS_IN_A_REPORT = 200;

function isManifest({ name, head }: InputFile): boolean {
  return (
    name === 'manifest.json' &&
    (/^\s*\{\s*\}\s*$/.test(head) || (MANIFEST.test(head) && /"(?:info|timestamp|Orgc)"\s*:/.test(head)))
  );
}

/** A feed's look-up cache: the MD5 of a value, and its event. */
function isHashCache({ name, head }: InputFile): boolean {
  return name === 'hashes.csv' && /^[0-9a-f]{32},[0-9a-f]{8}-[0-9a-f-]{27}\s/.test(`${head.slice(0, 80)} `);
}

export const mispFormat: Format = {
  name: 'misp',
  opening: WRAPPED_EVENT,
  recognises: (file) =>
    isManifest(file) ||
    isHashCache(file) ||
    csvExportOf(file) !== undefined ||
    (/^\s*[[{]/.test(file.head) &&
      /(?<!\\)"(?:Attribute|Orgc)"\s*:/.test(file.head) &&
      /"(?:info|to_ids)"\s*:/.test(file.head)),
  async parse(file, context) {
    if (isHashCache(file)) return [];
    const table = csvExportOf(file);
    if (table) return (await csvEvents(file, table)).map(([number, event]) => partOf(event, `${file.name} ${number}`));
    const content = await file.json();
    if (isManifest(file)) return reportMissingEvents(content, context);
    const events = asObjects(isObject(content) ? (content.response ?? content) : content)
      .map((item) => (isObject(item.Event) ? item.Event : item))
      .filter((event) => 'info' in event || 'Attribute' in event || 'Object' in event);
    if (events.length === 0) throw new UnreadableInput('holds no MISP event');
    return events.map((event, position) => partOf(event, `${file.name} ${position}`));
  },
};

function reportMissingEvents(manifest: unknown, context: ParseContext): [] {
  const missing = Object.keys(manifest as JsonObject).filter((uuid) => !context.hasSibling(`${uuid}.json`));
  if (missing.length > 0) {
    const more = missing.length > 10 ? ` and ${missing.length - 10} more` : '';
    context.warn(`the manifest names events that have no file: ${missing.slice(0, 10).join(', ')}${more}`);
  }
  return [];
}

function partOf(event: JsonObject, fallbackName: string): ParsedPart {
  const name = textOf(event.uuid)?.slice(0, LONGEST_UUID).toLowerCase() ?? fallbackName;
  const publisher = remarkOf(asObjects(event.Orgc ?? event.Org)[0]?.name);
  const changedAt = readTime(event.timestamp);
  const date = readTime(event.date) ?? changedAt;
  const { confidence } = readTags(tagNamesOf(event));
  const tlp = markingOfEvent(event);
  // The key is its report's id too, and two sources may give a file the same name.
  const key = name === fallbackName ? uuidOf(`${name} ${publisher} ${textOf(event.info)} ${date}`) : name;
  const holder: Holder = { event: key, tlp, confidence, date };
  const listings = [
    ...attributeRecords(asObjects(event.Attribute), holder),
    ...asObjects(event.Object).flatMap((object) =>
      attributeRecords(asObjects(object.Attribute), {
        ...holder,
        object,
        tlp: strictestTlp([tlp, readTags(tagNamesOf(object)).tlp]),
      }),
    ),
  ];
  // An index of events, or a search for their metadata, counts the attributes that it leaves out.
  const isHeadingOnly = listings.length === 0 && Number(event.attribute_count) > 0;
  return {
    source: PUBLIC_FEEDS.has(publisher?.toLowerCase() ?? '') ? publisher?.toLowerCase() : undefined,
    publisher,
    name,
    mode: name === fallbackName ? 'file' : isHeadingOnly ? 'window' : 'snapshot',
    datedAt: changedAt ?? date,
    undated: true,
    revision: revisionAt(changedAt),
    rows: [...listings, ...describingRecords(event, holder, publisher)],
  };
}

/** The event as a group of indicators, and as a report. Neither takes anything that is marked above the event. */
function describingRecords(
  event: JsonObject,
  { event: key, tlp, date }: Holder,
  publisher: string | undefined,
): SourceRecord[] {
  const isShared = (fields: JsonObject): boolean =>
    !flagOf(fields.deleted) && strictestTlp([tlp ?? 'clear', readTags(tagNamesOf(fields)).tlp]) === (tlp ?? 'clear');
  const inObjects = asObjects(event.Object)
    .filter(isShared)
    .flatMap((object) => asObjects(object.Attribute));
  const attributes = asObjects(event.Attribute).concat(inObjects);
  const shared = (wanted: (attribute: JsonObject) => unknown): JsonObject[] =>
    attributes.filter((attribute) => wanted(attribute) && isShared(attribute));

  const tagging = readTags(tagNamesOf(event));
  const topicOf = ({ type, value }: JsonObject): ReturnType<typeof attributeTopic> =>
    attributeTopic(textOf(type), textOf(value));
  const topics = [...tagging.topics, ...shared(topicOf).flatMap((attribute) => topicOf(attribute) ?? [])];
  const title = remarkOf(event.info) ?? `MISP event ${key}`;
  const url = shared(isCitation)
    .map(({ value }) => asWebAddress(value))
    .find(Boolean);
  const remarks = shared(({ comment }) => comment && !asWebAddress(comment)).flatMap(
    ({ comment }) => remarkOf(comment) ?? [],
  );
  const prose = [
    ...asObjects(event.EventReport)
      .filter(isShared)
      .map(({ content }) => textOf(content)),
    ...shared(({ type, category }) => type === 'comment' || (type === 'text' && category === 'External analysis')).map(
      ({ value }) => textOf(value),
    ),
  ];
  return [
    { ...eventRecord(key, { title, date, url, labels: labelsOf({ topics, words: tagging.words }) }), tlp },
    reportRecord({
      kind: 'event',
      uuid: key,
      title,
      url,
      publishedAt: date,
      publisher,
      body: prose.filter(Boolean).join('\n\n'),
      keywords: [...tagging.words, ...[...new Set(remarks)].slice(0, MOST_REMARKS_IN_A_REPORT)],
      about: topics.map(referenceTo),
      tlp,
    }),
  ];
}
