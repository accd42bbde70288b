import { compareText, latestOf, readTargeting, slugOf, groupBy } from '../../../domain/index.js';
import {
  type Citation,
  entryRecord,
  linkRecord,
  type LinkRecord,
  type Predicate,
  type SourceRecord,
} from '../../../knowledge/index.js';
import { asObjects, asText, asTexts, asWebAddress, type JsonObject } from '../reading/json-values.js';
import { readCitation } from '../reports/index.js';
import type { AttackBundle } from './attack-bundle.js';
import { logSourceOf, phasesOf } from './attack-entries.js';
import { attackReference, isRetired, plainText } from './attack-object.js';
import { readTime } from '../reading/times.js';

export const PREDICATE_OF: ReadonlyMap<unknown, Predicate> = new Map([
  ['uses', 'uses'],
  ['attributed-to', 'attributed_to'],
  ['mitigates', 'mitigates'],
  ['subtechnique-of', 'subtechnique_of'],
  ['detects', 'detects'],
]);

const NEWEST_CITATIONS = 5;
const MOST_CVES_OF_A_LINK = 50;

/** The link of a relationship object, and one for each CVE that its description says was exploited. */
export function statedLinks(relationship: JsonObject, predicate: Predicate, bundle: AttackBundle): SourceRecord[] {
  const key = asText(relationship.id) ?? '';
  const source = bundle.byId.get(relationship.source_ref);
  const target = bundle.byId.get(relationship.target_ref);
  const citations = citationsOf(relationship);
  const link: LinkRecord = {
    from: { key: asText(relationship.source_ref) ?? '' },
    predicate,
    to: { key: asText(relationship.target_ref) ?? '' },
    status: isRetired(relationship) ? 'deprecated' : undefined,
    description: plainText(relationship.description),
    citations: citations.length > 0 ? citations : undefined,
    date: latestOf(citations.map(({ date }) => date)),
    lastSeen: readTime(source?.last_seen),
  };
  const exploited = predicate === 'uses' ? exploitedCves(link.description ?? '', asText(target?.name) ?? '') : [];
  return [
    linkRecord(key, link),
    ...exploited.map((name) =>
      linkRecord(`${key}:${name}`, { ...link, predicate: 'exploits', to: { type: 'cve', name }, inferred: true }),
    ),
  ];
}

function exploitedCves(description: string, technique: string): string[] {
  const cves = description.match(/\bCVE-\d{4}-\d{4,}/g);
  // Scanning for a flaw, or obtaining an exploit for it, is not yet exploiting it.
  if (!cves || /scanning|^(exploits|vulnerabilities)$/i.test(technique)) return [];
  return /exploit/i.test(`${technique} ${description}`) ? [...new Set(cves)].slice(0, MOST_CVES_OF_A_LINK) : [];
}

function citationsOf(object: JsonObject): Citation[] {
  return asObjects(object.external_references)
    .flatMap((reference): Citation[] => {
      const url = asWebAddress(reference.url);
      if (!url) return [];
      const { title, date } = readCitation(asText(reference.description) ?? '');
      return [{ title, url, date }];
    })
    .sort((a, b) => compareText(b.date ?? '', a.date ?? '') || compareText(a.url, b.url))
    .slice(0, NEWEST_CITATIONS);
}

/** The links that an object holds in its own fields or its description, rather than in relationship objects. */
export function embeddedLinks(object: JsonObject, bundle: AttackBundle): SourceRecord[] {
  const from = { key: asText(object.id) ?? '' };
  const label = attackReference(object).externalId ?? from.key;
  const status = isRetired(object) ? 'deprecated' : undefined;
  const link = (predicate: Predicate, targetKey: string, rest: Partial<LinkRecord> = {}): SourceRecord => {
    const targetLabel = attackReference(bundle.byId.get(targetKey) ?? {}).externalId ?? targetKey;
    return linkRecord(`${label}:${predicate}:${targetLabel}`, {
      from,
      predicate,
      to: { key: targetKey },
      status,
      ...rest,
    });
  };

  switch (object.type) {
    case 'attack-pattern':
      // A revoked technique lives on in its successor, whose tactics are its own.
      if (object.revoked === true) return [];
      return phasesOf(object)
        .flatMap((phase) => asTexts(bundle.tacticOf(phase)?.id))
        .map((tactic) => link('in_tactic', tactic));
    case 'x-mitre-detection-strategy':
      return asTexts(object.x_mitre_analytic_refs).map((analytic) => link('has_analytic', analytic));
    case 'x-mitre-analytic':
      return namedGroups(asObjects(object.x_mitre_log_source_references), (reference) =>
        asText(reference.x_mitre_data_component_ref),
      ).map(([component, references]) =>
        link('requires_data', component, { attributes: { log_sources: references.map(logSourceOf) } }),
      );
    case 'x-mitre-data-component':
      return [
        ...asTexts(object.x_mitre_data_source_ref).map((dataSource) => link('provided_by', dataSource)),
        ...logSourcesOf(object).map(([key, uses]) =>
          link('provided_by', key, { attributes: { channels: uses.flatMap((use) => logSourceOf(use).channel ?? []) } }),
        ),
      ];
    case 'intrusion-set':
    case 'campaign':
      return targetingLinks(object, label, { from, status, inferred: true, lastSeen: readTime(object.last_seen) });
    default:
      return [];
  }
}

function targetingLinks(
  object: JsonObject,
  label: string,
  common: Omit<LinkRecord, 'predicate' | 'to'>,
): SourceRecord[] {
  const { sectors, countries, origin } = readTargeting(plainText(object.description) ?? '');
  const claims = [
    ...[...sectors, ...countries].map((stated) => ['targets', stated] as const),
    ...[origin ?? []].flat().map((stated) => ['originates_from', stated] as const),
  ];
  return claims.map(([predicate, { id, type, name, sentence }]) =>
    linkRecord(`${label}:${predicate}:${id}`, { ...common, predicate, to: { type, name }, description: sentence }),
  );
}

function logSourcesOf(component: JsonObject): [key: string, uses: JsonObject[]][] {
  return namedGroups(asObjects(component.x_mitre_log_sources), ({ name }) => {
    const slug = slugOf(asText(name) ?? '');
    return slug ? `log-source:${slug}` : undefined;
  });
}

/** Log sources have no objects of their own: each is an entry under the spelling that the components use most. */
export function logSourceEntries(bundle: AttackBundle): SourceRecord[] {
  const named = bundle.objects.filter(({ type }) => type === 'x-mitre-data-component').flatMap(logSourcesOf);
  return namedGroups(named, ([key]) => key).map(([key, components]) => {
    const spellings = namedGroups(
      components.flatMap(([, uses]) => uses),
      ({ name }) => asText(name),
    );
    const [[name] = ['']] = spellings.sort(
      ([a, usesA], [b, usesB]) => usesB.length - usesA.length || compareText(a, b),
    );
    return entryRecord(key, { type: 'data_source', name, incidental: true, attributes: { log_source: true } });
  });
}

function namedGroups<Item>(items: readonly Item[], nameOf: (item: Item) => string | undefined): [string, Item[]][] {
  return [...groupBy(items, nameOf)].filter((group): group is [string, Item[]] => group[0] !== undefined);
}
