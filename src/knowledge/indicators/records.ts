import { hash } from 'node:crypto';
import { unescape } from 'node:querystring';
import type { Observable, Tlp } from '../../domain/index.js';
import type { RecordTable, SourceRecord } from '../store/record-table.js';
import type { Label } from './labels.js';

/**
 * How a source holds a value, where it doesn't simply list it as a threat.
 * weak: too few reports to act on. context: named, but not for detection. benign: said to be harmless.
 */
export type Standing = 'weak' | 'context' | 'benign' | 'withdrawn';

/** Further facts, spelt as evidence shows them. */
export interface ListingDetails {
  readonly port?: number | undefined;
  readonly threat_type?: string | undefined;
  readonly comment?: string | undefined;
  readonly tags?: readonly string[] | undefined;
  readonly first_seen?: string | undefined;
  /** A legitimate host that was broken into. */
  readonly compromised?: boolean | undefined;
  readonly sinkhole?: boolean | undefined;
  /** How many independent blocklists an aggregator found it on. */
  readonly lists?: number | undefined;
  /** The ids of the same file's other hashes. */
  readonly same_file?: readonly string[] | undefined;
  readonly [fact: string]: unknown;
}

/** What a source says of one value. Times are ISO 8601 in UTC. */
export interface Statement extends Pick<SourceRecord, 'revision' | 'companion'> {
  readonly tlp?: Tlp | undefined;
  readonly standing?: Standing | undefined;
  /** Points out of 100. */
  readonly confidence?: number | undefined;
  /** When the source last observed it. */
  readonly seenAt?: string | undefined;
  /** When the source listed it. With neither time, the date of its part counts. */
  readonly listedAt?: string | undefined;
  readonly validUntil?: string | undefined;
  readonly labels?: readonly Label[] | undefined;
  /** The key of its event, in the same part. */
  readonly event?: string | undefined;
  /** The id by which notes in the same part refer to it. */
  readonly objectId?: string | undefined;
  /** Where the source says more. */
  readonly reference?: string | undefined;
  readonly details?: ListingDetails | undefined;
}

const LISTING_COLUMNS = {
  indicator_id: 'text',
  value: 'text',
  locator: 'text',
  standing: 'text',
  confidence: 'real',
  seen_at: 'timestamptz',
  listed_at: 'timestamptz',
  valid_until: 'timestamptz',
  labels: 'text[]',
  event: 'text',
  object_id: 'text',
  reference: 'text',
  details: 'json',
} as const;

type ListingRow = Record<keyof typeof LISTING_COLUMNS, unknown>;

export const LISTINGS: RecordTable<ListingRow> = { name: 'listings', columns: LISTING_COLUMNS };

/** The key defaults to the value and its port, for sources that list each once. */
export function listingRecord(observable: Observable, statement: Statement, key?: string): SourceRecord<ListingRow> {
  const { id, type, name, port } = observable;
  const details = port === undefined ? statement.details : { ...statement.details, port };
  return {
    table: LISTINGS,
    key: key ?? (port === undefined ? id : `${id} ${port}`),
    tlp: statement.tlp,
    revision: statement.revision,
    companion: statement.companion,
    withdrawn: statement.standing === 'withdrawn',
    row: {
      indicator_id: id,
      value: type === 'url' || type === 'email' || observable.hashKind === 'ssdeep' ? name : undefined,
      locator: type === 'url' ? locatorOf(observable) : undefined,
      standing: statement.standing,
      confidence: statement.confidence,
      seen_at: statement.seenAt,
      listed_at: statement.listedAt,
      valid_until: statement.validUntil,
      labels: statement.labels?.length ? statement.labels : undefined,
      event: statement.event,
      object_id: statement.objectId,
      reference: statement.reference,
      details,
    },
  };
}

const MAX_HOST_LENGTH = 253;

/** A URL's host and a digest of its path: one index then finds a host's URLs, and a URL under another query. */
export function locatorOf(url: Observable): string {
  const written = pathOf(url);
  const path = (written.includes('%') ? unescape(written) : written).replace(/\/$/, '');
  return `${url.host?.slice(-MAX_HOST_LENGTH)} ${hash('md5', path, 'base64url').slice(0, 11)}`;
}

export function pathOf({ name }: Pick<Observable, 'name'>): string {
  const start = name.indexOf('/', name.indexOf('//') + 2);
  return start < 0 ? '/' : (name.slice(start).split('?', 1)[0] ?? '/');
}

/**
 * What another record adds to a listing. STIX sends relationships, sightings and reports as objects of their own,
 * perhaps in another file, so they are joined when read.
 */
export interface Note {
  readonly label?: Label | undefined;
  readonly event?: string | undefined;
  readonly seen_at?: string | undefined;
  /** The object has a version of the note's revision, which ends every listing of an older one. */
  readonly revised?: boolean | undefined;
}

export const LISTING_NOTES: RecordTable<Note> = {
  name: 'listing_notes',
  columns: { label: 'text', event: 'text', seen_at: 'timestamptz', revised: 'boolean' },
};

export function noteRecord(objectId: string, noteId: string, note: Note): SourceRecord<Note> {
  return { table: LISTING_NOTES, key: `${objectId} ${noteId}`, row: note, companion: true };
}

/** A MISP event, a STIX report or a published list: indicators that belong together. */
export interface EventRecord {
  readonly title: string;
  readonly date?: string | undefined;
  readonly url?: string | undefined;
  /** What the event as a whole is about. */
  readonly labels: readonly Label[];
}

export const INDICATOR_EVENTS: RecordTable<{ body: EventRecord }> = {
  name: 'indicator_events',
  columns: { body: 'json' },
};

export function eventRecord(key: string, body: EventRecord): SourceRecord<{ body: EventRecord }> {
  return { table: INDICATOR_EVENTS, key, row: { body }, companion: true };
}

export const WARNING_ENTRIES: RecordTable<{ entry: string }> = { name: 'warning_entries', columns: { entry: 'text' } };

export const WARNING_MATCH_TYPES = ['cidr', 'string', 'hostname', 'substring', 'regex'] as const;

/** The details of a warning list's part. */
export type WarningListDetails = {
  readonly title: string;
  readonly description: string;
  readonly match: (typeof WARNING_MATCH_TYPES)[number];
  /** The MISP attribute types that it is meant for; none means all. */
  readonly attributes: readonly string[];
};
