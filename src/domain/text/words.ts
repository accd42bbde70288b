import { nameKey } from '../names.js';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Spreads a word's letters over its code. */
export const RADIX = 0x01000193;

export class Word implements Span {
  constructor(
    private readonly text: string,
    readonly start: number,
    readonly end: number,
    /** Of its folded letters, so that most words are ruled out without making a string of them. */
    readonly code: number,
    /** RADIX to the power of its length: what a code is multiplied by when this word is joined to it. */
    readonly scale: number,
  ) {}

  get key(): string {
    const written = this.text.slice(this.start, this.end);
    return /^[a-z\d]*$/.test(written) ? written : nameKey(written);
  }
}

/** Scripts written without spaces give a word per character, and Korean particles part from a Latin name. */
const Kind = { unseen: 0, gap: 1, silent: 2, letter: 3, hangul: 4, ideograph: 5 } as const;
const kinds = new Uint8Array(0x10000);
const folded = new Uint16Array(0x10000);

function classify(unit: number): number {
  const character = String.fromCharCode(unit);
  const key = nameKey(character);
  folded[unit] = key.charCodeAt(0);
  if (/[\u0300-\u036f\p{Cf}]/u.test(character)) return Kind.silent;
  if (!key || !/[\p{L}\p{M}\p{Nd}]/u.test(character)) return Kind.gap;
  if (/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(character)) return Kind.ideograph;
  return /\p{sc=Hang}/u.test(character) ? Kind.hangul : Kind.letter;
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let open: number = Kind.gap;
  let [start, end, code, scale] = [0, 0, 0, 1];
  for (let at = 0; at <= text.length; at++) {
    const unit = at < text.length ? text.charCodeAt(at) : 0;
    const kind = kinds[unit] || (kinds[unit] = classify(unit));
    if (kind === Kind.silent) continue;
    if (kind !== open || kind === Kind.ideograph) {
      if (open !== Kind.gap) words.push(new Word(text, start, end, code, scale));
      open = kind;
      start = at;
      code = 0;
      scale = 1;
    }
    code = (Math.imul(code, RADIX) + (folded[unit] ?? 0)) | 0;
    scale = Math.imul(scale, RADIX);
    end = at + 1;
  }
  return words;
}

/** A table written as words with white space between them. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
