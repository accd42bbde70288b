import { nameKey } from '../names.js';
import { isStopWord } from './search-terms.js';
import { wordSet } from './words.js';
import {
  COMMON_NAMES,
  COMPUTING_WORDS,
  DESCRIPTIONS,
  ELEMENTS,
  EVERYDAY_PHRASES,
  EVERYDAY_WORDS,
  PRODUCT_NAMES,
} from './word-lists.js';

const STEMS = wordSet(`${EVERYDAY_WORDS} ${COMPUTING_WORDS} ${DESCRIPTIONS} ${PRODUCT_NAMES}`);
const UNINFLECTED = new Set([...wordSet(`${ELEMENTS} ${COMMON_NAMES}`), ...EVERYDAY_PHRASES.split(',').map(nameKey)]);
const DESCRIPTIVE = wordSet(`${COMPUTING_WORDS} ${DESCRIPTIONS} ${PRODUCT_NAMES}`);
const ENDING = /(?:s|ed|ing)$/;

/** Whether a name is also an everyday or computing word, a stock phrase or a common personal name. */
export function isOrdinaryWord(word: string): boolean {
  const key = nameKey(word);
  if (/^[a-z]{1,2}$/.test(key) || STEMS.has(key) || UNINFLECTED.has(key)) return true;
  const stem = key.replace(ENDING, '');
  if (stem === key) return false;
  return (
    STEMS.has(stem) ||
    (key.endsWith('s') ? /(?:s|x|ch|sh)e$/.test(stem) && STEMS.has(stem.slice(0, -1)) : STEMS.has(`${stem}e`))
  );
}

/** Whether a word, given as its key, says what kind of thing follows it: `Python backdoor`, `simple loader`. */
export function isDescriptiveWord(key: string): boolean {
  return DESCRIPTIVE.has(key) || isStopWord(key);
}
