import type { Tlp } from '../../domain/index.js';

export const TRUST_LEVELS = ['vendor', 'curated', 'community'] as const;
export type Trust = (typeof TRUST_LEVELS)[number];

/** What an operator decides about a source. A change makes a new knowledge version. */
export interface SourceSettings {
  readonly trust: Trust;
  /** Points out of 100, for records that state no confidence. */
  readonly confidence: number | null;
  readonly inFeed: boolean;
  readonly maxTlp: Tlp;
}

export interface Source extends SourceSettings {
  readonly name: string;
  /** Who to credit. */
  readonly publisher: string;
  readonly licence: string;
  readonly homepage: string | null;
  /** Past this age its data is stale; null where age says nothing. */
  readonly staleAfterDays: number | null;
}

/** The unit of replacement: an ATT&CK domain, a galaxy cluster, a MISP event, a file. */
export interface Part {
  /** Differs between installations: never show it or sort by it. */
  readonly id: number;
  readonly name: string;
  readonly source: Source;
  readonly format: string;
  readonly licence: string;
  /** The date that the file states, or the time of the import for a file that needs one and states none. */
  readonly datedAt: string | undefined;
  /** What its parser said of the whole part. */
  readonly details: Readonly<Record<string, unknown>>;
  /** Its live records, by table. */
  readonly counts: Readonly<Record<string, number>>;
  /** The last version that changed one of its records. */
  readonly changedIn: number;
}

export interface Provenance {
  readonly source: string;
  readonly publisher: string;
  readonly licence: string;
}

export function provenanceOf(part: Part): Provenance {
  return { source: part.source.name, publisher: part.source.publisher, licence: part.licence };
}

export function partsHolding(parts: Iterable<Part>, table: { readonly name: string }): Part[] {
  return [...parts].filter(({ counts }) => counts[table.name]);
}

/** Unrelated files of one name are numbered. No file's name has two slashes in it. */
export function numberedPartName(name: string, number: number): string {
  return number === 1 ? name : `${name}//${number}`;
}

export function unnumberedPartName(name: string): string {
  return name.replace(/\/\/\d+$/, '');
}
