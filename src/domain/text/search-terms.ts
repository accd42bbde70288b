import { nameKey } from '../names.js';
import { wordSet } from './words.js';

const STOP_WORDS = wordSet(`a about all also an and any are as at be been but by can could did do does for from had has
  have how i if in into is it its me my no not of on or our s should so than that the their them then there these they
  this those to was we were what when where which who why will with would you your`);

const ENDINGS = ['ation', 'ing', 'ed'];
const MIN_STEM_LENGTH = 4;

export function isStopWord(key: string): boolean {
  return STOP_WORDS.has(key);
}

/** Brings the usual forms of an English word together: `exploits`, `exploited`, `exploitation`. */
export function stemOf(key: string): string {
  if (key.length < 4 || /[^a-z]/.test(key)) return key;
  let stem = key.length > 4 && key.endsWith('ies') ? `${key.slice(0, -3)}y` : key;
  if (/[^siu]s$/.test(stem)) stem = stem.slice(0, -1);
  const ending = ENDINGS.find((suffix) => stem.endsWith(suffix) && stem.length - suffix.length >= MIN_STEM_LENGTH);
  if (ending) stem = stem.slice(0, -ending.length);
  return stem.length > MIN_STEM_LENGTH && /e$|([bgmnpt])\1$/.test(stem) ? stem.slice(0, -1) : stem;
}

/** FNV-1a. An index of numbers takes a fraction of the memory and time that one of strings would. */
export function termCode(term: string): number {
  let code = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) code = Math.imul(code ^ term.charCodeAt(at), 0x01000193);
  return code >>> 0;
}

/** The code under which a whole title is indexed. */
export function titleCode(title: string): number {
  return termCode(`=${nameKey(title)}`);
}
