import { countryNames, type Identity, nameKey, readCve, sectorNames } from '../../domain/index.js';
import { type Cluster, nameOf } from './merge.js';
import { CVE_NICKNAMES } from './cve-nicknames.js';
import type { Edge, Entity, Entry } from './entity.js';
import { type Holding, NameIndex, Strength } from './name-index.js';
import { Tier, tierOf } from './rank.js';

/** An entity while its graph is being compiled. */
export interface DraftEntity extends Entity {
  readonly aliases: string[];
  readonly outgoing: Edge[];
  readonly incoming: Edge[];
}

/** ATT&CK renamed these and kept no alias, though analysts still use the old name. */
const FORMER_NAMES = new Map([['tactic--ta0005', 'Defense Evasion']]);

/** Turns clusters of entries into entities, and indexes their names. */
export class EntityBuilder {
  readonly byId = new Map<string, DraftEntity>();
  readonly names = new NameIndex();

  addCluster(id: string, cluster: Cluster): DraftEntity {
    const entity = this.create({ id, type: cluster[0].body.type, name: nameOf(cluster) }, cluster);
    for (const entry of cluster) this.addNamesOf(entry, entity);
    this.addVocabulary(entity);
    return entity;
  }

  /** The entity of a CVE, country or sector, which needs no entry to exist. */
  ensure(identity: Identity): DraftEntity {
    const known = this.byId.get(identity.id);
    if (known) return known;
    const entity = this.create(identity, []);
    this.hold({ entity, name: entity.name, kind: 'name', strength: Strength.otherName });
    this.addVocabulary(entity);
    return entity;
  }

  addCveNicknames(): void {
    for (const [name, numbers] of Object.entries(CVE_NICKNAMES)) {
      for (const cve of numbers.flatMap((number) => readCve(`CVE-${number}`) ?? [])) {
        this.hold({ entity: this.ensure(cve), name, kind: 'alias', strength: Strength.nickname });
      }
    }
  }

  private create({ id, type, name }: Identity, entries: readonly Entry[]): DraftEntity {
    const current = entries.filter(({ body }) => body.replacedBy === undefined);
    const entity: DraftEntity = {
      id,
      type,
      name,
      aliases: [],
      externalIds: [...new Set(current.flatMap(({ body }) => body.externalId ?? []))],
      active: isActive(entries),
      description: entries.find(({ body }) => body.description)?.body.description,
      platforms: current.find(({ body }) => body.platforms?.length)?.body.platforms ?? [],
      entries,
      outgoing: [],
      incoming: [],
    };
    this.byId.set(id, entity);
    return entity;
  }

  private addNamesOf(entry: Entry, entity: DraftEntity): void {
    const { name, aliases = [], familyName, externalId, status, replacedBy, incidental } = entry.body;
    const weakening = !status ? 0 : replacedBy !== undefined && entity.active ? Strength.replaced : Strength.retired;
    const inAttack = tierOf(entry) === Tier.attack && !incidental;
    const nameStrength = inAttack ? Strength.attackName : Strength.otherName;
    const hold = (written: string, kind: Holding['kind'], strength: number): void =>
      this.hold({ entity, name: written, kind, strength: strength + weakening });

    hold(name, nameKey(name) === nameKey(entity.name) ? 'name' : 'alias', nameStrength);
    if (externalId !== undefined) hold(externalId, 'external_id', Strength.externalId);
    if (familyName === entity.name) hold(familyName, 'name', nameStrength);
    else if (familyName !== undefined) hold(familyName, 'alias', Strength.otherAlias);
    for (const alias of aliases) hold(alias, 'alias', aliasStrength(entity, inAttack));
  }

  private addVocabulary(entity: DraftEntity): void {
    const names =
      entity.type === 'country' ? countryNames(entity.id) : entity.type === 'sector' ? sectorNames(entity.id) : [];
    for (const name of names) this.hold({ entity, name, kind: 'alias', strength: Strength.otherAlias });
    const formerName = FORMER_NAMES.get(entity.id);
    if (formerName) this.hold({ entity, name: formerName, kind: 'alias', strength: Strength.attackName });
  }

  private hold(holding: Holding & { entity: DraftEntity }): void {
    const { entity, name, kind } = holding;
    if (this.names.add(holding) && kind === 'alias') entity.aliases.push(name);
  }
}

/** A passing mention doesn't revive what its own source has retired. */
function isActive(entries: readonly Entry[]): boolean {
  const describing = entries.filter(({ body }) => !body.incidental);
  return entries.length === 0 || (describing.length > 0 ? describing : entries).some(({ body }) => !body.status);
}

function aliasStrength({ type }: Entity, inAttack: boolean): number {
  if (inAttack) return type === 'actor' ? Strength.attackGroupAlias : Strength.attackAlias;
  // A branded name is the primary name of its galaxy entry, though the CVE's id names the entity.
  return type === 'cve' ? Strength.otherName : Strength.otherAlias;
}
