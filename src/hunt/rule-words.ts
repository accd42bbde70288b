import { addTo, compareText } from '../domain/index.js';
import { isRetiredRule, type Rule, RULE_BOOK, ruleWorth, type View } from '../knowledge/index.js';

/** Words that procedures and rule titles share without being about the same thing. */
const EMPTY_WORDS = new Set(
  `the and for has have had was were are with from that this their its into via use used using uses such also other
   including during through well been can which then them when within not all any after before over out one two new
   potential potentially possible suspicious uncommon unusual detect detects detected activity activities execution
   execute executed executing victim target targeted compromised compromise threat actor actors adversary adversaries
   malicious malware tool tools various multiple order able ability exe system host environment operation campaign
   attack attacker file command create created creation named known observed seen alert strange weird our`
    .split(/\s+/)
    .map(stemOf),
);
const DESCRIPTION_SHARE = 0.35;
const LONGEST_TEXT = 2000;

function stemOf(word: string): string {
  return word.length > 5 ? word.replace(/(?:ing|ed|es|(?<!s)s|e)$/, '') : word.replace(/(?<=...[^s])s$/, '');
}

export function wordsIn(text: string): Set<string> {
  const words =
    text
      .slice(0, LONGEST_TEXT)
      .toLowerCase()
      .match(/[a-z][a-z0-9]{2,}/g) ?? [];
  return new Set(words.map(stemOf).filter((word) => !EMPTY_WORDS.has(word)));
}

/** Tells which rules speak of the same things as a piece of prose. A word counts by how few rules have it. */
export class RuleWords {
  private readonly byRule = new Map<Rule, { title: Set<string>; description: Set<string> }>();
  private readonly byTitleWord = new Map<string, Rule[]>();
  private readonly counts = new Map<string, number>();

  add(rule: Rule): void {
    const [title, description] = [wordsIn(rule.card.title), wordsIn(rule.card.description ?? '')];
    this.byRule.set(rule, { title, description });
    for (const word of title) addTo(this.byTitleWord, word, rule);
    for (const word of new Set([...title, ...description])) this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
  }

  /** What each of a rule's words counts for when some prose shares it. */
  weightsOf(rule: Rule): Map<string, number> {
    const { title = [], description = [] } = this.byRule.get(rule) ?? {};
    const weights = new Map<string, number>();
    for (const word of description) weights.set(word, DESCRIPTION_SHARE * this.rarity(word));
    for (const word of title) weights.set(word, this.rarity(word));
    return weights;
  }

  /** The rules of which the words make up at least half the title, best first. */
  search(words: ReadonlySet<string>): Rule[] {
    const shared = new Map<Rule, { sum: number; count: number }>();
    for (const word of words) {
      const rarity = this.rarity(word);
      for (const rule of this.byTitleWord.get(word) ?? []) {
        const { sum = 0, count = 0 } = shared.get(rule) ?? {};
        shared.set(rule, { sum: sum + rarity, count: count + 1 });
      }
    }
    return [...shared]
      .filter(([rule, { count }]) => count > 1 && 2 * count >= (this.byRule.get(rule)?.title.size ?? 0))
      .map(([rule, { sum }]) => ({ rule, score: sum + ruleWorth(rule.card) }))
      .sort((a, b) => b.score - a.score || compareText(a.rule.evidenceId, b.rule.evidenceId))
      .map(({ rule }) => rule);
  }

  private rarity(word: string): number {
    return Math.log(1 + this.byRule.size / (this.counts.get(word) ?? 1));
  }
}

export const RULE_WORDS: View<RuleWords> = {
  name: 'rule words',
  tables: [],
  uses: [RULE_BOOK],
  async build({ knowledge, pause }) {
    const words = new RuleWords();
    for (const rule of knowledge.view(RULE_BOOK).all) {
      if (!isRetiredRule(rule.card)) words.add(rule);
      await pause();
    }
    return words;
  },
};
