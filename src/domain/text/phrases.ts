import { nameKey } from '../names.js';
import { RADIX, type Span, type Word, wordsOf } from './words.js';

export interface Phrase<T> extends Span {
  readonly value: T;
  /** Positions of its first and last word. */
  readonly first: number;
  readonly last: number;
}

/** What may stand between two words of one name. A blank line, a comma or the end of a sentence may not. */
const JOINT = /^(?:[^\S\r\n]{0,2}(?:\r?\n[^\S\r\n]{0,8})?|[\p{Pd}_.'’&/@$]| [-&] |\.-)$/u;
const MAX_JOINT_LENGTH = 12;
const INNER_BOUNDARY = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/gu;

const BEGINS = 1;
const COMPLETE = 2;

function joined(code: number, word: Word): number {
  return (Math.imul(code, word.scale) + word.code) | 0;
}

/** Small enough for the engine to keep unboxed. */
function slotOf(code: number): number {
  return Math.imul(code, RADIX) >>> 2;
}

/** Finds known phrases in a text whatever their case and spacing, in time linear in the text. */
export class PhraseIndex<T> {
  private readonly values = new Map<string, T>();
  /** By the code of some words: whether they may begin a phrase, and whether they may be one. */
  private readonly marks = new Map<number, number>();

  get(phrase: string): T | undefined {
    return this.values.get(nameKey(phrase));
  }

  set(phrase: string, value: T): void {
    const words = wordsOf(phrase.replace(INNER_BOUNDARY, ' '));
    let code = 0;
    for (const word of words) {
      code = joined(code, word);
      const slot = slotOf(code);
      this.marks.set(slot, (this.marks.get(slot) ?? 0) | (word === words.at(-1) ? COMPLETE : BEGINS));
    }
    if (words.length) this.values.set(nameKey(phrase), value);
  }

  /** The phrases that begin at a word, longest first. */
  startingAt(text: string, words: readonly Word[], first: number): Phrase<T>[] | undefined {
    let phrases: Phrase<T>[] | undefined;
    let code = 0;
    let previous: Word | undefined;
    for (let last = first, word = words[last]; word; previous = word, word = words[++last]) {
      code = joined(code, word);
      const mark = this.marks.get(slotOf(code));
      if (mark === undefined || (previous && !isJoint(text, previous.end, word.start))) break;
      if (mark & COMPLETE) {
        const start = words[first]?.start ?? 0;
        const value = this.get(text.slice(start, word.end));
        if (value !== undefined) (phrases ??= []).unshift({ start, end: word.end, first, last, value });
      }
      if (!(mark & BEGINS)) break;
    }
    return phrases;
  }

  /** The longest phrases, left to right, none overlapping. */
  find(text: string, words: readonly Word[] = wordsOf(text)): Phrase<T>[] {
    const found: Phrase<T>[] = [];
    for (let position = 0; position < words.length; position++) {
      const longest = this.startingAt(text, words, position)?.[0];
      if (!longest) continue;
      found.push(longest);
      position = longest.last;
    }
    return found;
  }
}

function isJoint(text: string, from: number, to: number): boolean {
  return to - from <= MAX_JOINT_LENGTH && JOINT.test(text.slice(from, to));
}
