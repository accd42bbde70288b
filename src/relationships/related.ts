import { compareText, DETECTION_TYPES, type EntityType, type Identity, isObservableType } from '../domain/index.js';
import type { Inquiry, Predicate } from '../knowledge/index.js';

export type Direction = 'outgoing' | 'incoming';

export const DEFAULT_TYPES = ['actor', 'campaign', 'malware', 'sector', 'ioc', 'technique'] as const;
export const RELATED_TYPES = [...DEFAULT_TYPES, 'country', 'cve', 'mitigation', ...DETECTION_TYPES] as const;
export type RelatedType = (typeof RELATED_TYPES)[number];

/** Every observable is an `ioc`. */
export function relatedTypeOf(type: EntityType): RelatedType {
  return isObservableType(type) ? 'ioc' : type;
}

export interface Related {
  readonly target: Identity;
  readonly predicate: Predicate;
  /** As seen from the subject. */
  readonly direction: Direction;
  /** 0..1, four decimals. */
  readonly score: number;
  /** Read only for those on the page asked for. */
  readonly evidenceIds: () => readonly string[];
  readonly lastSeen?: string | undefined;
  /** The ids from the subject to the target, for several hops. */
  readonly path?: readonly string[];
  readonly metadata?: Readonly<Record<string, unknown>>;
}

export interface Pivot {
  readonly subject: Identity;
  readonly types: ReadonlySet<RelatedType>;
  /** Undefined: any. */
  readonly predicates: ReadonlySet<Predicate> | undefined;
  readonly direction: Direction | undefined;
  /** As a `nameKey`. */
  readonly platform: string | undefined;
  readonly includeInactive: boolean;
  /** Of each type, only the first so many in `byScore` order are needed; more do no harm. */
  readonly limit: number;
}

/** One kind of record, as relationships. It applies the pivot's filters and names each target once. */
export interface RelationshipFinder {
  /** Stay synchronous where no query is needed. */
  find(pivot: Pivot, inquiry: Inquiry): readonly Related[] | Promise<readonly Related[]>;
}

export function byScore(a: Related, b: Related): number {
  return b.score - a.score || compareText(a.target.id, b.target.id);
}

export function admits(pivot: Pivot, predicate: Predicate, direction: Direction): boolean {
  return (pivot.predicates?.has(predicate) ?? true) && (pivot.direction ?? direction) === direction;
}
