import {
  distinctBy,
  type EntityType,
  type Identity,
  readCve,
  THREAT_TYPES,
  withoutGenericWord,
} from '../../domain/index.js';
import type { Extractor } from '../extraction/index.js';
import type { Graph } from '../graph/graph.js';
import { Strength } from '../graph/name-index.js';
import type { RuleCard } from './rule.js';

const ATTACK_TAG = /^attack\.([tgsc])(\d{4}(?:\.\d{3})?)$/;
const TYPE_BY_LETTER: Readonly<Record<string, ReadonlySet<EntityType>>> = {
  t: new Set(['technique']),
  g: new Set(['actor']),
  s: new Set(['malware']),
  c: new Set(['campaign']),
};
const CONFIDENCE_IN_TITLE = { least: 0.85, unmistakable: 0.95 };

/** The techniques, threats and CVEs that a rule is for. */
export function subjectsOf(
  { tags, title, filedUnder, emerging }: RuleCard,
  graph: Graph,
  extractor: Extractor,
): Identity[] {
  const found = [
    ...tags.map((tag) => taggedBy(tag, graph)),
    ...(title.match(/\bCVE-\d{4}-\d{4,}/gi) ?? []).map(readCve),
    ...threatsInTitle(title, emerging === true, extractor),
    filedUnder === undefined ? undefined : threatNamed(filedUnder, graph),
  ];
  return distinctBy(
    found.filter((subject) => subject !== undefined),
    ({ id }) => id,
  );
}

function taggedBy(tag: string, graph: Graph): Identity | undefined {
  if (tag.startsWith('cve.')) return readCve(tag.replaceAll('.', '-'));
  const [, letter, number] = ATTACK_TAG.exec(tag) ?? [];
  return letter ? graph.names.entityNamed(`${letter}${number}`, TYPE_BY_LETTER[letter]) : undefined;
}

/**
 * Few rules tag their threat; most only name it. A title capitalises every word, so a name that only a catalogue of
 * malware holds must be spelt as there, and unmistakable unless the rule is known to be for one threat.
 */
function threatsInTitle(title: string, isForOneThreat: boolean, extractor: Extractor): Identity[] {
  return extractor.names(title, { types: THREAT_TYPES }).flatMap(({ start, end, entities, confidence, holdings }) => {
    const [holding] = holdings;
    if (!holding || confidence < CONFIDENCE_IN_TITLE.least) return [];
    if (isForOneThreat || holding.strength <= Strength.attackAlias) return entities;
    const isSpeltSo = holding.kind === 'name' && holding.name.toLowerCase() === title.slice(start, end).toLowerCase();
    return isSpeltSo && confidence >= CONFIDENCE_IN_TITLE.unmistakable ? entities : [];
  });
}

/** A folder is named after its threat, often with more words behind: `Mustang-Panda-Australia-Campaign`. */
function threatNamed(folder: string, graph: Graph): Identity | undefined {
  const words = folder.split('-');
  const names = [folder, withoutGenericWord(folder)?.stem, words.slice(0, 2).join(' ')];
  if (/^[A-Z]+\d+$/.test(words[0] ?? '')) names.push(words[0]);
  return names.map((name) => (name ? graph.names.entityNamed(name, THREAT_TYPES) : undefined)).find(Boolean);
}
