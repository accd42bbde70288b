import { compareText, saturate } from '../domain/index.js';
import { type Entity, Platforms, type Rule, type RuleBook, ruleWorth } from '../knowledge/index.js';
import { type RuleWords, wordsIn } from './rule-words.js';
import { RULE_FIT } from './weights.js';

/** Two lists in step, best first. One is kept for every procedure, and an object for each rule took 34 MB. */
export interface FittedRules {
  readonly rules: readonly Rule[];
  readonly fits: readonly number[];
}

/** The ids of a threat and its campaigns, and those of its tools and CVEs. */
interface Owner {
  readonly own: ReadonlySet<string>;
  readonly tools: ReadonlySet<string>;
  /** Those that a malware runs on. */
  readonly platforms: readonly string[];
}

interface Candidate {
  readonly rule: Rule;
  readonly fit: number;
  /** The threats and CVEs that it names. */
  readonly named: readonly string[];
  /** The words by which an account would name the product that it is for. */
  readonly productWords: readonly string[];
}

/** The rules of one technique and its sub-techniques, ready to be fitted to any account of its use. */
export class TechniqueRules {
  private readonly candidates: readonly Candidate[];
  /** Each word's uses form a chain through `uses`: as arrays of pairs they took 28 MB for Sigma's rules. */
  private readonly lastUseOf = new Map<string, number>();
  /** Three numbers for each use: the rule's position, the word's weight there, and the use before it or -1. */
  private readonly uses: Float64Array;
  private readonly usualPlatforms: Platforms;

  constructor(technique: Entity, family: readonly Entity[], book: RuleBook, words: RuleWords) {
    const rules = [...new Set(family.flatMap(({ id }) => book.rulesFor(id)))];
    rules.sort((a, b) => compareText(a.evidenceId, b.evidenceId));
    const uses: number[] = [];
    this.candidates = rules.map((rule, position) => {
      for (const [word, weight] of words.weightsOf(rule)) {
        const earlier = this.lastUseOf.get(word) ?? -1;
        this.lastUseOf.set(word, uses.length);
        uses.push(position, weight, earlier);
      }
      const subjects = book.subjectsOf(rule);
      const named = subjects.flatMap(({ id, type }) => (type === 'technique' ? [] : id));
      const fit =
        RULE_FIT.level * ruleWorth(rule.card) +
        RULE_FIT.perFurtherTechnique * (subjects.length - named.length - 1) +
        (subjects.includes(technique) ? 0 : RULE_FIT.forOneForm) +
        (rule.card.logSource.category === 'antivirus' ? RULE_FIT.relaysAnAlert : 0);
      return { rule, fit, named, productWords: [...wordsIn(rule.card.logSource.product ?? '')] };
    });
    this.uses = Float64Array.from(uses);
    this.usualPlatforms = usualPlatformsOf(technique);
  }

  /** Best fitting first. Those written for some other threat are left out. */
  fit(words: ReadonlySet<string>, owner?: Owner): FittedRules {
    const shared = new Float64Array(this.candidates.length);
    for (const word of words) {
      for (let use = this.lastUseOf.get(word) ?? -1; use >= 0; use = this.uses[use + 2] ?? -1) {
        const position = this.uses[use] ?? 0;
        shared[position] = (shared[position] ?? 0) + (this.uses[use + 1] ?? 0);
      }
    }
    const likely = owner?.platforms.length ? new Platforms(owner.platforms) : this.usualPlatforms;
    const fitted: { rule: Rule; fit: number; place: number }[] = [];
    this.candidates.forEach(({ rule, fit: general, named, productWords }, position) => {
      const naming = owner && named.length > 0 ? namingBonus(named, owner) : 0;
      if (rule.card.emerging && naming === 0) return;
      const fit = general + naming + RULE_FIT.sharedWords * saturate(shared[position] ?? 0, RULE_FIT.wordsHalfAt);
      const isLikely = naming > 0 || likely.haveLogsFor(rule.card) || productWords.some((word) => words.has(word));
      fitted.push({ rule, fit, place: isLikely ? fit : fit + RULE_FIT.otherPlatform });
    });
    fitted.sort((a, b) => b.place - a.place);
    return { rules: fitted.map(({ rule }) => rule), fits: fitted.map(({ fit }) => fit) };
  }
}

/** Most reported use of a technique that works on Windows is on Windows, unless it is about identities. */
function usualPlatformsOf({ platforms }: Entity): Platforms {
  return new Platforms(
    platforms.includes('Windows') && !platforms.includes('Identity Provider') ? ['Windows'] : platforms,
  );
}

function namingBonus(named: readonly string[], { own, tools }: Owner): number {
  if (named.some((id) => own.has(id))) return RULE_FIT.namesSubject;
  return named.some((id) => tools.has(id)) ? RULE_FIT.namesItsTool : 0;
}
