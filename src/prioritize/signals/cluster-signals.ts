import { abridge, counted } from '../../domain/index.js';
import type { Tally } from '../../knowledge/index.js';
import type { Cluster } from '../clusters.js';
import { type Relevance, relevanceOf } from '../relevance.js';
import { scoreOf, type Signal, signalId } from '../signal.js';
import { REPEATED_CLUSTER_FROM, SUPPRESSION } from '../weights.js';
import { commonDetails, factorsOf } from './sighted.js';
import type { Situation } from './situation.js';

/** An event and its families hold the same indicators. They show under the name that bears most on the caller. */
export function clusterSignals(situation: Situation): Signal[] {
  const { threats, landscape, environment, inventory } = situation;
  const known = new Map(threats.map(({ threat, relevance }) => [threat.entity.id, relevance]));
  const weighed = landscape.clusters.map((cluster) => ({
    cluster,
    relevance: known.get(cluster.key) ?? relevanceOf(undefined, cluster.reach, environment, inventory),
  }));
  const shown = new Set<Tally>();
  const signals: Signal[] = [];
  for (const { cluster, relevance } of weighed.sort((a, b) => Math.sign(b.relevance.value - a.relevance.value))) {
    if (repeats(cluster, shown)) continue;
    for (const tally of cluster.shared) shown.add(tally);
    signals.push(clusterSignal(cluster, relevance, situation));
  }
  return signals;
}

function repeats({ shared, sightings }: Cluster, shown: ReadonlySet<Tally>): boolean {
  let count = 0;
  for (const tally of shared) if (shown.has(tally)) count += tally.count;
  return count >= REPEATED_CLUSTER_FROM * sightings.indicators;
}

function clusterSignal(
  { key, name, subject, sightings }: Cluster,
  relevance: Relevance,
  { inquiry }: Situation,
): Signal {
  const factors = factorsOf(sightings, relevance, inquiry.day, 1);
  return {
    id: signalId('ioc_cluster', key),
    category: 'ioc_cluster',
    topic: subject?.id ?? key,
    score: scoreOf('ioc_cluster', factors) * (relevance.isElsewhere ? SUPPRESSION.otherPlatform : 1),
    pinned: false,
    cleared: false,
    unreserved: false,
    changesAfter: (day) => sightings.changesAfter(day),
    describe: () =>
      Object.assign(commonDetails(sightings, relevance, factors), {
        title: `${counted(sightings.indicators, 'fresh indicator')} of ${abridge(name, 160)}`,
        subject,
        action: relevance.isElsewhere ? 'monitor' : 'hunt',
        advice: `Sweep DNS, proxy and endpoint logs for them.${subject ? ' /v2/relationships lists them for this subject, as type ioc.' : ''}`,
      } as const),
  };
}
