import { type Identity, isThreatOrCve, observableFromId } from '../domain/index.js';
import {
  type Activity,
  indicatorIdOfEvidence,
  indicatorIndexOf,
  type Inquiry,
  type Meaning,
  type Tally,
} from '../knowledge/index.js';
import { DAILY_DIGESTS, Sightings, type Window } from './sightings.js';
import type { Reach } from './threat-reach.js';

/** Indicators of one family or event. */
export interface Cluster {
  readonly key: string;
  readonly name: string;
  readonly subject: Identity | undefined;
  readonly sightings: Sightings;
  readonly reach: Reach;
  /** Those of its indicators that another cluster has too. */
  readonly shared: readonly Tally[];
}

interface Group {
  readonly key: string;
  readonly name: string;
  readonly activity: Activity;
  readonly about: readonly Meaning[];
}

type Threats = ReadonlyMap<string, { readonly reach: Reach }>;

const LEAST_CLUSTER = 2;
const NO_REACH: Reach = { targets: [], techniques: [], entries: [], exploits: [] };

/** Families, then events; the largest of each first. */
export function clustersIn(window: Window, threats: Threats, inquiry: Inquiry): Cluster[] {
  const groups = [familiesOf(inquiry), eventsOf(inquiry)].flatMap((ofKind) =>
    ofKind
      .map((group) => ({ group, count: group.activity.countBetween(window.start, window.end) }))
      .filter(({ count }) => count >= LEAST_CLUSTER)
      .sort((a, b) => b.count - a.count)
      .map(({ group }) => ({ group, tallies: group.activity.talliesBetween(window.start, window.end) })),
  );
  const [met, metAgain] = [new Set<Tally>(), new Set<Tally>()];
  for (const { tallies } of groups) for (const tally of tallies) (met.has(tally) ? metAgain : met).add(tally);

  return groups.map(({ group: { key, name, activity, about }, tallies }) => {
    const threat = about.find(({ type, entity }) => entity && isThreatOrCve(type))?.entity;
    return {
      key,
      name,
      subject: threat ?? sampleOf(activity),
      sightings: new Sightings([], activity, window),
      reach: withStatedSectors(threats.get(threat?.id ?? '')?.reach ?? NO_REACH, about),
      shared: tallies.filter((tally) => metAgain.has(tally)),
    };
  });
}

function familiesOf(inquiry: Inquiry): Group[] {
  return [...indicatorIndexOf(inquiry).families.values()]
    .filter(({ type }) => isThreatOrCve(type))
    .map((family) => ({
      key: family.key.replace(' ', ':'),
      name: family.entity?.name ?? family.stated,
      activity: family.activity,
      about: [family],
    }));
}

function eventsOf(inquiry: Inquiry): Group[] {
  return indicatorIndexOf(inquiry)
    .events.filter(({ part }) => part.source.name !== DAILY_DIGESTS)
    .map(({ id, title, activity, about }) => ({ key: `event:${id}`, name: `"${title}"`, activity, about }));
}

function sampleOf({ samples }: Activity): Identity | undefined {
  return samples.map(({ evidenceId }) => observableFromId(indicatorIdOfEvidence(evidenceId))).find(Boolean);
}

function withStatedSectors(reach: Reach, about: readonly Meaning[]): Reach {
  const sectors = about.flatMap(({ entity }) => (entity?.type === 'sector' ? entity : []));
  const stated = sectors.map((target) => ({
    target,
    statement: 'its source ties it to',
    share: 1,
    among: sectors.length,
    evidence: [],
  }));
  return { ...reach, targets: [...stated, ...reach.targets] };
}
