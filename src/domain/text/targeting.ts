import type { Identity } from '../ids.js';
import { type CountryMention, findCountries } from './countries.js';
import { findSectors } from './sectors.js';

/** An entity, with the sentence that says it. */
export interface Stated extends Identity {
  readonly sentence: string;
}

export interface Targeting {
  readonly sectors: Stated[];
  readonly countries: Stated[];
  readonly origin: Stated[];
}

const SENTENCE_END = /(?<=[.!?]["”)]?)(?<!\b(?:[A-Z]|Inc|Ltd|Co|Corp|St|e\.g|i\.e)\.)\s+(?=["“]?[A-Z0-9a-z])|\n/;

const VICTIMS_BEGIN =
  /\b(?:target(?:s|ed|ing)?|against|victims|victimi[sz]ed|attacked|compromised|compromising|compromises of|breached|impacted|impacting|affected|focus(?:ed|es|ing)? on|interest(?:ed)? in|emphasis on|expanded to include|to compromise)\b/gi;
/** Where a sentence turns from the victims to the attacker, its means or its motives. */
const VICTIMS_END =
  /\b(?:on behalf of|in support of|attributed to|linked to|sponsored by|aligned with|affiliated with|interests? (?:of|to)|of (?:\w+ )?interest to|expertise|using|via|through(?! at least)|by (?!\d)|in order to|for the purpose|to (?:steal|gather|gain|obtain|collect|deliver|enable|conduct|support|avoid)|posing|impersonat\w+|spoofing|masquerad\w+|themed|lures?|exclud\w+|except|but not(?! limited)|avoid\w*|outside(?! of \w+ as well)|critical of|opposed to|relat(?:ed|ing) to|according to|overlaps?)\b/i;
const DENIED = /\b(?:not|never|avoids?|avoided|avoiding|no|sanctions|charges|indictments?)\s(?:\w+\s){0,3}$/i;

const ATTACKER =
  '(?:groups?|actors?|adversary|campaign|operation|operators|hackers|entity|team|APT|cluster|organization|unit)';
const TRAITS =
  '(?:state|nation|government|sponsored|backed|affiliated|cyber|espionage|cyberespionage|threat|criminal|cybercriminal|cybercrime|advanced|persistent|military|intelligence|financially|motivated|ransomware|activity|hacking|APT)';
const DESCRIBES_ATTACKER = new RegExp(
  `^(?:\\s\\([A-Z]+\\))?(?:[\\s–-](?:based|linked|nexus|aligned))?(?:,?[\\s-]${TRAITS}){0,6}\\s${ATTACKER}\\b`,
  'i',
);
const INTRODUCES_SUBJECT = /\b(?:is|was|are|were|to be|by|assessed as)\s(?:an?\s)?(?:[a-z-]+,?\s){0,3}$/;
const HOME =
  /\b(?:operat\w+ (?:out of|from)|originat\w+ (?:from|in)|(?:group|actors?|is|be|likely) based (?:in|out of)|(?:hackers|group|actors) from|attributed (?:[\w-]+ ){0,3}to|in association with|on behalf of|sponsored by|subordinate element within|nexus to)\s(?:the\s)?$/i;
const STATE_TIE = /\b(?:linked to|associated with|affiliated with|tied to|conducted by)\s(?:the\s)?$/i;
const STATE_ORGAN = /^(?:['’]s\b|\s(?:government|state|Ministry|military|intelligence)\b)/;
const NOT_A_PLACE =
  /^[\s-](?:speak|language|based\s(?:threat|group|actor)|nexus|linked|aligned|backed|sponsored|state-|interests?|themed)/i;
const LANGUAGES = /^(?:(?:,|,? and|,? or) [A-Z]\w+){1,6}[\s-](?:speak|language)/;

/** Who a group or campaign attacks and where it comes from, as its description states. Doubtful readings are left out. */
export function readTargeting(description: string): Targeting {
  const targeting: Targeting = { sectors: [], countries: [], origin: [] };
  const sentences = description.split(SENTENCE_END).map((sentence) => sentence.trim());
  const add = (list: Stated[], entity: Identity, sentence: string): void => {
    if (!list.some(({ id }) => id === entity.id)) list.push({ ...entity, sentence });
  };

  // Later sentences turn to other groups that this one resembles.
  for (const sentence of sentences.slice(0, 2)) {
    if (targeting.origin.length || /\b(?:overlap|similarit|not been confirmed)/i.test(sentence)) continue;
    for (const mention of findCountries(sentence))
      if (statesOrigin(sentence, mention)) add(targeting.origin, mention.country, sentence);
  }
  for (const sentence of sentences) {
    for (const victims of victimPassages(sentence)) {
      for (const { sector } of findSectors(victims, undefined, true)) add(targeting.sectors, sector, sentence);
      for (const mention of findCountries(victims)) {
        const isHome = targeting.origin.some(({ id }) => id === mention.country.id);
        if (statesVictim(victims, mention, isHome)) add(targeting.countries, mention.country, sentence);
      }
    }
  }
  return targeting;
}

function around(text: string, { start, end }: CountryMention): [before: string, after: string] {
  return [text.slice(Math.max(0, start - 60), start), text.slice(end, end + 100)];
}

function statesOrigin(sentence: string, mention: CountryMention): boolean {
  const [before, after] = around(sentence, mention);
  if (/^[\s-]speak/i.test(after)) return false;
  if (HOME.test(before) || /^ origins?\b/.test(after) || (STATE_TIE.test(before) && STATE_ORGAN.test(after)))
    return true;
  return (
    INTRODUCES_SUBJECT.test(before) &&
    (DESCRIBES_ATTACKER.test(after) || /^-based\b/.test(after)) &&
    !/\b(?:target|against)/.test(before)
  );
}

function statesVictim(victims: string, mention: CountryMention, isHome: boolean): boolean {
  const [before, after] = around(victims, mention);
  if (NOT_A_PLACE.test(after) || LANGUAGES.test(after)) return false;
  // At home, only a place or a list of places says that victims are there.
  return (
    !isHome ||
    (!mention.adjective && /(?:\b(?:in|within|including|and)|,)\s(?:the\s)?$/.test(before) && !/^['’]s/.test(after))
  );
}

function victimPassages(sentence: string): string[] {
  const cues = [...sentence.matchAll(VICTIMS_BEGIN)];
  return cues.flatMap((cue, position) => {
    if (DENIED.test(sentence.slice(Math.max(0, cue.index - 40), cue.index))) return [];
    const rest = sentence.slice(
      cue.index + cue[0].length,
      (cues[position + 1]?.index ?? Infinity) + (cues[position + 1]?.[0].length ?? 0),
    );
    return [rest.slice(0, VICTIMS_END.exec(rest)?.index)];
  });
}
