export const OBSERVABLE_TYPES = ['ip', 'domain', 'url', 'hash', 'email'] as const;
export type ObservableType = (typeof OBSERVABLE_TYPES)[number];

export const DETECTION_TYPES = ['tactic', 'detection_strategy', 'analytic', 'data_component', 'data_source'] as const;

export const ENTITY_TYPES = [
  'actor',
  'campaign',
  'malware',
  'cve',
  ...OBSERVABLE_TYPES,
  'technique',
  'mitigation',
  ...DETECTION_TYPES,
  'sector',
  'country',
] as const;
export type EntityType = (typeof ENTITY_TYPES)[number];

/** The entities that act, as against what they use or aim at. */
export const THREAT_TYPES: ReadonlySet<EntityType> = new Set(['actor', 'campaign', 'malware']);

export function isThreatOrCve(type: EntityType): boolean {
  return type === 'cve' || THREAT_TYPES.has(type);
}

const HASH_KINDS = ['md5', 'sha1', 'sha256', 'sha512', 'ssdeep', 'file_hash'] as const;

/** Every spelling of a type that a request may use. */
export const TYPE_NAMES = [...ENTITY_TYPES, 'ioc', ...HASH_KINDS] as const;
export type TypeName = (typeof TYPE_NAMES)[number];

export function isEntityType(text: string): text is EntityType {
  return (ENTITY_TYPES as readonly string[]).includes(text);
}

export function isObservableType(type: string): type is ObservableType {
  return (OBSERVABLE_TYPES as readonly string[]).includes(type);
}

/** The types that a request's type names stand for; none named means no restriction. */
export function typesNamed(names: readonly TypeName[] | undefined): ReadonlySet<EntityType> | undefined {
  if (!names?.length) return undefined;
  return new Set(
    names.flatMap((name): readonly EntityType[] => {
      if (name === 'ioc') return OBSERVABLE_TYPES;
      return isEntityType(name) ? [name] : ['hash'];
    }),
  );
}
