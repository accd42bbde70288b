import type { EntityType } from '../../../domain/index.js';
import type { ClusterStanding } from '../../../knowledge/index.js';

export interface ClusterKind {
  readonly type: EntityType;
  readonly standing?: ClusterStanding;
  /** What its malware is, where the cluster says. */
  readonly category?: string;
  readonly licence?: string;
}

const malware = (category: string): ClusterKind => ({ type: 'malware', category });

/** The galaxy clusters that describe entities of ours, by their `type`. */
export const CLUSTERS: ReadonlyMap<string, ClusterKind> = new Map<string, ClusterKind>([
  ['threat-actor', { type: 'actor', standing: 'leading' }],
  // These two list one vendor's names for groups that are mostly better known as something else.
  ['microsoft-activity-group', { type: 'actor', standing: 'minor' }],
  ['360net-threat-actor', { type: 'actor', standing: 'minor' }],
  ['malpedia', { type: 'malware', standing: 'leading', licence: 'CC-BY-NC-SA-3.0, © Fraunhofer FKIE (Malpedia)' }],
  ['android', malware('android')],
  ['backdoor', malware('backdoor')],
  ['banker', malware('banker')],
  ['botnet', malware('botnet')],
  ['cryptominers', malware('cryptominer')],
  ['exploit-kit', malware('exploit kit')],
  ['ransomware', malware('ransomware')],
  ['rat', malware('remote access trojan')],
  ['stealer', malware('stealer')],
  ['tool', { type: 'malware' }],
  ['wiper', malware('wiper')],
  ['branded-vulnerability', { type: 'cve' }],
  ['country', { type: 'country', standing: 'leading' }],
  ['target-information', { type: 'country' }],
  ['sector', { type: 'sector' }],
]);
