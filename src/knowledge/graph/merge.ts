import { addTo, nameKey } from '../../domain/index.js';
import { eachSliced } from '../snapshot/time-slicer.js';
import type { Pause } from '../snapshot/view.js';
import type { Entry } from './entity.js';
import { byRank, Tier, tierOf } from './rank.js';
import { graphEvidenceId } from './records.js';

/** The entries of one entity, highest-ranking first. */
export type Cluster = [Entry, ...Entry[]];

interface Claimant {
  readonly cluster: Cluster;
  readonly entry: Entry;
  /** Lower is the better claim to the name. */
  readonly standing: number;
}

/**
 * Groups entries into entities. An entry only ever joins one existing cluster, so two clusters
 * never meet through a third: that is what keeps APT28 and APT29 apart despite a shared alias.
 */
export async function mergeEntries(entries: readonly Entry[], pause: Pause): Promise<Cluster[]> {
  const merger = new Merger();
  const ranked = entries.toSorted(byRank);
  for (const tier of Object.values(Tier)) {
    await pause();
    const ofTier = ranked.filter((entry) => tierOf(entry) === tier);
    const byEvidenceId = new Map(ofTier.map((entry) => [entry.evidenceId, entry]));
    const turns = new Map(ofTier.map((entry) => [entry, merger.turnOf(entry)]));
    ofTier.sort((a, b) => (turns.get(a) ?? 0) - (turns.get(b) ?? 0));
    await eachSliced(ofTier, pause, (entry) => merger.place(entry, finalSuccessor(entry, byEvidenceId)));
    if (tier !== Tier.rest) await merger.closeTier(pause);
  }
  for (const cluster of merger.clusters) cluster.sort(byRank);
  return merger.clusters;
}

function finalSuccessor(entry: Entry, byEvidenceId: ReadonlyMap<string, Entry>): Entry | undefined {
  if (entry.body.replacedBy === undefined) return undefined;
  const visited = new Set([entry]);
  let current = entry;
  while (current.body.replacedBy !== undefined) {
    const next = byEvidenceId.get(graphEvidenceId('entry', current.part.source.name, current.body.replacedBy));
    if (!next || next.body.type !== entry.body.type) break;
    if (visited.has(next)) return undefined;
    visited.add((current = next));
  }
  return current === entry ? undefined : current;
}

class Merger {
  readonly clusters: Cluster[] = [];
  private readonly clusterOf = new Map<Entry, Cluster>();
  private readonly byIdentifier = new Map<string, Cluster>();
  private readonly higherNames = new Map<string, Claimant[]>();
  private readonly primaryNamesInTier = new Map<string, Cluster>();
  private readonly familiesInTier = new Map<string, Cluster>();
  private placedInTier: [Entry, Cluster][] = [];

  /** A family's variants for one platform come last, and of them those that find a higher namesake lead the way. */
  turnOf(entry: Entry): number {
    return entry.body.familyName === undefined ? 0 : this.higherNamesake(entry) ? 1 : 2;
  }

  place(entry: Entry, successor?: Entry): Cluster {
    const placed = this.clusterOf.get(entry);
    if (placed) return placed;
    const identifiers = identifiersOf(entry);
    const primaryName = typedKey(entry, entry.body.name);
    const family = familyOf(entry);
    let cluster = successor
      ? this.place(successor)
      : (identifiers.map((identifier) => this.byIdentifier.get(identifier)).find(Boolean) ??
        this.higherNamesake(entry) ??
        this.primaryNamesInTier.get(primaryName) ??
        (family === undefined ? undefined : this.familiesInTier.get(family)));
    if (cluster) cluster.push(entry);
    else this.clusters.push((cluster = [entry]));

    for (const identifier of identifiers)
      if (!this.byIdentifier.has(identifier)) this.byIdentifier.set(identifier, cluster);
    // ATT&CK tells its namesakes apart by id; elsewhere, two lists that both have "Vidar" mean one thing.
    if (tierOf(entry) !== Tier.attack && !isBlank(primaryName) && !this.primaryNamesInTier.has(primaryName)) {
      this.primaryNamesInTier.set(primaryName, cluster);
      // A list that states no platform is no reason to take a variant for ATT&CK's namesake on another platform.
      const vouches = entry.body.familyName !== undefined || tierOf(cluster[0]) !== Tier.attack;
      if (family !== undefined && vouches && !this.familiesInTier.has(family)) this.familiesInTier.set(family, cluster);
    }
    this.clusterOf.set(entry, cluster);
    this.placedInTier.push([entry, cluster]);
    return cluster;
  }

  /** Offers the names of the tier just placed to the tiers below it. */
  async closeTier(pause: Pause): Promise<void> {
    await eachSliced(this.placedInTier, pause, ([entry, cluster]) => {
      const { name, aliases = [], status } = entry.body;
      [name, ...aliases].forEach((written, position) => {
        const key = typedKey(entry, written);
        if (isBlank(key)) return;
        const standing = tierOf(entry) * 4 + (status ? 2 : 0) + Math.sign(position);
        addTo(this.higherNames, key, { cluster, entry, standing });
      });
    });
    this.placedInTier = [];
    this.primaryNamesInTier.clear();
    this.familiesInTier.clear();
  }

  private higherNamesake(entry: Entry): Cluster | undefined {
    const { name, familyName, platforms = [] } = entry.body;
    const claimants = this.higherNames.get(typedKey(entry, name));
    if (claimants || familyName === undefined) return soleBest(claimants ?? []);
    // "Anubis (Windows)" is not the Anubis that runs on Android.
    const family = this.higherNames.get(typedKey(entry, familyName)) ?? [];
    return soleBest(
      family.filter((other) => other.entry.body.platforms?.some((platform) => platforms.includes(platform))),
    );
  }
}

function soleBest(claimants: readonly Claimant[]): Cluster | undefined {
  const best = claimants.reduce((lowest, { standing }) => Math.min(lowest, standing), Infinity);
  const clusters = new Set(claimants.filter(({ standing }) => standing === best).map(({ cluster }) => cluster));
  return clusters.size === 1 ? [...clusters][0] : undefined;
}

function typedKey(entry: Entry, name: string): string {
  return `${entry.body.type} ${nameKey(name)}`;
}

function isBlank(key: string): boolean {
  return key.endsWith(' ');
}

/** `Clop (ELF)` and `Clop (Windows)` are one family. A namesake for phones is nearly always another. */
function familyOf(entry: Entry): string | undefined {
  const { name, familyName = name, platforms = [] } = entry.body;
  return platforms.some((platform) => MOBILE_PLATFORMS.includes(platform)) ? undefined : typedKey(entry, familyName);
}

/** The name of its highest-ranking entry, without that entry's platform if others have joined it. */
export function nameOf([{ body }, ...others]: Cluster): string {
  return (others.length > 0 ? body.familyName : undefined) ?? body.name;
}

const MOBILE_PLATFORMS = ['Android', 'iOS'];
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

function identifiersOf({ key, body }: Entry): string[] {
  return [body.slug, body.externalId, UUID.test(key) ? key : undefined]
    .filter((identifier) => identifier !== undefined)
    .map((identifier) => `${body.type} ${identifier.toLowerCase()}`);
}
