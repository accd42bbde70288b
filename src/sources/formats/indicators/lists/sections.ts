import type { Observable } from '../../../../domain/index.js';
import { saysHarmless } from './standing.js';

const OF_REFERENCES = /\b(?:references?|sources?|further reading|see also|authors?|contacts?)\b/i;
const OF_THE_HARMLESS = /\b(?:legitimate|benign|not malicious|false positives?|do not block|allow-?list)\b/i;
const OF_VICTIMS =
  /^\W*(?:(?:victim|recipient)(?:s\b|\W*$| (?:ip|address|host|domain|e-?mail))|(?:affected|impacted|targeted) (?:hosts|users|systems|machines|devices|assets|accounts|organi[sz]ations|brands)\b)/i;
/** "Source IPs" and "Domains that imitate legitimate sites" head indicators all the same. */
const OF_INDICATORS =
  /\bsource (?:ip|address|domain|host|url)|\b(?:attack|scan\w*) sources|imitat|imperson|mimic|spoof|masquerad|posing|compromised/i;
const OPENS_INDICATORS = /^\W*(?:malicious|phishing|indicators|iocs?|domains|ips|ip addresses|urls|hashes|c2)\b/i;
/** With no colon, only these end a section of other things: "Phishing guidance" may be a reference's title. */
const TITLES_THREATS =
  /^\W*(?:(?:malicious|phishing|attacker|c2) (?:\w+ )?(?:domain|url|link|ip|address|host|server|site|infrastructure|hash|sender)|indicators|iocs?\b|c2\s*(?:$|\())/i;
/** This ends the references, but is a subheading among victims. */
const TITLES_A_TYPE = /^\W*(?:domains|ips|ip addresses|hashes)\W*$/i;
/** As a table of one column is headed. */
const TITLES_BYSTANDERS =
  /^(?:victims?|(?:victim|legit(?:imate)?|genuine|official)[ _](?:ip|address|host|domain|site|url|e-?mail)\w*)$/i;
const SPEAKS_OF_FILES = /\b(?:dropp|files?\b|scripts?\b|attach|written|saved)/i;
/** `Filename: blocklist.txt` heads nothing. */
const OF_FILES = /\bfile ?names?\b(?! ?[:=]\s*\S)|^\W*(?:\w+ )?files\W*$/i;
const OF_FINGERPRINTS =
  /^\W*(?!\W|file|sample|malware)(?:\w+ )?(?:ja3s?|imphash(?:es)?|(?:thumb|finger)prints?)(?: \w+)?\W*$/i;
/** Endings of file names that are top-level domains too. */
export const FILE_NAME = /^[\w.-]+\.(?:zip|mov|sh|py|pl|so|md|rs|ps|one|app|cab|java|pub|run)(?:\s|$)/i;
const ONLY_WORDS = /^\p{L}[\p{L}\d ]*$/u;
const MOST_WORDS_OF_A_HEADING = 12;
const MOST_WORDS_OF_A_TITLE = 4;

type OtherThings = 'references' | 'bystanders';

/** What the last heading or comment of a list says of the values below it. */
export class Section {
  /** They are not to be blocked. */
  isHarmless = false;
  /** What only looks like an indicator here. */
  private lookalikes: 'file names' | 'fingerprints' | undefined;
  private otherThings: OtherThings | undefined;
  private followsComment = false;

  /** They are references, victims or the like. */
  get isOfOtherThings(): boolean {
    return this.otherThings !== undefined;
  }

  readComment(text: string): void {
    const opensIndicators = OPENS_INDICATORS.test(text);
    if (/^#{2,4} \w/.test(text)) this.otherThings = otherThingsUnder(text);
    else this.readTitle(text);
    const isHeading = text.split(' ').length <= MOST_WORDS_OF_A_HEADING && !text.endsWith('.');
    const continues = this.isHarmless && this.followsComment && !opensIndicators;
    this.isHarmless = continues || (isHeading && saysHarmless(text));
    this.lookalikes = lookalikesUnder(text);
    this.followsComment = true;
  }

  /** Any other line ends the comment above it. */
  passLine(): void {
    this.followsComment = false;
  }

  /** Reads a line that has no value, and says whether it is a heading. */
  readHeading(text: string): boolean {
    const isHeading =
      (text.endsWith(':') ||
        TITLES_BYSTANDERS.test(text) ||
        (/^[\p{L} ]+$/u.test(text) &&
          (text === text.toUpperCase() || /^(?:references|indicators|iocs)/i.test(text)))) &&
      text.split(/\s+/).length <= MOST_WORDS_OF_A_HEADING;
    if (isHeading) [this.otherThings, this.isHarmless] = [otherThingsUnder(text), saysHarmless(text)];
    else this.readTitle(text);
    const turnsAway = ONLY_WORDS.test(text)
      ? !SPEAKS_OF_FILES.test(text)
      : /\s/.test(text) && OPENS_INDICATORS.test(text);
    if (isHeading || turnsAway) this.lookalikes = lookalikesUnder(text);
    else if (ONLY_WORDS.test(text)) this.lookalikes = lookalikesUnder(text) ?? this.lookalikes;
    return isHeading;
  }

  /** Whether a line, with the values that it seems to hold, gives a file's name or a fingerprint. */
  disowns(text: string, values: readonly Observable[]): boolean {
    if (this.lookalikes === 'file names') return values.length === 0 || (values.length === 1 && FILE_NAME.test(text));
    return this.lookalikes === 'fingerprints' && /^[0-9a-f]{32,40}$/i.test(text);
  }

  private readTitle(text: string): void {
    if (!this.otherThings || text.replace(/^\W+/, '').split(' ').length > MOST_WORDS_OF_A_TITLE) return;
    if (TITLES_THREATS.test(text) || (this.otherThings === 'references' && TITLES_A_TYPE.test(text)))
      this.otherThings = undefined;
  }
}

function otherThingsUnder(heading: string): OtherThings | undefined {
  if (OF_INDICATORS.test(heading)) return undefined;
  if (OF_VICTIMS.test(heading) || OF_THE_HARMLESS.test(heading) || TITLES_BYSTANDERS.test(heading)) return 'bystanders';
  return OF_REFERENCES.test(heading) ? 'references' : undefined;
}

function lookalikesUnder(heading: string): 'file names' | 'fingerprints' | undefined {
  return OF_FILES.test(heading) ? 'file names' : OF_FINGERPRINTS.test(heading) ? 'fingerprints' : undefined;
}
