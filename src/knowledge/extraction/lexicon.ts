import { createHash } from 'node:crypto';
import {
  addTo,
  type EntityType,
  isDescriptiveWord,
  isOrdinaryWord,
  nameKey,
  PhraseIndex,
  withoutGenericWord,
} from '../../domain/index.js';
import { type Holding, type NameIndex, Strength } from '../graph/name-index.js';
import type { Pause } from '../snapshot/view.js';

/** A name as it may stand in a text, with what is known of it before any text is seen. */
export interface KnownName {
  /** Strongest first. */
  readonly holdings: readonly Holding[];
  /** ATT&CK holds it, or it is a CVE's nickname: a reader will have met it as a name. */
  readonly established: boolean;
  /** Several sources list it, or it ends as malware's names do: it is a name even in lower case. */
  readonly attested: boolean;
  /** It is also a word, a number or an abbreviation. */
  readonly ordinary: boolean;
  /** A word that describes malware as readily as it names one: `Simple`, `Python`, `Russian`. */
  readonly descriptive: boolean;
}

export interface Lexicon {
  readonly phrases: PhraseIndex<KnownName>;
  /** Equal for two lexicons that read every text alike. */
  readonly fingerprint: string;
}

/** Other entities' names are phrases of the trade (`Phishing`, `Process Creation`); only their ids count in a text. */
const NAMED_IN_TEXT: ReadonlySet<EntityType> = new Set(['actor', 'campaign', 'malware', 'cve']);
const NUMBER_OR_MEASURE = /^(?:[\d.]+(?:am|pm|bit|[kmg]b?|x|s)?|[a-z]\d{1,3}|(?:win|sha|md|rc|base|utf)\d+)$/;
const MALWARE_ENDING = /.{3}(?:rat|bot|stealer|loader|locker|crypt|cryptor|wiper|miner|spy)$/;
const MAX_NAME_LENGTH = 60;

export async function buildLexicon(names: NameIndex, pause: Pause): Promise<Lexicon> {
  const phrases = new PhraseIndex<KnownName>();
  const fingerprint = createHash('sha256');
  const shortened = new Map<string, Holding[]>();
  const add = (key: string, holdings: readonly Holding[]): void => {
    const established = holdings.some(({ strength }) => strength < Strength.otherName);
    const known: KnownName = {
      holdings,
      established,
      attested:
        MALWARE_ENDING.test(key) || holdings.some(({ entity }) => entity.entries.length > 1 || entity.type === 'actor'),
      ordinary:
        isOrdinaryWord(key) || NUMBER_OR_MEASURE.test(key) || (!established && /^(?:group|team)\d\d?$/.test(key)),
      descriptive: isDescriptiveWord(key),
    };
    for (const { name } of holdings) phrases.set(name, known);
    fingerprint.update(holdings.map(({ entity, name, strength }) => `${entity.id} ${name} ${strength}\n`).join(''));
  };

  for (const [key, all] of names.entries()) {
    const holdings = all.filter(countsInText);
    if (!holdings.length) continue;
    add(key, holdings);
    for (const holding of holdings) {
      const { stem: name, type } = withoutGenericWord(holding.name) ?? {};
      if (name === undefined || type === 'campaign') continue;
      addTo(shortened, nameKey(name), { ...holding, name });
    }
    await pause();
  }
  for (const [key, holdings] of shortened) {
    const [first, ...others] = holdings.sort((a, b) => a.strength - b.strength);
    if (!first || others.some(({ entity, strength }) => entity !== first.entity && strength === first.strength))
      continue;
    if (key.length > 4 && !isOrdinaryWord(key) && !names.holdings(key).length) add(key, [first]);
  }
  return { phrases, fingerprint: fingerprint.digest('hex') };
}

function countsInText({ entity, name, kind }: Holding): boolean {
  if (name.length > MAX_NAME_LENGTH || /^CVE-\d/i.test(name)) return false;
  return kind === 'external_id' || NAMED_IN_TEXT.has(entity.type);
}
