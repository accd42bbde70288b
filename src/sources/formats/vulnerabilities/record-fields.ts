import { abridge, type CnaProduct, type CpeConfiguration, EXPLOITATIONS } from '../../../domain/index.js';
import type { CveRecord, Cvss } from '../../../knowledge/index.js';
import { asObject, asObjects, asText, asTexts, asWebAddress, type JsonObject, textOf } from '../reading/json-values.js';
import { readTime } from '../reading/times.js';
import { readFigure } from '../reading/figures.js';

/** Readers of the fields that the CVE list and NVD write alike. */

const DESCRIPTION_LENGTH = 1200;
const REFERENCES_KEPT = 5;
const SEVERITIES: readonly [number, string][] = [
  [9, 'critical'],
  [7, 'high'],
  [4, 'medium'],
  [0.1, 'low'],
];

export function readDescription(descriptions: unknown): string | undefined {
  const all = asObjects(descriptions);
  const text = asText((all.find(({ lang }) => /^en/i.test(asText(lang) ?? '')) ?? all[0])?.value);
  return text && abridge(text, DESCRIPTION_LENGTH);
}

export function readReferences(references: unknown): string[] {
  return [...new Set(asObjects(references).flatMap(({ url }) => asWebAddress(url) ?? []))].slice(0, REFERENCES_KEPT);
}

export function readCwes(texts: readonly unknown[]): string[] {
  return [...new Set(texts.flatMap((text) => /^CWE-\d+/.exec(asText(text) ?? '')?.[0] ?? []))];
}

/** The first that has a score. */
export function readCvss(candidates: readonly unknown[]): Cvss | undefined {
  for (const { baseScore: written, version, vectorString } of asObjects(candidates)) {
    const baseScore = readFigure(textOf(written));
    if (!(baseScore <= 10)) continue;
    const vector = asText(vectorString);
    const standard = asText(version) ?? /^CVSS:([\d.]+)/.exec(vector ?? '')?.[1] ?? 'unknown';
    // Version 2 has no "critical".
    const severity =
      SEVERITIES.slice(standard.startsWith('2') ? 1 : 0).find(([least]) => baseScore >= least)?.[1] ?? 'none';
    return { score: baseScore, severity, version: standard, vector };
  }
  return undefined;
}

export function readSsvc(content: unknown): CveRecord['ssvc'] {
  const { options, timestamp } = asObject(content) ?? {};
  const points = new Map(
    asObjects(options)
      .flatMap((option) => Object.entries(option))
      .map(([name, value]) => [name.replace(/\W/g, '').toLowerCase(), asText(value)?.toLowerCase()]),
  );
  const [automatable, impact] = [points.get('automatable'), points.get('technicalimpact')];
  if (points.size === 0) return undefined;
  return {
    exploitation: EXPLOITATIONS.find((state) => state === points.get('exploitation')),
    automatable: automatable === 'yes' ? true : automatable === 'no' ? false : undefined,
    technicalImpact: impact === 'total' || impact === 'partial' ? impact : undefined,
    assessedAt: readTime(timestamp),
  };
}

export function readAffected(affected: unknown): CnaProduct[] {
  return asObjects(affected).map((entry) => ({
    ...fieldsOf(entry, ['vendor', 'product', 'packageName', 'collectionURL', 'defaultStatus']),
    cpes: asTexts(entry.cpes),
    platforms: asTexts(entry.platforms),
    versions: asObjects(entry.versions).map((version) => ({
      ...fieldsOf(version, ['version', 'status', 'lessThan', 'lessThanOrEqual', 'versionType']),
      changes: asObjects(version.changes).map((change) => fieldsOf(change, ['at', 'status'])),
    })),
  }));
}

export function readConfigurations(configurations: unknown): CpeConfiguration[] {
  const fields = [
    'criteria',
    'versionStartIncluding',
    'versionStartExcluding',
    'versionEndIncluding',
    'versionEndExcluding',
  ];
  return asObjects(configurations).map(({ negate, nodes }) => ({
    negate: negate === true,
    nodes: asObjects(nodes).map((node) => ({
      negate: node.negate === true,
      cpeMatch: asObjects(node.cpeMatch).map((match) => ({
        ...fieldsOf(match, fields),
        vulnerable: match.vulnerable !== false,
      })),
    })),
  }));
}

function fieldsOf(object: JsonObject, fields: readonly string[]): Record<string, string | undefined> {
  const texts: Record<string, string | undefined> = {};
  for (const field of fields) {
    const value = object[field];
    texts[field] = typeof value === 'number' ? String(value) : asText(value)?.slice(0, 1000);
  }
  return texts;
}
