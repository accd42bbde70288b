import { type EntityType, readCve, splitId } from '../../domain/index.js';
import type { Edge, Entity, Entry, Link } from './entity.js';
import type { NameIndex } from './name-index.js';

export type GraphEvidence =
  { readonly entry: Entry; readonly entity: Entity } | { readonly link: Link; readonly edge: Edge };

interface GraphIndexes {
  readonly byId: ReadonlyMap<string, Entity>;
  /** Ids that entities had before a rename, merge or revocation. */
  readonly byFormerId: ReadonlyMap<string, Entity>;
  readonly byEntryKey: ReadonlyMap<string, Entity>;
  readonly byType: ReadonlyMap<EntityType, readonly Entity[]>;
  readonly byEvidenceId: ReadonlyMap<string, GraphEvidence>;
}

/** The merged entities, their names and their edges. */
export class Graph {
  constructor(
    readonly names: NameIndex,
    private readonly indexes: GraphIndexes,
  ) {}

  /** By its current id only. */
  entity(id: string): Entity | undefined {
    return this.indexes.byId.get(id);
  }

  /** By its current id, a former one, or one whose slug is an unambiguous name of that type. */
  follow(id: string): Entity | undefined {
    const current = this.entity(id);
    if (current) return current;
    const lowered = id.toLowerCase();
    const known = this.entity(lowered) ?? this.indexes.byFormerId.get(lowered);
    const parsed = splitId(id);
    if (known || !parsed) return known;
    const cve = parsed.type === 'cve' ? readCve(parsed.slug) : undefined;
    return cve ? this.entity(cve.id) : this.names.entityNamed(parsed.slug, new Set([parsed.type]));
  }

  /** The entity of an entry, by a key that means the same in every source: a STIX id or a galaxy UUID. */
  entityOfKey(key: string): Entity | undefined {
    return this.indexes.byEntryKey.get(key);
  }

  /** In id order, retired ones included. */
  ofType(type: EntityType): readonly Entity[] {
    return this.indexes.byType.get(type) ?? [];
  }

  evidence(evidenceId: string): GraphEvidence | undefined {
    return this.indexes.byEvidenceId.get(evidenceId);
  }
}
