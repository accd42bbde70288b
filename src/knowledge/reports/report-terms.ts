import {
  hostOf,
  isStopWord,
  type Observable,
  stemOf,
  termCode,
  titleCode,
  type ValueMention,
  type Word,
} from '../../domain/index.js';

/** How much a report makes of a term. It takes the place of the two lowest bits of the term's code. */
export const Prominence = { passing: 0, stated: 1, repeated: 2, title: 3 } as const;

/** In a text of more words than this, a term that occurs once is in passing. */
const SHORT_TEXT = 150;

/** A report's words, values and whole title as the search index takes them: 32 bits each, in base64. */
export function packTerms(title: string, words: readonly Word[], values: readonly ValueMention[]): string {
  const counts = new Map<string, number>();
  const count = (term: string, start: number): void => {
    counts.set(term, (counts.get(term) ?? 0) + (start < title.length ? Infinity : 1));
  };
  const stems = new Map<string, string>();
  for (const { key, start } of words) {
    if (isStopWord(key)) continue;
    const stem = stems.get(key) ?? stemOf(key);
    stems.set(key, stem);
    count(stem, start);
  }
  for (const { entity, start } of values) {
    count(entity.id, start);
    const host = entity.type === 'url' ? hostOf(entity as Observable) : undefined;
    if (host) count(host.id, start);
  }

  const packed = Buffer.alloc(4 * (counts.size + 1));
  let offset = packed.writeUInt32LE(withProminence(titleCode(title), Prominence.title));
  for (const [term, times] of counts) {
    offset = packed.writeUInt32LE(withProminence(termCode(term), prominenceOf(times, words.length)), offset);
  }
  return packed.toString('base64');
}

function withProminence(code: number, prominence: number): number {
  return ((code & ~3) | prominence) >>> 0;
}

export function prominenceOf(times: number, wordCount: number): number {
  if (times === Infinity) return Prominence.title;
  if (times >= 3) return Prominence.repeated;
  return times === 1 && wordCount > SHORT_TEXT ? Prominence.passing : Prominence.stated;
}
