import { saturate } from '../domain/index.js';
import { type Entity, placeOf } from '../knowledge/index.js';
import { echo, type Environment } from './environment.js';
import type { Inventory } from './inventory.js';
import type { SupportingEvidence } from './prioritize.dto.js';
import { edgeEvidence } from './signal.js';
import type { Reach, Target } from './threat-reach.js';
import { RELEVANCE } from './weights.js';

/** One way in which a threat meets the environment. */
export interface Match {
  readonly weight: number;
  explain(): { readonly reason: string; readonly evidence: readonly SupportingEvidence[] };
}

export interface Relevance {
  /** 0..1 */
  readonly value: number;
  /** Weightiest first. */
  readonly matches: readonly Match[];
  /** It runs only on platforms that the environment has no sign of. */
  readonly isElsewhere: boolean;
}

/** Everyone has desktops and servers, listed or not. These are absent unless named. */
const OPTIONAL_PLATFORMS = new Set(['Android', 'iOS']);

export function relevanceOf(
  threat: Entity | undefined,
  reach: Reach,
  environment: Environment,
  inventory: Inventory,
): Relevance {
  const matches = [
    exploitMatch(reach, inventory),
    targetMatch(reach, ({ target }) => sectorWeight(target.id, environment), 'industry'),
    targetMatch(reach, ({ target }) => countryWeight(target.id, environment), 'geography'),
    entryMatch(reach, environment),
    threat && platformMatch(threat, environment),
  ].filter((match) => match !== undefined);
  const platforms = threat?.platforms ?? [];
  return {
    value: Math.min(
      1,
      matches.reduce((sum, { weight }) => sum + weight, 0),
    ),
    matches: matches.sort((a, b) => b.weight - a.weight),
    isElsewhere:
      platforms.length > 0 &&
      platforms.every((name) => OPTIONAL_PLATFORMS.has(name) && !environment.platforms.names.has(name)),
  };
}

function sectorWeight(id: string, { sectors }: Environment): number {
  const tie = sectors.get(id);
  return tie === undefined ? 0 : tie === 'own' ? RELEVANCE.sector : RELEVANCE.kindredSector;
}

function countryWeight(id: string, { countries }: Environment): number {
  const place = countries.get(id);
  return place === undefined ? 0 : place.isRegion ? RELEVANCE.region : RELEVANCE.country;
}

function targetMatch({ targets }: Reach, weigh: (target: Target) => number, field: string): Match | undefined {
  let best: Target | undefined;
  let weight = 0;
  for (const target of targets) {
    const full = weigh(target);
    if (full <= weight) continue;
    const own = full * target.share * (1 - saturate(target.among, RELEVANCE.targetsHalfAt) / 2);
    if (own > weight) [best, weight] = [target, own];
  }
  const found = best;
  return (
    found && {
      weight,
      explain: () => ({ reason: `${field}: ${found.statement} ${found.target.name}`, evidence: found.evidence }),
    }
  );
}

function exploitMatch({ exploits }: Reach, { findings }: Inventory): Match | undefined {
  if (exploits.length === 0) return undefined;
  const having = (status: string): Reach['exploits'][number] | undefined =>
    exploits.find(({ to }) => findings.get(to.id)?.status === status);
  const edge = having('affected') ?? having('unknown');
  const finding = edge && findings.get(edge.to.id);
  if (!edge || !finding) return undefined;
  const isAffected = finding.status === 'affected';
  return {
    weight: RELEVANCE.exploitsProduct * (isAffected ? 1 : RELEVANCE.secondHand / 2),
    explain: () => ({
      reason: `products: ${edge.from.name} exploits ${edge.to.name}, which ${isAffected ? 'affects' : 'may affect'} ${echo(finding.product)}`,
      evidence: edgeEvidence(edge),
    }),
  };
}

function entryMatch({ entries }: Reach, environment: Environment): Match | undefined {
  for (const edge of entries) {
    const place = placeOf(edge.to);
    const surface = environment.surfaceFor(place);
    if (!surface?.isExposed) continue;
    const explain: Match['explain'] = () => ({
      reason: `external_exposure: ${edge.from.name} gets in by ${place.label}, and you expose ${echo(surface.written)}`,
      evidence: edgeEvidence(edge),
    });
    return { weight: RELEVANCE.entryPoint, explain };
  }
  return undefined;
}

function platformMatch({ name, platforms }: Entity, environment: Environment): Match | undefined {
  const shared = platforms.find((platform) => environment.platforms.names.has(platform));
  if (!shared) return undefined;
  return {
    weight: RELEVANCE.platform,
    explain: () => ({ reason: `platform: ${name} runs on ${shared}`, evidence: [] }),
  };
}
