/** What the headings, titles and comments of a text list say. */

const OF_REFERENCES = /\b(?:references?|sources?|further reading|see also|authors?|contacts?)\b/i;
const OF_THE_HARMLESS = /\b(?:legitimate|benign|not malicious|false positives?|do not block|allow-?list)\b/i;
const OF_VICTIMS =
  /^\W*(?:(?:victim|recipient)(?:s\b|\W*$| (?:ip|address|host|domain|e-?mail))|(?:affected|impacted|targeted) (?:hosts|users|systems|machines|devices|assets|accounts|organi[sz]ations|brands)\b)/i;
/** "Source IPs" and "Domains that imitate legitimate sites" head indicators all the same. */
const OF_INDICATORS =
  /\bsource (?:ip|address|domain|host|url)|\b(?:attack|scan\w*) sources|imitat|imperson|mimic|spoof|masquerad|posing|compromised/i;
/** `Filename: blocklist.txt` heads nothing. */
const OF_FILES = /\bfile ?names?\b(?! ?[:=]\s*\S)|^\W*(?:\w+ )?files\W*$/i;
const OF_FINGERPRINTS =
  /^\W*(?!\W|file|sample|malware)(?:\w+ )?(?:ja3s?|imphash(?:es)?|(?:thumb|finger)prints?)(?: \w+)?\W*$/i;

/** It may head indicators. "Phishing guidance" may as well be a reference's title. */
export const MAY_OPEN_INDICATORS =
  /^\W*(?:malicious|phishing|(?:network )?indicators|iocs?|domains|ips|ip addresses|urls|hashes|c2s?)\b/i;
export const TITLES_THREATS =
  /^\W*(?:(?:malicious|phishing|attacker|c2) (?:\w+ )?(?:domain|url|link|ip|address|host|server|site|infrastructure|hash|sender)\w*(?: \w+){0,2}|(?:network )?indicators|iocs?|look-?alikes|typosquats|c2s?(?: \([\w ]+\))?)\W*$/i;
export const TITLES_A_TYPE = /^\W*(?:domains|ips|ip addresses|urls|hashes)\W*$/i;
/** As a table of one column is headed. */
export const TITLES_BYSTANDERS =
  /^(?:victims?|(?:victim|legit(?:imate)?|genuine|official)[ _](?:ip|address|host|domain|site|url|e-?mail)\w*)$/i;
/** "Dropped by the loader", but not "Dropper domains". */
export const REMARKS_ON_FILES =
  /^(?!.*\b(?:domain|url|host|server|site|hash)).*\b(?:dropp|files?\b|scripts?\b|attach|written|saved)/i;

export type OtherThings = 'references' | 'bystanders';
export type Lookalikes = 'file names' | 'fingerprints';

export function otherThingsUnder(heading: string): OtherThings | undefined {
  if (OF_INDICATORS.test(heading)) return undefined;
  if (OF_VICTIMS.test(heading) || OF_THE_HARMLESS.test(heading) || TITLES_BYSTANDERS.test(heading)) return 'bystanders';
  return OF_REFERENCES.test(heading) ? 'references' : undefined;
}

/** The words of a link in it say nothing of what follows. */
export function lookalikesUnder(heading: string): Lookalikes | undefined {
  const words = heading.replace(/:\/\/\S*/g, '');
  return OF_FILES.test(words) ? 'file names' : OF_FINGERPRINTS.test(words) ? 'fingerprints' : undefined;
}
