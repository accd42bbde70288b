import { addTo, type Day, memoised, saturate } from '../../domain/index.js';
import { type Edge, edgesTo, type Entity, placeOf, type TechniquePlace } from '../../knowledge/index.js';
import type { Landscape } from '../landscape.js';
import { freshnessOf } from '../signal.js';
import { TECHNIQUES } from '../weights.js';

/** A technique, and the active threats that use it. */
export interface Usage {
  readonly technique: Entity;
  readonly place: TechniquePlace;
  readonly cloudPlatforms: readonly string[];
  /** Each with its threat's position in the landscape. */
  readonly uses: readonly { readonly position: number; readonly edge: Edge }[];
  readonly lastDay: Day;
  readonly freshness: number;
  /** 0..1: how few of all known actors use it. What everyone does tells a defender little. */
  readonly rarity: number;
}

/** A defender can do little about these stages. */
const UNACTIONABLE_STAGES = ['reconnaissance', 'resource-development', 'discovery'];
/** A reason names the first that fits. */
const CLOUD_PLATFORMS = ['Identity Provider', 'IaaS', 'SaaS', 'Office Suite', 'Containers'];

export const usagesIn = memoised(gather);

function gather({ threats, window }: Landscape): Usage[] {
  const usesOf = new Map<Entity, { position: number; edge: Edge }[]>();
  threats.forEach(({ reach, through }, position) => {
    for (const edge of through ? [] : reach.techniques) addTo(usesOf, edge.to, { position, edge });
  });
  return [...usesOf].flatMap(([technique, uses]) => {
    const place = placeOf(technique);
    const { tactics } = place;
    if (tactics.length > 0 && tactics.every(({ shortname }) => UNACTIONABLE_STAGES.includes(shortname))) return [];
    const lastDay = Math.max(...uses.map(({ position }) => threats[position]?.sightings.lastDay ?? 0));
    return {
      technique,
      place,
      cloudPlatforms: CLOUD_PLATFORMS.filter((platform) => technique.platforms.includes(platform)),
      uses,
      lastDay,
      freshness: freshnessOf(lastDay, window.end),
      rarity: 1 - saturate(edgesTo(technique, 'uses').length, TECHNIQUES.commonAt),
    };
  });
}
