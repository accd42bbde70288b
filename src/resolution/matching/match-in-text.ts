import { type EntityType, isOrdinaryWord, toScore } from '../../domain/index.js';
import { extractorOf, isSetting, type Knowledge, type Mention } from '../../knowledge/index.js';
import { ambiguousAmong, resolvedAmong } from './holdings.js';
import type { Match, Outcome } from './match.js';

const IN_TEXT_SHARE = 0.85;

/** The entity that a phrase is about, if it names exactly one. */
export function matchInText(
  query: string,
  knowledge: Knowledge,
  types: ReadonlySet<EntityType> | undefined,
): Outcome | undefined {
  const mentions = extractorOf({ knowledge }).extract(query, { types, casual: true });
  const threats = mentions.filter(({ entities }) => !entities.some(({ type }) => isSetting(type)));
  // A sector or a country is the subject only of a phrase that names nothing else, known or not.
  const subjects = threats.length > 0 || !saysOnly(mentions, query) ? threats : mentions;
  if (subjects.length === 0) return undefined;

  const matches = subjects.flatMap(({ start, end, entities, confidence }) =>
    entities.map((identity): Match => ({
      identity,
      type: 'in_text',
      matchedOn: query.slice(start, end),
      score: toScore(confidence * entities.length * IN_TEXT_SHARE),
    })),
  );
  const isOneEntity = matches.every(({ identity }) => identity.id === matches[0]?.identity.id);
  return isOneEntity ? resolvedAmong(matches.slice(0, 1)) : ambiguousAmong(matches);
}

function saysOnly(mentions: readonly Mention[], query: string): boolean {
  return [...query.matchAll(/[\p{L}\p{N}]+/gu)].every(
    ({ 0: word, index }) =>
      mentions.some(({ start, end }) => index >= start && index < end) ||
      /^\p{Ll}+$/u.test(word) ||
      (index === 0 && isOrdinaryWord(word)),
  );
}
