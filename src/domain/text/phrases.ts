import { nameKey } from '../names.js';

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Word extends Span {
  readonly key: string;
}

/** Scripts written without spaces give a word per character, and Korean particles part from a Latin name. */
const WORD =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|\p{sc=Hang}+|(?:[a-zA-Z0-9]|(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\0-\x7f])[\p{L}\p{M}\p{N}\u00ad\u200b-\u200d])+/gu;
const ASCII_WORD = /[a-zA-Z0-9]+/g;
const BEYOND_LATIN_PUNCTUATION = /[^\0-\x7f\u00a0\u2010-\u2027]/;

export function wordsOf(text: string): Word[] {
  const plain = !BEYOND_LATIN_PUNCTUATION.test(text);
  const pattern = plain ? ASCII_WORD : WORD;
  const words: Word[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const key = plain || !BEYOND_LATIN_PUNCTUATION.test(match[0]) ? match[0].toLowerCase() : nameKey(match[0]);
    if (key) words.push({ start: match.index, end: pattern.lastIndex, key });
  }
  return words;
}

export interface Phrase<T> extends Span {
  readonly value: T;
  /** Positions of its first and last word. */
  readonly first: number;
  readonly last: number;
}

/** What may stand between two words of one name. A blank line, a comma or the end of a sentence may not. */
const JOINT = /^(?:[^\S\r\n]{0,2}(?:\r?\n[^\S\r\n]{0,8})?|[\p{Pd}_.'’&/@$]| [-&] |\.-)$/u;
const INNER_BOUNDARY = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/gu;

function join(key: string, next: string): string {
  return next < ':' && key !== '' && key.slice(-1) < ':' ? `${key}.${next}` : key + next;
}

/** Finds known phrases in a text whatever their case and spacing, in time linear in the text. */
export class PhraseIndex<T> {
  private readonly values = new Map<string, T>();
  private readonly beginnings = new Set<string>();

  get(phrase: string): T | undefined {
    return this.values.get(nameKey(phrase));
  }

  set(phrase: string, value: T): void {
    let key = '';
    for (const word of wordsOf(phrase.replace(INNER_BOUNDARY, ' '))) {
      if (key) this.beginnings.add(key);
      key = join(key, word.key);
    }
    if (key) this.values.set(key, value);
  }

  /** The phrases that begin at a word, longest first. */
  startingAt(text: string, words: readonly Word[], first: number): Phrase<T>[] | undefined {
    let phrases: Phrase<T>[] | undefined;
    let key = '';
    let previous: Word | undefined;
    for (let last = first, word = words[last]; word; previous = word, word = words[++last]) {
      if (previous && (word.start - previous.end > 12 || !JOINT.test(text.slice(previous.end, word.start)))) break;
      key = join(key, word.key);
      const value = this.values.get(key);
      if (value !== undefined)
        (phrases ??= []).unshift({ start: words[first]?.start ?? 0, end: word.end, first, last, value });
      if (!this.beginnings.has(key)) break;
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

/** A table written as words with white space between them. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
