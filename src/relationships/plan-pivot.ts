import { DETECTION_TYPES, type EntityType, type TypeName, typesNamed, THREAT_TYPES } from '../domain/index.js';
import { DETECTION_PREDICATES, type Predicate } from '../knowledge/index.js';
import { routeBetween } from './finders/detection-chain.js';
import { DEFAULT_TYPES, RELATED_TYPES, type RelatedType, relatedTypeOf } from './related.js';

/** Predicates that lead to none of the default types, or not only to them. */
const ALSO_LEADS_TO: Partial<Record<Predicate, RelatedType>> = {
  originates_from: 'country',
  targets: 'country',
  exploits: 'cve',
  mitigates: 'mitigation',
};

const isDetectionType = (type: string): boolean => (DETECTION_TYPES as readonly string[]).includes(type);
const isDetectionPredicate = (predicate: string): boolean =>
  (DETECTION_PREDICATES as readonly string[]).includes(predicate);

export interface PivotPlan {
  readonly types: readonly RelatedType[];
  /** Of those, the ones to be looked for several steps along the detection chain too. */
  readonly chainTypes: readonly RelatedType[];
}

export function planPivot(
  subject: EntityType,
  requested: readonly TypeName[] | undefined,
  predicates: readonly Predicate[] = [],
): PivotPlan {
  const named = [...new Set([...(typesNamed(requested) ?? [])].map(relatedTypeOf))];
  if (named.length > 0) {
    const traverses = isDetectionType(subject) || named.some(isDetectionType) || predicates.some(isDetectionPredicate);
    return { types: named, chainTypes: traverses ? named : [] };
  }

  const routeTo = (type: RelatedType): Predicate[] =>
    type === 'ioc' ? [] : routeBetween(subject, type).map(({ predicate }) => predicate);
  if (predicates.length > 0) {
    const chainTypes = RELATED_TYPES.filter((type) =>
      predicates.some((predicate) => isDetectionPredicate(predicate) && predicate === routeTo(type).at(-1)),
    );
    const plain = predicates.filter((predicate) => !isDetectionPredicate(predicate));
    const plainTypes = plain.flatMap((predicate) => [
      ...DEFAULT_TYPES,
      ...(ALSO_LEADS_TO[predicate] ? [ALSO_LEADS_TO[predicate]] : []),
    ]);
    return { types: [...new Set([...plainTypes, ...chainTypes])], chainTypes };
  }
  if (!isDetectionType(subject)) return { types: DEFAULT_TYPES, chainTypes: [] };
  const nearby = RELATED_TYPES.filter(
    (type) => type === 'technique' || (routeTo(type).length === 1 && !THREAT_TYPES.has(type as EntityType)),
  );
  return { types: nearby, chainTypes: nearby };
}
