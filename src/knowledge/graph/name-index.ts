import { compareText, type EntityType, nameKey } from '../../domain/index.js';
import type { Entity } from './entity.js';

/** How strongly an entity holds a name; lower is stronger. */
export const Strength = {
  externalId: 0,
  attackName: 1,
  attackGroupAlias: 2,
  attackAlias: 3,
  /** A CVE's nickname: EternalBlue is first the flaw, and then the tool named after it. */
  nickname: 3.5,
  otherName: 4,
  otherAlias: 5,
  /** Added to the above for a revoked entry that lives on in its successor. */
  replaced: 10,
  /** Added for any other revoked or deprecated entry. */
  retired: 20,
} as const;

export interface Holding {
  readonly entity: Entity;
  /** As its source spells it. */
  readonly name: string;
  readonly kind: 'name' | 'alias' | 'external_id';
  readonly strength: number;
}

/** Every name, alias and external id, by `nameKey`. */
export class NameIndex {
  private readonly byKey = new Map<string, Holding[]>();

  /** True if the entity didn't hold this name, in any spelling, before. */
  add(holding: Holding, written = holding.name): boolean {
    const key = nameKey(written);
    if (!key) return false;
    const holdings = this.byKey.get(key);
    if (!holdings) {
      this.byKey.set(key, [holding]);
      return true;
    }
    const held = holdings.findIndex(({ entity }) => entity === holding.entity);
    if (held < 0) holdings.push(holding);
    else if (holding.strength < (holdings[held]?.strength ?? 0)) holdings[held] = holding;
    holdings.sort((a, b) => a.strength - b.strength || compareText(a.entity.id, b.entity.id));
    return held < 0;
  }

  /** Who holds a key: one holding per entity, strongest first, then by id. */
  holdings(key: string, types?: ReadonlySet<EntityType>): readonly Holding[] {
    const holdings = this.byKey.get(key) ?? [];
    return types ? holdings.filter(({ entity }) => types.has(entity.type)) : holdings;
  }

  /** The entity that a name means, if one holds it more strongly than any other. */
  entityNamed(name: string, types?: ReadonlySet<EntityType>): Entity | undefined {
    return soleStrongest(this.holdings(nameKey(name), types))?.entity;
  }

  entries(): IterableIterator<[key: string, holdings: readonly Holding[]]> {
    return this.byKey.entries();
  }
}

/** Of holdings sorted strongest first, the one that no other equals. */
export function soleStrongest(holdings: readonly Holding[]): Holding | undefined {
  const [first, second] = holdings;
  return first && first.strength !== second?.strength ? first : undefined;
}
