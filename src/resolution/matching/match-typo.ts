import { compareText, distinctBy, type EntityType, isOrdinaryWord, nameKey, THREAT_TYPES } from '../../domain/index.js';
import { type Holding, type NameIndex, soleStrongest, Strength } from '../../knowledge/index.js';
import { isEnglishWord } from './english-words.js';
import { ambiguousAmong, matchOf, resolvedAmong } from './holdings.js';
import type { Outcome } from './match.js';
import { type NearNames, typingErrors } from './near-names.js';

/** Among thousands of short names, any short word is one letter from something. */
const FEWEST_LETTERS = { inAttack: 6, elsewhere: 8, forTwoErrors: 12 };
const LONG_WORD = 8;
/** In a shorter name, one other letter as often makes another word as a typo: Sysmon is not Syscon. */
const SURE_FROM_LETTERS = 9;
const KEYBOARD_ROWS = 'qwertyuiop asdfghjkl zxcvbnm';
const SOUND_ALIKE = ['aeiouy', 'ckq', 'sz'];

/** The entity that a mistyped name means, if only one is that close. */
export function matchTypo(
  query: string,
  names: NameIndex,
  near: NearNames,
  types: ReadonlySet<EntityType> | undefined,
): Outcome | undefined {
  const key = nameKey(query);
  const letters = key.replace(/[\p{N}.]/gu, '').length;
  if (letters < FEWEST_LETTERS.inAttack) return undefined;

  const neighbours = near
    .near(key)
    .flatMap(({ key: other, edits }) => names.holdings(other, types).map((holding) => ({ holding, edits, key: other })))
    .filter(({ holding }) => holding.kind !== 'external_id')
    .sort(
      (a, b) =>
        a.edits - b.edits ||
        a.holding.strength - b.holding.strength ||
        compareText(a.holding.entity.id, b.holding.entity.id) ||
        compareText(a.key, b.key),
    );
  const [best] = neighbours;
  if (!best || !isTypoOf(query, letters, best.holding, best.edits)) return undefined;

  const { entity } = best.holding;
  const others = neighbours.filter(({ holding }) => holding.entity !== entity);
  const contested =
    !soleStrongest(names.holdings(best.key, types)) ||
    (letters < SURE_FROM_LETTERS && !isSlipOfTheFinger(key, best.key)) ||
    // Another name about as close makes it a guess, unless that name is both farther and less established.
    others.some(
      ({ key: other, edits, holding }) =>
        other !== best.key && (edits === best.edits || holding.strength <= best.holding.strength),
    );
  const distinct = distinctBy([best, ...others], ({ holding }) => holding.entity);
  const candidates = distinct.map(({ holding }) => matchOf(holding, 'fuzzy'));
  return contested ? ambiguousAmong(candidates) : resolvedAmong(candidates);
}

function isTypoOf(query: string, letters: number, { name, strength, entity }: Holding, edits: number): boolean {
  const fewest =
    edits > 1
      ? FEWEST_LETTERS.forTwoErrors
      : strength < Strength.otherName
        ? FEWEST_LETTERS.inAttack
        : FEWEST_LETTERS.elsewhere;
  if (letters < fewest) return false;
  const [typed, meant] = [wordsOf(query), wordsOf(name)];
  // `complex` and `shopping` are meant as written, however near Komplex and Shipping are.
  if (typed.length === 1 && isEnglishWord(typed[0] ?? '')) return false;
  if (typed.length !== meant.length) return edits === 1 && !isOrdinaryWord(query);
  if (typed.length === 1 && isAnotherWord(typed[0] ?? '', meant[0] ?? '', entity.type)) return false;
  return typed.every((word, position) => {
    const other = meant[position] ?? '';
    if (word === other || word === `${other}s` || `${word}s` === other) return true;
    // Vendors name groups from everyday words, so Gold Bear is another name rather than a slip for Cold Bear.
    return (
      !isOrdinaryWord(word) && other.length > 2 && typingErrors(word, other) <= (other.length >= LONG_WORD ? 2 : 1)
    );
  });
}

/** An everyday word with another ending, or one letter replaced, is mostly another word: anchors, Griffin, Dominican. */
function isAnotherWord(typed: string, meant: string, type: EntityType): boolean {
  const isEveryday =
    type === 'country' ||
    type === 'sector' ||
    type === 'data_source' ||
    (THREAT_TYPES.has(type) && isOrdinaryWord(meant));
  return (
    isEveryday &&
    (typed.at(-1) !== meant.at(-1) ||
      typed[0] !== meant[0] ||
      (THREAT_TYPES.has(type) && !!replacedLetter(typed, meant)))
  );
}

/** Of two keys one error apart: not the first letter, nor one replaced by a letter that is neither beside it nor sounds like it. */
function isSlipOfTheFinger(typed: string, meant: string): boolean {
  if (typed.slice(1) === meant || typed === meant.slice(1)) return typed[0] === meant[0];
  const [one, other] = replacedLetter(typed, meant) ?? [];
  if (!one || !other) return true;
  return (
    [one + other, other + one].some((pair) => KEYBOARD_ROWS.includes(pair)) ||
    SOUND_ALIKE.some((letters) => letters.includes(one) && letters.includes(other))
  );
}

/** The two letters, if the words differ in one place only. */
function replacedLetter(typed: string, meant: string): string[] | undefined {
  const differing = [...typed].flatMap((letter, at) => (letter === meant[at] ? [] : [[letter, meant[at] ?? '']]));
  return typed.length === meant.length && differing.length === 1 ? differing[0] : undefined;
}

function wordsOf(name: string): string[] {
  return name
    .split(/[\s_-]+/)
    .map(nameKey)
    .filter(Boolean);
}
