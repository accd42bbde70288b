import { isOrdinaryWord, type Phrase, type Word } from '../../domain/index.js';
import type { Holding } from '../graph/name-index.js';
import type { KnownName } from './lexicon.js';
import { besideCapital, type Cue, cueAround, isAskedAbout, startsSentence } from './name-cues.js';

/**
 * plain: it can hardly be anything but the name. cued: the words beside it make it one.
 * doubtful: it is one only if the rest of the text says so.
 */
export type Reading = 'plain' | 'cued' | 'doubtful';

export interface Passage {
  readonly text: string;
  readonly words: readonly Word[];
  /** A question or a search, whose letter case says nothing. */
  readonly casual: boolean;
}

const CAPITAL = /^[\p{Lu}\d]/u;
const SMALL_WORD = /^(?:of|the|and|for|a|or)$/;
const NUMBERED_GROUP = /^(?:apt|fin|unc|ta|uac|dev|storm)[ _-]\d+$/i;
/** `CitrixBleed 3` would be another flaw than CitrixBleed. */
const NUMBERS_A_SEQUEL = /^[ -]v?[2-9]\b(?![.,/]\d| (?:time|year|month|week|day|hour))/i;
const RUN_AS_A_PROGRAM = /^(?:\.exe\b|[`'"]? (?:command|utility)\b)/i;

/** Whether a known name, where it stands, is used as that name. */
export function readName(passage: Passage, phrase: Phrase<KnownName>): Reading | undefined {
  const { text, casual } = passage;
  const { value: known, start, end } = phrase;
  if (known.ordinary && !known.established && !casual && !CAPITAL.test(text.charAt(start))) return undefined;
  const written = text.slice(start, end);
  const [strongest] = known.holdings;
  // T1059.099 and T1059/1 are not T1059.
  if (
    /\d$/.test(written) &&
    (strongest?.kind === 'external_id' ? /^[./]\d/ : /^\.\d{3}/).test(text.slice(end, end + 4))
  )
    return undefined;
  if (strongest?.kind === 'external_id') return readsAsId(written, strongest, casual) ? 'plain' : undefined;
  if (strongest?.entity.type === 'cve' && NUMBERS_A_SEQUEL.test(text.slice(end, end + 9))) return undefined;
  const parts = passage.words.slice(phrase.first, phrase.last + 1);
  const capitalised = parts.every(
    (word, at) => CAPITAL.test(text.charAt(word.start)) || (at > 0 && SMALL_WORD.test(word.key)),
  );
  if (!known.ordinary && isDistinctive(written, parts, known, capitalised || casual)) return 'plain';

  if (known.established && strongest?.entity.type === 'malware' && RUN_AS_A_PROGRAM.test(text.slice(end, end + 10)))
    return /^(?:\.|[`'"])/.test(text.charAt(end)) || known.descriptive ? 'cued' : undefined;
  if (known.descriptive) return undefined;
  if (isShouted(passage, phrase, written)) return 'cued';
  const cue = cueAround(text, phrase);
  if (cue && supports(cue, passage, phrase, capitalised)) return 'cued';
  const standsOut = capitalised && !besideCapital(text, phrase);
  if (casual && isAskedAbout(text, phrase) && (capitalised || known.established)) return 'cued';
  if (casual && standsOut && known.established && !startsSentence(text, start)) return 'cued';
  return standsOut ? 'doubtful' : undefined;
}

function readsAsId(written: string, { entity }: Holding, casual: boolean): boolean {
  return casual || (entity.type === 'technique' ? /^t\d/i : /^[A-Z]+\d+$/).test(written);
}

function isDistinctive(written: string, parts: readonly Word[], known: KnownName, capitalised: boolean): boolean {
  const spelt = known.holdings.some(({ name }) => name === written);
  if (parts.length === 1) {
    if (/\d/.test(written) || /[^ -~]/.test(written)) return written.length > 3 || spelt;
    // A few capitals are an abbreviation of something or other.
    if (written.length <= 4 && written === written.toUpperCase())
      return written.length === 4 && spelt && known.established;
    if (written.length <= 3) return spelt && known.established;
    return capitalised || known.established || (known.attested && written.length > 4);
  }
  if (NUMBERED_GROUP.test(written)) return true;
  const spacedAlike = known.holdings.some(({ name }) => spacing(name) === spacing(written));
  const everyday = parts.every(({ key }) => isOrdinaryWord(key) || /^\d+$/.test(key));
  if (!everyday) return spacedAlike || capitalised || (known.established && parts.every(({ key }) => key.length > 2));
  // `the Dark Side of` is not DarkSide, and `silent ransom` is no gang.
  return spacedAlike && (capitalised || (known.established && parts.every(({ key }) => key.length > 1)));
}

function spacing(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** Vendors write `NICKEL` and `BEACON` in capitals, amid a text that is not. */
function isShouted({ text }: Passage, { start, end, value }: Phrase<KnownName>, written: string): boolean {
  if (!value.established || !/^[A-Z]{5,}$/.test(written) || !value.holdings.some(({ name }) => name === written))
    return false;
  return (
    !/[A-Z]{2}[ _-]$/.test(text.slice(Math.max(0, start - 3), start)) &&
    !/^[ _-][A-Z]{2}/.test(text.slice(end, end + 3))
  );
}

function supports(cue: Cue, { text, casual }: Passage, phrase: Phrase<KnownName>, capitalised: boolean): boolean {
  const { holdings, established, ordinary } = phrase.value;
  const isRansomware = /^ransomware/i.test(cue.word);
  const fits =
    cue.type === undefined ||
    isRansomware ||
    /^(?:operators|affiliates)/i.test(cue.word) ||
    holdings.some(({ entity }) => entity.type === cue.type);
  if (!fits) return false;
  if (casual && !capitalised) return cue.strong || (established && cue.word !== '');
  if (!capitalised) return isRansomware || (cue.strong && !ordinary && phrase.first === phrase.last);
  const capitalMeansName = /^[a-z]/.test(cue.word) && !startsSentence(text, phrase.start);
  return cue.strong || established || capitalMeansName;
}
