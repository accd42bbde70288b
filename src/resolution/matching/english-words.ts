import { readFileSync } from 'node:fs';
import wordListPath from 'word-list';

const LINE_END = 0x0a;
/** One word a line, in order. It is searched where it lies, since a Set of its 274,000 words would take 20 MB. */
const WORDS = readFileSync(wordListPath);

export function isEnglishWord(lowerCased: string): boolean {
  for (let low = 0, high = WORDS.length; low < high;) {
    const start = WORDS.lastIndexOf(LINE_END, (low + high) >>> 1) + 1;
    const found = WORDS.indexOf(LINE_END, start);
    const end = found < 0 ? WORDS.length : found;
    const word = WORDS.toString('latin1', start, end);
    if (word === lowerCased) return true;
    if (word < lowerCased) low = end + 1;
    else high = start - 1;
  }
  return false;
}
