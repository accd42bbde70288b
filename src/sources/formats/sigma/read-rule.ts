import { abridge, markingIn } from '../../../domain/index.js';
import {
  DETECTION_RULES,
  isRetiredRule,
  type LogSource,
  logSourceName,
  RULE_LEVELS,
  type RuleCard,
  type RuleRow,
} from '../../../knowledge/index.js';
import type { ParsedRow } from '../format.js';
import { asObject, asText, asTexts, asWebAddress, type JsonObject } from '../reading/json-values.js';
import { readLeadingDate, revisionAt } from '../reading/times.js';

const REPOSITORY = 'https://github.com/SigmaHQ/sigma/blob/master/';
const THREAT_FOLDER = /^rules-emerging-threats\/\d{4}\/(?:TA|Malware)\/([^/]+)\//;
const MOST = { fields: 12, references: 10, falsePositives: 5, tags: 100 };

/** `repositoryPath` is given for a rule of SigmaHQ's. */
export function readRule(rule: JsonObject, text: string, repositoryPath: string | undefined): ParsedRow {
  const title = asText(rule.title);
  if (!title) return { skipped: 'a rule with no title', malformed: true, example: asText(rule.id) };
  if (rule.correlation ?? rule.filter) return { skipped: 'a correlation or filter, not a rule', example: title };
  const detection = asObject(rule.detection);
  if (!detection) return { skipped: 'a rule with no detection', malformed: true, example: title };

  const tags = [...new Set(asTexts(rule.tags).map((tag) => tag.toLowerCase()))];
  const level = asText(rule.level)?.toLowerCase();
  const card: RuleCard = {
    title: abridge(title, 256),
    description: line(rule.description, 2000),
    author: line(asTexts(rule.author).join(', '), 500),
    status: line(rule.status, 40)?.toLowerCase(),
    level: RULE_LEVELS.find((known) => known === level),
    logSource: logSourceOf(asObject(rule.logsource) ?? {}),
    tags: tags.slice(0, MOST.tags),
    fields: fieldsOf(detection).slice(0, MOST.fields),
    references: asTexts(rule.references)
      .flatMap((reference) => asWebAddress(reference) ?? [])
      .slice(0, MOST.references),
    falsePositives: asTexts(rule.falsepositives)
      .filter((cause) => !/^(unknown|unlikely|none)\b/i.test(cause))
      .slice(0, MOST.falsePositives)
      .map((cause) => abridge(cause, 300)),
    emerging: tags.some((tag) => /^detection\.emerging.threats$/.test(tag)) || undefined,
    filedUnder: THREAT_FOLDER.exec(repositoryPath ?? '')?.[1],
    url: repositoryPath && REPOSITORY + encodeURI(repositoryPath),
    licence: line(rule.license, 200),
    createdAt: readLeadingDate(asText(rule.date)),
    modifiedAt: readLeadingDate(asText(rule.modified)),
  };
  const changedAt = card.modifiedAt ?? card.createdAt;
  return {
    table: DETECTION_RULES,
    key: line(rule.id, 200)?.toLowerCase() ?? `${logSourceName(card.logSource)} ${card.title}`,
    row: { card, text } satisfies RuleRow,
    revision: revisionAt(changedAt),
    tlp: markingIn(tags.join(' ').replaceAll('.', ':'), asText(rule.tlp) && `TLP:${asText(rule.tlp)}`),
    withdrawn: isRetiredRule(card),
  };
}

function line(value: unknown, limit: number): string | undefined {
  return abridge(asText(value) ?? '', limit) || undefined;
}

function logSourceOf({ product, category, service }: JsonObject): LogSource {
  const word = (value: unknown): string | undefined => line(value, 60)?.toLowerCase();
  return { product: word(product), category: word(category), service: word(service) };
}

/** The fields of its selections. Those that only its filters test are not needed to find a hit. */
function fieldsOf(detection: JsonObject): string[] {
  const selections = Object.entries(detection).flatMap(([name, value]) => (/^filter/i.test(name) ? [] : value));
  const keys = selections.flatMap((selection) => Object.keys(asObject(selection) ?? {}));
  return [...new Set(keys.flatMap((key) => line(key.split('|')[0], 80) ?? []))];
}
