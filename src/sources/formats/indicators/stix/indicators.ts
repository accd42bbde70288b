import { strictestTlp, memoised } from '../../../../domain/index.js';
import { eventRecord, listingRecord, noteRecord, reportRecord, type Standing } from '../../../../knowledge/index.js';
import type { ParsedRow } from '../../format.js';
import { attributeTopic, labelOf, readTags, referenceTo } from '../misp/tags.js';
import { asWebAddress, asObjects, textOf, textsOf } from '../../reading/json-values.js';
import { readTime } from '../../reading/times.js';
import { confidenceOf, detailsOf, otherHashes, remarkOf } from '../values.js';
import { type Bundle, firstLink, revisionOf, STIX_ID, type StixObject } from './bundle.js';
import { labelFor, referencesTo } from './entities.js';
import { type PatternReading, readPattern } from './pattern.js';

const INDICATOR_TYPES =
  /^(?:malicious-activity|anomalous-activity|anonymization|benign|compromised|attribution|unknown)$/;

const isIndicatorId = (id: string): boolean => id.startsWith('indicator--') && STIX_ID.test(id);

export function indicatorRecords(object: StixObject, bundle: Bundle): ParsedRow[] {
  const isRevised = object.revoked === true || object.modified !== object.created;
  // Unmarked, so that it ends the earlier listings even when this version is marked too high to import.
  const revisions = isRevised
    ? [{ ...noteRecord(object.id, 'version', { revised: true }), revision: revisionOf(object) }]
    : [];
  const reading = readingOf(object);
  if ('refusal' in reading) {
    return [
      ...revisions,
      {
        skipped: reading.refusal,
        malformed: reading.malformed,
        example: textOf(object.pattern)?.slice(0, 120) ?? object.id,
      },
    ];
  }

  const labels = textsOf(object.labels);
  const types = [...textsOf(object.indicator_types), ...labels.filter((text) => INDICATOR_TYPES.test(text))];
  const tagging = readTags(labels.filter((text) => !INDICATOR_TYPES.test(text)));
  const statement = {
    standing: standingOf(object, types, labels),
    confidence: confidenceIn(object) ?? tagging.confidence,
    listedAt: readTime(object.valid_from) ?? readTime(object.modified ?? object.created),
    validUntil: readTime(object.valid_until),
    labels: tagging.labels,
    objectId: object.id,
    reference: firstLink(object),
  };
  const facts = {
    comment: remarkOf(object.description),
    tags: tagging.words,
    compromised: types.includes('compromised') || undefined,
  };
  const listings = reading.groups.flatMap((group) =>
    group.map((value) => {
      const standing = statement.standing ?? (value.hashKind === 'ssdeep' ? 'context' : undefined);
      const details = detailsOf({ ...facts, same_file: otherHashes(value, group) });
      return bundle.stamp(
        listingRecord(value, { ...statement, standing, details }, `${object.id} ${value.id}`),
        object,
      );
    }),
  );
  return [...revisions, ...listings];
}

/** OpenCTI's `confidence` is in the author. Its score says how likely the value is to be malicious. */
function confidenceIn({ confidence, x_opencti_score: score }: StixObject): number | undefined {
  const stated = [confidenceOf(confidence), confidenceOf(score)].filter((points) => points !== undefined);
  return stated.length > 0 ? Math.min(...stated) : undefined;
}

function readingOf({ pattern, pattern_type: language }: StixObject): PatternReading {
  if ((textOf(language)?.toLowerCase() ?? 'stix') !== 'stix')
    return { refusal: 'a pattern in another language than STIX' };
  return readPattern(textOf(pattern) ?? '');
}

function standingOf(object: StixObject, types: readonly string[], labels: readonly string[]): Standing | undefined {
  if (object.revoked === true) return 'withdrawn';
  if (types.includes('benign')) return 'benign';
  if (labels.some((text) => /^misp:to_ids="?false/i.test(text))) return 'context';
  return types.length > 0 && types.every((type) => type === 'anonymization') ? 'weak' : undefined;
}

export function sightingRecords(object: StixObject, bundle: Bundle): ParsedRow[] {
  const sighted = textOf(object.sighting_of_ref) ?? '';
  if (!isIndicatorId(sighted)) return [{ skipped: 'a sighting of something other than an indicator' }];
  // OpenCTI records a false positive as a negative sighting.
  const seenAt =
    object.revoked === true || object.x_opencti_negative === true
      ? undefined
      : readTime(object.last_seen ?? object.first_seen ?? object.created);
  return [bundle.stamp(noteRecord(sighted, object.id, { seen_at: seenAt }), object)];
}

/** A report, or a grouping, as a group of indicators and as something to search. */
export function reportRecords(object: StixObject, bundle: Bundle): ParsedRow[] {
  const ids = [...new Set(textsOf(object.object_refs))];
  const tlp = bundle.tlpOf(object) ?? 'clear';
  const shareable = ids.filter((id) => {
    const member = bundle.get(id);
    return !member || strictestTlp([tlp, bundle.tlpOf(member)]) === tlp;
  });
  const members = shareable.flatMap((id) => bundle.get(id) ?? []);
  const tagging = readTags(textsOf(object.labels));
  const topics = [
    ...tagging.topics,
    ...members.flatMap((member) => attributeTopic(textOf(member.x_misp_type), textOf(member.x_misp_value)) ?? []),
  ];
  const title = remarkOf(object.name) ?? object.id;
  const date = readTime(object.published ?? object.created);
  const url = firstLink(object) ?? members.flatMap(citedLinks)[0];
  const event = object.revoked === true ? undefined : object.id;
  const labels = [...shareable.flatMap((id) => labelFor(id, bundle) ?? []), ...topics.map(labelOf)];

  const report = reportRecord({
    kind: 'report',
    uuid: object.id.slice(object.id.indexOf('--') + '--'.length),
    title,
    url,
    publishedAt: date,
    publisher: bundle.nameOf(object.created_by_ref),
    body: textOf(object.description),
    keywords: [
      ...tagging.words,
      ...members.flatMap((member) => (member.x_misp_type === 'text' ? (remarkOf(member.x_misp_value) ?? []) : [])),
    ],
    about: [...shareable.flatMap((id) => referencesTo(id, bundle)), ...topics.map(referenceTo)],
  });
  return [
    eventRecord(object.id, { title, date, url, labels: event ? [...new Set(labels)] : [] }),
    report,
    ...ids.filter(isIndicatorId).map((id) => noteRecord(id, object.id, { event })),
  ].map((record) => bundle.stamp(record, object));
}

/** MISP exports the link to the write-up as an observed URL. */
const citedLinks = memoised((object: StixObject): string[] => {
  if (object.type !== 'observed-data' || !textsOf(object.labels).some((text) => text.includes('External analysis')))
    return [];
  const observed = asObjects(Object.values(asObjects(object.objects)[0] ?? {}));
  return observed.flatMap(({ value }) => asWebAddress(value) ?? []).slice(0, 1);
});
