import { createHash } from 'node:crypto';
import type { EntityType } from '../../domain/index.js';
import type { RecordTable, SourceRecord } from '../store/record-table.js';

export const DETECTION_PREDICATES = ['in_tactic', 'detects', 'has_analytic', 'requires_data', 'provided_by'] as const;
export const PREDICATES = [
  'uses',
  'attributed_to',
  'targets',
  'originates_from',
  'exploits',
  'indicates',
  'mitigates',
  'subtechnique_of',
  'related_to',
  ...DETECTION_PREDICATES,
] as const;
export type Predicate = (typeof PREDICATES)[number];

/** A work that a record cites. */
export interface Citation {
  readonly title?: string;
  readonly url: string;
  readonly date?: string;
}

/** What one source says that an entity is. Times are ISO 8601 in UTC. */
export interface EntryRecord {
  readonly type: EntityType;
  readonly name: string;
  readonly aliases?: readonly string[];
  /** Its name without the platform that tells it from its namesakes: `Akira` for `Akira (ELF)`. */
  readonly familyName?: string;
  /** An id that other sources may share, such as G0016. */
  readonly externalId?: string;
  /** Given where the id doesn't come from the name (techniques, CVEs, countries). Equal slugs are one entity. */
  readonly slug?: string;
  /** The first two stay readable as retired entities; a withdrawn entry is gone. */
  readonly status?: 'deprecated' | 'revoked' | 'withdrawn';
  /** The key of the entry that a revoked one gave way to. */
  readonly replacedBy?: string;
  /** The source only mentions it in passing, so it holds its name no more strongly than other sources do. */
  readonly incidental?: boolean;
  /** Plain text. */
  readonly description?: string;
  readonly url?: string;
  readonly platforms?: readonly string[];
  readonly modifiedAt?: string;
  readonly firstSeen?: string;
  readonly lastSeen?: string;
  /** Further facts, spelt as replies show them. */
  readonly attributes?: Readonly<Record<string, unknown>>;
}

/**
 * An entry by its key (in the same source, else in any), or an entity by a name or external id.
 * CVEs, countries and sectors exist as soon as a link names them.
 */
export type Reference = { readonly key: string } | { readonly type: EntityType; readonly name: string };

/** One source's claim that two entities are related. */
export interface LinkRecord {
  readonly from: Reference;
  readonly predicate: Predicate;
  readonly to: Reference;
  readonly status?: 'deprecated' | 'withdrawn';
  /** Read from prose or marked as a guess by its source, rather than stated outright. */
  readonly inferred?: boolean;
  /** Plain text. */
  readonly description?: string;
  readonly url?: string;
  readonly citations?: readonly Citation[];
  /** When the claim was published: the newest cited work, or the source's own date for it. */
  readonly date?: string;
  /** When the activity itself was last seen, where the source says. */
  readonly lastSeen?: string;
  readonly attributes?: Readonly<Record<string, unknown>>;
}

export type GraphRow = { kind: 'entry'; body: EntryRecord } | { kind: 'link'; body: LinkRecord };

export const GRAPH_RECORDS: RecordTable<GraphRow> = { name: 'graph_records', columns: { kind: 'text', body: 'json' } };

export function entryRecord(key: string, body: EntryRecord): SourceRecord<GraphRow> {
  return { table: GRAPH_RECORDS, key, row: { kind: 'entry', body } };
}

export function linkRecord(key: string, body: LinkRecord): SourceRecord<GraphRow> {
  return { table: GRAPH_RECORDS, key, row: { kind: 'link', body } };
}

const FIT_FOR_A_PATH = /^[\w.:-]{1,110}$/;

/** `<kind>--<source>--<key>`, with a digest in place of a key that couldn't stand in a URL's path. */
export function graphEvidenceId(kind: GraphRow['kind'], source: string, key: string): string {
  const fitting = FIT_FOR_A_PATH.test(key) ? key : createHash('sha256').update(key).digest('hex').slice(0, 32);
  return `${kind}--${source}--${fitting}`;
}
