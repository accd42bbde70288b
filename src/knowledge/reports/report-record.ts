import { hash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import {
  abridge,
  compareText,
  isObservableType,
  nameKey,
  type Span,
  type Tlp,
  type ValueMention,
  wordsOf,
} from '../../domain/index.js';
import { findValues } from '../extraction/find-values.js';
import type { Reference } from '../graph/records.js';
import type { RecordTable, SourceRecord } from '../store/record-table.js';
import { addressKey, webAddress } from './report-address.js';
import { packTerms } from './report-terms.js';

/**
 * article: an item of an RSS or Atom feed. event: a MISP event. report: a STIX report, or a document.
 * citation: a work that another source cites. listing: a row of an index of reports.
 */
export type ReportKind = 'article' | 'event' | 'report' | 'citation' | 'listing';

/** What a parser knows of a report. All text is plain. */
export interface ReportInput {
  readonly kind: ReportKind;
  readonly title: string;
  /** The UUID that its source gave it. */
  readonly uuid?: string | undefined;
  /** Without a UUID: what tells it from others at the same address or of the same title, such as a feed's guid. */
  readonly key?: string | undefined;
  readonly url?: string | undefined;
  /** ISO 8601. */
  readonly publishedAt?: string | undefined;
  /** For an undated work, a time by which it existed. It places the work in a search window, and is never shown. */
  readonly existedAt?: string | undefined;
  readonly publisher?: string | undefined;
  readonly author?: string | undefined;
  /** Searched, and shown up to 500 characters. Default: the start of the body. */
  readonly summary?: string | undefined;
  /** Searched and read for entities, never shown whole. */
  readonly body?: string | undefined;
  /** Searched and read for entities, never shown: tags, categories, a file's name. */
  readonly keywords?: readonly string[] | undefined;
  /** Entities that the source itself ties to the report. */
  readonly about?: readonly Reference[] | undefined;
  readonly revision?: number | undefined;
  readonly tlp?: Tlp | undefined;
}

/** What merging, linking and filtering need of a report. */
export interface ReportCard extends Pick<ReportInput, 'kind' | 'title' | 'publisher' | 'author' | 'about'> {
  /** Epoch milliseconds. */
  readonly publishedAt?: number | undefined;
  readonly existedAt?: number | undefined;
  /** Digests by which its address and its title are compared with other sources' reports. */
  readonly addressCode?: number | undefined;
  readonly titleCode?: number | undefined;
  /** The ids of the CVEs, sectors and countries in it, a space between them. These need no graph. */
  readonly topics?: string | undefined;
  readonly speaksOfExploitation?: true | undefined;
}

/** What is needed only of the few reports in a reply. */
export interface ReportDetails {
  readonly url?: string | undefined;
  readonly abstract: string;
  /** The ids of the observables in it. */
  readonly observables: readonly string[];
}

export interface ReportRow {
  readonly card: ReportCard;
  /** `ReportDetails` in JSON, which servers hold as bytes. */
  readonly details: string;
  /** The title and all that follows, with observables blanked out. Names are found in it against the current graph. */
  readonly text: string;
  readonly terms: string;
}

export const REPORTS: RecordTable<ReportRow> = {
  name: 'reports',
  columns: { card: 'json', details: 'text', text: 'text', terms: 'text' },
};

/** Characters of one report that are searched and read for entities. */
export const MAX_REPORT_LENGTH = 1_000_000;
const MAX_TITLE_LENGTH = 300;
/** Shorter titles (`Threat Report`) are shared by chance. */
const TELLING_TITLE_LENGTH = 16;
const MAX_CREDIT_LENGTH = 120;
export const MAX_ABSTRACT_LENGTH = 500;

const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const EXPLOITATION = /\bexploit(?:s|ed|ing|ation)?\b(?! kit)|in.the.wild|\b(?:zero|0).?day/i;

/** The record's key is the report's UUID, so its evidence id is `reportEvidenceId(record.key)`. */
export function reportRecord(input: ReportInput): SourceRecord<ReportRow> {
  const title = abridge(printable(input.title), MAX_TITLE_LENGTH);
  const url = webAddress(input.url);
  const summary = input.summary?.trim() ?? '';
  const abstract = abridge(
    printable((summary || (input.body ?? '')).slice(0, 8 * MAX_ABSTRACT_LENGTH)),
    MAX_ABSTRACT_LENGTH,
  );
  const passages = [input.keywords?.join(', '), summary, input.body].filter(Boolean);
  const text = `${title}\n\n${printable(passages.join('\n\n').slice(0, MAX_REPORT_LENGTH))}`;
  const words = wordsOf(text);
  const values = findValues(text, words);
  const observables = values.filter(({ entity }) => isObservableType(entity.type));
  const [address, titleKey, publishedAt] = [url && addressKey(url), nameKey(title), timeOf(input.publishedAt)];
  const card: ReportCard = {
    kind: input.kind,
    title,
    publishedAt,
    existedAt: timeOf(input.existedAt),
    publisher: credit(input.publisher),
    author: credit(input.author),
    addressCode: address ? wideCode(address) : undefined,
    titleCode: titleKey.length >= TELLING_TITLE_LENGTH ? wideCode(titleKey) : undefined,
    about: input.about?.length ? distinct(input.about) : undefined,
    topics: idsOf(values.filter(({ entity }) => !isObservableType(entity.type))).join(' ') || undefined,
    speaksOfExploitation: EXPLOITATION.test(text) || undefined,
  };
  const details: ReportDetails = { url, abstract, observables: idsOf(observables) };
  return {
    table: REPORTS,
    key: uuidOf(input.uuid ?? `${address ?? `${titleKey} ${publishedAt ?? ''}`} ${input.key ?? ''}`),
    row: {
      card,
      details: JSON.stringify(details),
      text: blanked(text, observables),
      terms: packTerms(title, words, values),
    },
    revision: input.revision,
    tlp: input.tlp,
  };
}

export function reportEvidenceId(uuid: string): string {
  return `report--${uuid}`;
}

/** 48 bits of a digest: they fit a JSON number, and don't collide among millions. */
export function wideCode(text: string): number {
  return parseInt(hash('sha1', text).slice(0, 12), 16);
}

function idsOf(values: readonly ValueMention[]): string[] {
  return [...new Set(values.map(({ entity }) => entity.id))];
}

/** A name within a domain or a link is no mention of it. The text keeps its length. */
function blanked(text: string, spans: readonly Span[]): string {
  const kept = spans.map(({ start, end }, at) => text.slice(spans[at - 1]?.end ?? 0, start) + '#'.repeat(end - start));
  return kept.join('') + text.slice(spans.at(-1)?.end ?? 0);
}

/** A UUID as it is, and one made from any other name. */
export function uuidOf(name: string): string {
  if (UUID.test(name)) return name.toLowerCase();
  // Version 8 is the one that RFC 9562 leaves for names hashed with SHA-256.
  return hash('sha256', name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
}

function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[^\P{Cc}\t\n]/gu, (character) => (character === '\r' ? '' : ' '))
    .toWellFormed();
}

function credit(name: string | undefined): string | undefined {
  return abridge(printable(name ?? ''), MAX_CREDIT_LENGTH) || undefined;
}

function timeOf(time: string | undefined): number | undefined {
  const date = new Date(time ?? NaN);
  return date.getUTCFullYear() > 1970 && date.getUTCFullYear() < 10_000 ? date.getTime() : undefined;
}

function distinct(references: readonly Reference[]): Reference[] {
  const byText = new Map(references.map((reference) => [JSON.stringify(reference), reference]));
  return [...byText].sort(([a], [b]) => compareText(a, b)).map(([, reference]) => reference);
}
