import type { EntityType, Identity } from '../../domain/index.js';
import type { Inquiry } from '../../knowledge/index.js';

export interface HeldEntity {
  readonly identity: Identity;
  /** Joins the metadata of hydration and resolution. */
  readonly metadata: Readonly<Record<string, unknown>>;
}

/** Finds the entities that live in the database rather than in the graph. */
export interface EntityLookup {
  readonly types: readonly EntityType[];
  /** By canonical id; undefined when no source holds it. */
  find(id: string, inquiry: Inquiry): Promise<HeldEntity | undefined>;
  /** How many it holds of each type, for the health check. Called once per snapshot. */
  count(inquiry: Inquiry): Promise<Partial<Record<EntityType, number>>>;
}
