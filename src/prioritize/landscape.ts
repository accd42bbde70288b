import { LRUCache } from 'lru-cache';
import { compareText, type Identity, isThreatOrCve, memoised } from '../domain/index.js';
import {
  type CveFacts,
  edgesTo,
  type Entity,
  graphOf,
  indicatorIndexOf,
  type Inquiry,
  type Knowledge,
  libraryOf,
  Prominence,
  type Report,
  vulnerabilityIndexOf,
} from '../knowledge/index.js';
import { type Cluster, clustersIn } from './clusters.js';
import { LONGEST_WINDOW_DAYS } from './prioritize.dto.js';
import { DAILY_DIGESTS, isWithin, reportEvidence, Sightings, type Window } from './sightings.js';
import { type Reach, reachOf, type Target } from './threat-reach.js';
import { RELEVANCE } from './weights.js';

export interface ActiveThreat {
  readonly entity: Entity;
  readonly sightings: Sightings;
  readonly reach: Reach;
  /** For a campaign with no sightings of its own, the actor whose sightings these are. */
  readonly through?: Entity;
}

/** What is going on within one window, whoever asks. */
export interface Landscape {
  readonly window: Window;
  readonly threats: readonly ActiveThreat[];
  readonly clusters: readonly Cluster[];
  /** The CVEs that reports or indicators of the window name. */
  readonly cves: ReadonlyMap<string, { readonly cve: Identity; readonly sightings: Sightings }>;
  /** Those, and the ones that entered CISA's catalogue in the window. */
  readonly currentCves: ReadonlySet<CveFacts>;
}

const landscapesOf = memoised<Knowledge, LRUCache<string, Landscape>>(() => new LRUCache({ max: LONGEST_WINDOW_DAYS }));

export function landscapeOf(inquiry: Inquiry, days: number): Landscape {
  const { knowledge, day } = inquiry;
  const kept = landscapesOf(knowledge);
  let landscape = kept.get(`${day} ${days}`);
  if (!landscape) kept.set(`${day} ${days}`, (landscape = survey({ start: day - days, end: day }, inquiry)));
  return landscape;
}

function survey(window: Window, inquiry: Inquiry): Landscape {
  const [graph, index] = [graphOf(inquiry), indicatorIndexOf(inquiry)];
  const threats = new Map<string, ActiveThreat>();
  const cves = new Map<string, { cve: Identity; sightings: Sightings }>();
  for (const identity of sightedIn(window, inquiry)) {
    const sightings = new Sightings(reportsAbout(identity, inquiry), index.activityOf(identity.id), window);
    const entity = graph.entity(identity.id);
    if (sightings.volume === 0) continue;
    if (identity.type === 'cve') cves.set(identity.id, { cve: identity, sightings });
    else if (entity?.active) {
      const reach = reachOf(entity);
      const targets = [...reach.targets, ...sightings.reports.flatMap((report) => targetsIn(report, entity, inquiry))];
      threats.set(entity.id, { entity, sightings, reach: { ...reach, targets } });
    }
  }
  for (const { entity: actor, sightings } of [...threats.values()]) {
    for (const { from: campaign } of edgesTo(actor, 'attributed_to')) {
      if (campaign.type !== 'campaign' || threats.has(campaign.id)) continue;
      threats.set(campaign.id, { entity: campaign, sightings, reach: reachOf(campaign), through: actor });
    }
  }
  return {
    window,
    threats: [...threats.values()],
    clusters: clustersIn(window, threats, inquiry),
    cves,
    currentCves: currentCvesIn(window, [...cves.keys()], inquiry),
  };
}

function currentCvesIn(window: Window, sightedIds: readonly string[], inquiry: Inquiry): Set<CveFacts> {
  const index = vulnerabilityIndexOf(inquiry);
  const added = index.knownExploited.filter(({ kevAddedDay }) => isWithin(kevAddedDay, window));
  return new Set([...added, ...sightedIds.flatMap((id) => index.facts(id) ?? [])]);
}

/** The threats and CVEs with a report or an indicator in the window, in id order. */
function sightedIn({ start, end }: Window, inquiry: Inquiry): Identity[] {
  const library = libraryOf(inquiry);
  const found = new Map<string, Identity>();
  for (const report of library.all) {
    if (report.day === undefined || report.day < start) break;
    if (report.day <= end) for (const { entity } of library.entitiesOf(report)) found.set(entity.id, entity);
  }
  for (const { entity, activity } of indicatorIndexOf(inquiry).families.values()) {
    if (entity && activity.countBetween(start, end) > 0) found.set(entity.id, entity);
  }
  return [...found.values()]
    .filter(({ type }) => isThreatOrCve(type) || type === 'cve')
    .sort((a, b) => compareText(a.id, b.id));
}

/** A mention in passing is no sign of activity, and a feed's day is already counted by its indicators. */
function reportsAbout({ id }: Identity, inquiry: Inquiry): Report[] {
  const library = libraryOf(inquiry);
  return library.reportsOf(id).filter((report) => {
    if (report.part.source.name === DAILY_DIGESTS) return false;
    return library
      .entitiesOf(report)
      .some(({ entity, prominence }) => entity.id === id && prominence > Prominence.passing);
  });
}

function targetsIn(report: Report, threat: Entity, inquiry: Inquiry): Target[] {
  // A report names the attacker's country as readily as the victims', so only its sectors are taken.
  const sectors = libraryOf(inquiry)
    .entitiesOf(report)
    .filter(({ entity }) => entity.type === 'sector');
  return sectors.map(({ entity }) => ({
    target: entity,
    statement: `a report on ${threat.name} names`,
    share: RELEVANCE.secondHand,
    among: sectors.length,
    evidence: [reportEvidence(report)],
  }));
}
