import { abridge, compareText } from '../domain/index.js';
import { edgesFrom, edgesTo, type Entity, type Graph, logSourceName, type Rule } from '../knowledge/index.js';
import type { Detection } from './hunt.dto.js';

/** An ATT&CK analytic, with the logs that it reads. */
export interface Analytic {
  readonly entity: Entity;
  readonly detection: Detection;
  readonly logSources: readonly Detection[];
  /** The names of its data components, such as `Process Creation`. */
  readonly components: readonly string[];
}

const LONGEST = { analytic: 240, channel: 100, author: 120 };
/** Where the caller names no platform, the commonest come first. */
const PLATFORM_ORDER = ['Windows', 'Identity Provider', 'Office Suite', 'Linux', 'IaaS', 'Network Devices'];
const LOG_SOURCE = new Set(['data_source'] as const);

export function ruleDetection({ card, evidenceId }: Rule): Detection {
  return {
    type: 'sigma_rule',
    name: card.title,
    evidence_id: evidenceId,
    log_source: logSourceName(card.logSource),
    level: card.level,
    author: card.author && card.author.length > LONGEST.author ? abridge(card.author, LONGEST.author) : card.author,
  };
}

export function analyticsOf(technique: Entity, graph: Graph): Analytic[] {
  const order = ({ platforms: [platform = ''] }: Entity): number =>
    PLATFORM_ORDER.indexOf(platform) + 1 || PLATFORM_ORDER.length + 1;
  return edgesTo(technique, 'detects')
    .flatMap(({ from: strategy }) => edgesFrom(strategy, 'has_analytic').map(({ to }) => ({ strategy, analytic: to })))
    .sort((a, b) => order(a.analytic) - order(b.analytic) || compareText(a.analytic.id, b.analytic.id))
    .map(({ strategy, analytic }) => ({
      entity: analytic,
      detection: {
        type: 'analytic',
        name: `${analytic.externalIds[0] ?? analytic.name}: ${strategy.name}`,
        evidence_id: analytic.entries[0]?.evidenceId ?? '',
        canonical_id: analytic.id,
        platforms: analytic.platforms,
        summary: analytic.description && abridge(analytic.description, LONGEST.analytic),
      },
      logSources: logSourcesOf(analytic, graph),
      components: edgesFrom(analytic, 'requires_data').map(({ to }) => to.name),
    }));
}

function logSourcesOf({ entries: [entry] }: Entity, graph: Graph): Detection[] {
  const stated = (entry?.body.attributes?.log_sources ?? []) as { name?: string; channel?: string }[];
  const channels = new Map<string, string[]>();
  for (const { name, channel } of stated) {
    if (name) channels.set(name, [...(channels.get(name) ?? []), ...(channel ? [channel] : [])]);
  }
  return [...channels].map(([name, events]) => {
    const source = graph.names.entityNamed(name, LOG_SOURCE);
    return {
      type: 'log_source',
      name,
      evidence_id: (source?.entries[0] ?? entry)?.evidenceId ?? '',
      canonical_id: source?.id,
      summary: abridge(events.join('; '), LONGEST.channel) || undefined,
    };
  });
}

const FIELDS_BY_COMPONENT: readonly [RegExp, readonly string[]][] = [
  [/^(process|command|script|os api)/i, ['process_name', 'command_line', 'parent_process']],
  [/^network/i, ['source_ip', 'destination_ip', 'destination_port']],
  [/logon|user account|credential|active directory|group/i, ['user', 'source_ip', 'event_outcome']],
  [/^(file|module|driver)/i, ['file_path', 'file_hash', 'process_name']],
  [/registry/i, ['registry_key', 'registry_value']],
  [/cloud|instance|application log|snapshot|volume|container|pod/i, ['user', 'event_name', 'resource']],
];

/** The fields that a search needs: those that the rules test, else those of the analytic's kinds of data. */
export function fieldsFor(rules: readonly Rule[], analytic: Analytic | undefined): string[] {
  const tested = rules.flatMap(({ card }) => card.fields);
  const general = (): string[] =>
    (analytic?.components ?? []).flatMap((name) => FIELDS_BY_COMPONENT.find(([kind]) => kind.test(name))?.[1] ?? []);
  return [...new Set(['timestamp', 'host', ...(tested.length > 0 ? tested : general())])];
}
