import type { EntityType } from '../entity-types.js';

const wordsFor = (type: EntityType, words: string): [string, EntityType][] =>
  words.split(' ').map((word) => [word, type]);

const TYPE_OF_WORD = new Map([
  ...wordsFor('actor', 'group team gang crew apt actor hackers'),
  ...wordsFor(
    'malware',
    'malware ransomware stealer infostealer rat trojan backdoor botnet loader wiper worm tool rootkit spyware',
  ),
  ...wordsFor('campaign', 'campaign'),
  ...wordsFor('technique', 'technique'),
  ...wordsFor('tactic', 'tactic'),
  ...wordsFor('sector', 'sector industry'),
  ...wordsFor('cve', 'vulnerability'),
]);

/** `Sandworm Team` without the word that only says what it is, and the type that the word suggests. */
export function withoutGenericWord(name: string): { stem: string; type: EntityType } | undefined {
  const lastBreak = Math.max(name.lastIndexOf(' '), name.lastIndexOf('-'), name.lastIndexOf('_'));
  const type = lastBreak > 0 ? TYPE_OF_WORD.get(name.slice(lastBreak + 1).toLowerCase()) : undefined;
  return type && { stem: name.slice(0, lastBreak), type };
}
