import type { EntityType, Span } from '../../domain/index.js';

/** What the words beside a name say of it. */
export interface Cue {
  readonly type: EntityType | undefined;
  /** `ransomware` or `dubbed` says that a name stands here; `malware` and `group` follow plain adjectives as well. */
  readonly strong: boolean;
  /** The word after it, as written. */
  readonly word: string;
}

const FOLLOWERS: readonly (readonly [words: string, type: EntityType, strong: boolean])[] = [
  [
    '(?:ransomware|ransom|extortion|hacking|hacker|threat|espionage|APT|activity) (?:group|gang|actors?|crew|operators?|affiliates?)|gang|APT|affiliates',
    'actor',
    true,
  ],
  ['group|actors?|hackers|operators|crew', 'actor', false],
  [
    'ransomware|(?:banking )?trojan|backdoor|RAT|RaaS|(?:info)?stealer|botnet|rootkit|bootkit|wiper|spyware|exploit kit|web ?shell|implants?|worm|loader|C2 framework',
    'malware',
    true,
  ],
  ['malware|variants?|samples?|payloads?|dropper|downloader|tool|framework|C2|beacons?|infections?', 'malware', false],
];
const FOLLOWER = new RegExp(
  String.raw`^["'”’]?(?: v?\d[\d.]{0,4})?[ _-](?:${FOLLOWERS.map(([words]) => `(${words})`).join('|')})\b`,
  'i',
);
const INTRODUCER =
  /\b(?:known as|tracked as|tracks as|dubbed|a\.?k\.?a\.?|codenamed|(?:malware|group|actor|backdoor|ransomware|trojan|tool|family),? (?:called|named)|attributed to|threat (?:actor|group)|ransomware (?:group|gang|family))[ :]{1,2}["'“‘]?$/i;

const USER =
  /\b(?:deploy|dropp?|install|deliver|execut|launch|us)(?:es|s|ed|ing) $|\b(?:infected|encrypted) (?:with|by) $/;
const USED = /^ (?:was|is|has been) (?:deployed|dropped|installed|detected|executed|delivered)\b/;

export function cueAround(text: string, { start, end }: Span): Cue | undefined {
  const follower = FOLLOWER.exec(text.slice(end, end + 40));
  if (follower) {
    const position = follower.findIndex((group, at) => at > 0 && group !== undefined);
    const [, type, strong = false] = FOLLOWERS[position - 1] ?? [];
    return { type, strong, word: follower[position] ?? '' };
  }
  const [before, after] = [text.slice(Math.max(0, start - 24), start), text.slice(end, end + 24)];
  if (/^ [A-Z]|^-\d/.test(after)) return undefined;
  if (USER.test(before) || USED.test(after)) return { type: 'malware', strong: false, word: '' };
  const introducer = INTRODUCER.exec(before)?.[0];
  if (introducer === undefined) return undefined;
  return { type: /attributed|actor|group|gang/i.test(introducer) ? 'actor' : undefined, strong: true, word: '' };
}

export function startsSentence(text: string, start: number): boolean {
  return /(?:^|[.!?:\n])[\s"'“‘(*#-]*$/.test(start > 6 ? `x${text.slice(start - 6, start)}` : text.slice(0, start));
}

/** `Royal Mail`, `Google Play`: one word of a longer proper name, or of a headline. */
export function besideCapital(text: string, { start, end }: Span): boolean {
  return (
    /^[ -][\p{Lu}\d]/u.test(text.slice(end, end + 2)) ||
    /\p{Lu}\p{L}*[ -]$/u.test(text.slice(Math.max(0, start - 20), start))
  );
}

/** It is all that a question asks about: `what do we know about Mirage?` */
export function isAskedAbout(text: string, { start, end }: Span): boolean {
  const asks = /\b(?:about|(?:who|what)(?: is| are|['’]s)|investigate|assess|(?:info|information|intel) on) ["'“‘]?$/i;
  return asks.test(text.slice(Math.max(0, start - 20), start)) && /^["'”’\s?.!]*$/.test(text.slice(end, end + 8));
}
