import {
  type EntityType,
  type Identity,
  type Phrase,
  type Span,
  type ValueMention,
  type Word,
  withoutOverlaps,
  withoutGenericWord,
  wordsOf,
} from '../../domain/index.js';
import { GRAPH } from '../graph/graph.view.js';
import type { Holding } from '../graph/name-index.js';
import { Strength } from '../graph/name-index.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import type { View } from '../snapshot/view.js';
import { findValues } from './find-values.js';
import { buildLexicon, type KnownName, type Lexicon } from './lexicon.js';
import { cueAround, startsSentence } from './name-cues.js';
import { type Passage, type Reading, readName } from './read-name.js';

/** A stretch of text that means an entity. Offsets count UTF-16 code units. */
export interface Mention extends Span {
  /** One, unless several entities hold the name equally and nothing beside it decides. */
  readonly entities: readonly Identity[];
  /** For each of them. */
  readonly confidence: number;
  /** Everyone who holds the name, strongest first. Empty for an observable, a CVE id, a sector or a country. */
  readonly holdings: readonly Holding[];
}

interface ExtractionOptions {
  /** A name shared between types is read as one of these. Mentions of other types are left out. */
  readonly types?: ReadonlySet<EntityType> | undefined;
  /** The text is a question or a search, so a name may be in lower case. */
  readonly casual?: boolean;
}

interface Candidate {
  readonly phrase: Phrase<KnownName>;
  readonly reading: Reading;
}

const CONFIDENCE = { value: 1, setting: 0.8, plain: 0.95, cued: 0.85, doubtful: 0.7 } as const;
const LIST_JOINT = /^(?:, ?(?:and |or )?| (?:and|or|&) |\/)$/;

/** Finds entities in a text, in time linear in its length. */
export class Extractor {
  constructor(private readonly lexicon: Lexicon) {}

  get fingerprint(): string {
    return this.lexicon.fingerprint;
  }

  /** Every mention, in the order of the text. */
  extract(text: string, { types, casual = false }: ExtractionOptions = {}): Mention[] {
    const words = wordsOf(text);
    const values = findValues(text, words);
    const spelt = values.filter(({ entity }) => !isSetting(entity.type));
    const names = this.names(text, { types, casual }, words, spelt);
    const settings = values
      .filter(({ entity }) => isSetting(entity.type))
      .map((setting) => mentionOf(setting, CONFIDENCE.setting));
    // The country in `2015 Ukraine Electric Power Attack` is part of the name.
    const worded = withoutOverlaps([...(casual && !types ? tiedWith(settings, names, text) : names), ...settings]);
    return [...worded, ...spelt.map((value) => mentionOf(value, CONFIDENCE.value))]
      .filter(({ entities: [entity] }) => !types || (entity && types.has(entity.type)))
      .sort((a, b) => a.start - b.start);
  }

  /** Only the mentions that depend on the graph: names and ATT&CK ids, outside the spans given. */
  names(
    text: string,
    { types, casual = false }: ExtractionOptions = {},
    words: readonly Word[] = wordsOf(text),
    taken: readonly Span[] = [],
  ): Mention[] {
    const candidates = this.candidates({ text, words, casual }, taken);
    return confirmed(text, candidates).flatMap(({ phrase, reading }) => {
      const { holdings } = phrase.value;
      const meant = holdersMeant(text, phrase, types);
      if (!meant.length) return [];
      const confidence = CONFIDENCE[reading] / meant.length;
      return [
        { start: phrase.start, end: phrase.end, entities: meant.map(({ entity }) => entity), confidence, holdings },
      ];
    });
  }

  private candidates(passage: Passage, taken: readonly Span[]): Candidate[] {
    const { text, words } = passage;
    const spans = taken.toSorted((a, b) => b.start - a.start);
    const found: Candidate[] = [];
    for (let position = 0; position < words.length; position++) {
      const phrases = this.lexicon.phrases.startingAt(text, words, position);
      if (!phrases) continue;
      const start = words[position]?.start ?? 0;
      while ((spans.at(-1)?.end ?? Infinity) <= start) spans.pop();
      const candidate = bestOf(passage, phrases, spans.at(-1));
      if (!candidate) continue;
      found.push(candidate);
      position = candidate.phrase.last;
    }
    return found;
  }
}

/** Sectors and countries say where something happened, rather than what. */
export function isSetting(type: EntityType): boolean {
  return type === 'sector' || type === 'country';
}

function mentionOf({ start, end, entity }: ValueMention, confidence: number): Mention {
  return { start, end, entities: [entity], confidence, holdings: [] };
}

/** `Cuba` in a question is the country as much as the ransomware, unless a word beside it says which. */
function tiedWith(settings: readonly Mention[], names: readonly Mention[], text: string): Mention[] {
  return names.map((name) => {
    const setting = settings.find(({ start, end }) => start === name.start && end === name.end);
    if (!setting || cueAround(text, name)) return name;
    const entities = [...name.entities, ...setting.entities];
    return { ...name, entities, confidence: CONFIDENCE.cued / entities.length };
  });
}

/** The longest phrase that reads as a name, unless it only adds a generic word to a name that ATT&CK holds. */
function bestOf(
  passage: Passage,
  phrases: readonly Phrase<KnownName>[],
  taken: Span | undefined,
): Candidate | undefined {
  let best: Candidate | undefined;
  for (const phrase of phrases) {
    // `ASP.NET` can be spelt like a domain, and a domain can hold a name; the longer of the two is meant.
    if (taken && taken.start < phrase.end && (taken.start < phrase.start || taken.end > phrase.end)) continue;
    if (best) {
      const longer = passage.text.slice(best.phrase.start, best.phrase.end);
      const addsGenericWord = withoutGenericWord(longer)?.stem.length === phrase.end - phrase.start;
      if (!addsGenericWord || best.phrase.value.established || !phrase.value.established) continue;
    }
    const reading = readName(passage, phrase);
    if (reading && (!best || reading !== 'doubtful')) best = { phrase, reading };
  }
  return best;
}

/** A doubtful name stands if the text uses it as a name elsewhere, or lists it beside one. */
function confirmed(text: string, candidates: readonly Candidate[]): Candidate[] {
  const named = new Set(candidates.filter(({ reading }) => reading !== 'doubtful').map(({ phrase }) => phrase.value));
  const stands = candidates.map(
    ({ phrase, reading }) =>
      reading !== 'doubtful' ||
      (named.has(phrase.value) && (!startsSentence(text, phrase.start) || phrase.value.established)),
  );
  const listed = (at: number): boolean => {
    const [left, right] = [candidates[at]?.phrase, candidates[at + 1]?.phrase];
    return !!left && !!right && right.start - left.end < 7 && LIST_JOINT.test(text.slice(left.end, right.start));
  };
  for (let at = 1; at < stands.length; at++) stands[at] ||= stands[at - 1] === true && listed(at - 1);
  for (let at = stands.length - 2; at >= 0; at--) {
    const { start, end, value } = (candidates[at] as Candidate).phrase;
    // A sentence's first word has a capital anyway, and often a comma after it.
    stands[at] ||=
      stands[at + 1] === true &&
      listed(at) &&
      (!startsSentence(text, start) || (value.established && text.charAt(end) !== ','));
  }
  return candidates.filter((_, at) => stands[at]);
}

/** The strongest holders of a name, of the type that the caller or the next word asks for. */
function holdersMeant(
  text: string,
  phrase: Phrase<KnownName>,
  types: ReadonlySet<EntityType> | undefined,
): readonly Holding[] {
  let holdings = phrase.value.holdings;
  if (types) holdings = holdings.filter(({ entity }) => types.has(entity.type));
  if (holdings.length > 1) {
    const type = cueAround(text, phrase)?.type;
    // `the Turla backdoor` is the group's, though some list has a tool of that name.
    const weakest = phrase.value.established ? Strength.otherName : Strength.replaced;
    const ofType = holdings.filter(({ entity, strength }) => entity.type === type && strength < weakest);
    if (ofType.length) holdings = ofType;
  }
  return holdings.filter(({ strength }) => strength === holdings[0]?.strength);
}

export const EXTRACTOR: View<Extractor> = {
  name: 'extractor',
  tables: [],
  uses: [GRAPH],
  build: async ({ knowledge, pause }) => new Extractor(await buildLexicon(knowledge.view(GRAPH).names, pause)),
};

export function extractorOf({ knowledge }: { readonly knowledge: Knowledge }): Extractor {
  return knowledge.view(EXTRACTOR);
}
