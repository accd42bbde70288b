import {
  addTo,
  compareText,
  distinctBy,
  type EntityType,
  type Identity,
  readCve,
  withoutGenericWord,
  THREAT_TYPES,
} from '../../domain/index.js';
import { EXTRACTOR, type Extractor } from '../extraction/index.js';
import type { Graph } from '../graph/graph.js';
import { GRAPH } from '../graph/graph.view.js';
import { Strength } from '../graph/name-index.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import type { View } from '../snapshot/view.js';
import { readRecords } from '../store/read-records.js';
import { partsHolding } from '../store/source.js';
import { DETECTION_RULES, isRetiredRule, type Rule, type RuleCard, ruleEvidenceId, ruleWorth } from './rule.js';

/** The detection rules of one snapshot, tied to its entities. */
export class RuleBook {
  private readonly byEvidenceId = new Map<string, Rule>();
  private readonly byEntity = new Map<string, Rule[]>();
  private readonly subjects = new Map<Rule, readonly Identity[]>();

  /** Rules are added best first, and every list keeps that order. */
  add(rule: Rule, subjects: readonly Identity[]): void {
    if (this.byEvidenceId.has(rule.evidenceId)) return;
    this.byEvidenceId.set(rule.evidenceId, rule);
    this.subjects.set(rule, subjects);
    if (isRetiredRule(rule.card)) return;
    for (const { id } of subjects) addTo(this.byEntity, id, rule);
  }

  get all(): Iterable<Rule> {
    return this.byEvidenceId.values();
  }

  rule(evidenceId: string): Rule | undefined {
    return this.byEvidenceId.get(evidenceId);
  }

  /** The standing rules for a technique, actor, malware, campaign or CVE. */
  rulesFor(entityId: string): readonly Rule[] {
    return this.byEntity.get(entityId) ?? [];
  }

  subjectsOf(rule: Rule): readonly Identity[] {
    return this.subjects.get(rule) ?? [];
  }
}

const RULES: View<readonly Rule[]> = {
  name: 'rules',
  tables: [DETECTION_RULES.name],
  async build({ database, knowledge, pause }) {
    const rules: Rule[] = [];
    const partIds = partsHolding(knowledge.parts.values(), DETECTION_RULES).map(({ id }) => id);
    const selection = { version: knowledge.version, partIds, pageSize: 1000 };
    for await (const page of readRecords(database, DETECTION_RULES, selection)) {
      for (const row of page) {
        const { key, card, text, tlp } = row;
        const part = knowledge.partOf(row);
        if (!part) continue;
        rules.push({ key, card, text, part, evidenceId: ruleEvidenceId(part.source.name, key), restricted: tlp > 0 });
      }
      await pause();
    }
    return rules.sort(
      (a, b) =>
        ruleWorth(b.card) - ruleWorth(a.card) ||
        compareText(a.evidenceId, b.evidenceId) ||
        compareText(a.part.name, b.part.name),
    );
  },
};

export const RULE_BOOK: View<RuleBook> = {
  name: 'rule book',
  tables: [],
  uses: [RULES, GRAPH, EXTRACTOR],
  async build({ knowledge, pause }) {
    const book = new RuleBook();
    for (const rule of knowledge.view(RULES)) {
      book.add(rule, subjectsOf(rule.card, knowledge.view(GRAPH), knowledge.view(EXTRACTOR)));
      await pause();
    }
    return book;
  },
};

export function ruleBookOf({ knowledge }: { readonly knowledge: Knowledge }): RuleBook {
  return knowledge.view(RULE_BOOK);
}

const ATTACK_TAG = /^attack\.([tgsc])(\d{4}(?:\.\d{3})?)$/;
const TYPE_BY_LETTER: Readonly<Record<string, ReadonlySet<EntityType>>> = {
  t: new Set(['technique']),
  g: new Set(['actor']),
  s: new Set(['malware']),
  c: new Set(['campaign']),
};
const CONFIDENCE_IN_TITLE = { least: 0.85, unmistakable: 0.95 };

function subjectsOf({ tags, title, filedUnder, emerging }: RuleCard, graph: Graph, extractor: Extractor): Identity[] {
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
