import { addTo, compareText, type Identity } from '../../domain/index.js';
import { EXTRACTOR } from '../extraction/index.js';
import { GRAPH } from '../graph/graph.view.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import type { View } from '../snapshot/view.js';
import { readRecords } from '../store/read-records.js';
import { partsHolding } from '../store/source.js';
import { DETECTION_RULES, isRetiredRule, type Rule, ruleEvidenceId, ruleWorth } from './rule.js';
import { subjectsOf } from './rule-subjects.js';

/** The detection rules of one snapshot, tied to its entities. */
export class RuleBook {
  private readonly byEvidenceId = new Map<string, Rule>();
  private readonly byEntity = new Map<string, Rule[]>();
  private readonly subjects = new Map<Rule, readonly Identity[]>();

  /** Rules are added best first, and every list keeps that order. */
  add(rule: Rule, subjects: readonly Identity[]): void {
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
    const rules = new Map<string, Rule>();
    const partIds = partsHolding(knowledge.parts.values(), DETECTION_RULES).map(({ id }) => id);
    const selection = { version: knowledge.version, partIds, pageSize: 1000 };
    for await (const page of readRecords(database, DETECTION_RULES, selection)) {
      for (const row of page) {
        const { key, card, text, tlp } = row;
        const part = knowledge.partOf(row);
        if (!part) continue;
        const rule = { key, card, text, part, evidenceId: ruleEvidenceId(part.source.name, key), restricted: tlp > 0 };
        const rival = rules.get(rule.evidenceId);
        if (!rival || isLater(rule, rival)) rules.set(rule.evidenceId, rule);
      }
      await pause();
    }
    return [...rules.values()].sort(
      (a, b) => ruleWorth(b.card) - ruleWorth(a.card) || compareText(a.evidenceId, b.evidenceId),
    );
  },
};

/** A source can hold a rule twice: as a loose file, and in an archive. */
function isLater(rule: Rule, rival: Rule): boolean {
  const dateOf = ({ card }: Rule): string => card.modifiedAt ?? card.createdAt ?? '';
  return (compareText(dateOf(rule), dateOf(rival)) || compareText(rival.part.name, rule.part.name)) > 0;
}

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
