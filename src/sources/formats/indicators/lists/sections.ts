import type { Observable } from '../../../../domain/index.js';
import { saysHarmless } from './standing.js';

const NOT_INDICATORS =
  /\b(?:references?|sources?|further reading|see also|authors?|contacts?|legitimate|benign|not malicious|false positives?|do not block|allow-?list)\b/i;
const OF_VICTIMS =
  /^\W*(?:(?:victim|recipient)(?:s\b|\W*$| (?:ip|address|host|domain|e-?mail))|(?:affected|impacted|targeted) (?:hosts|users|systems|machines|devices|assets|accounts|organi[sz]ations|brands)\b)/i;
/** "Source IPs" and "Domains that imitate legitimate sites" head indicators all the same. */
const OF_INDICATORS =
  /\bsource (?:ip|address|domain|host|url)|\b(?:attack|scan\w*) sources|imitat|imperson|mimic|spoof|masquerad|posing|compromised/i;
const OPENS_INDICATORS = /^\W*(?:malicious|phishing|indicators|iocs?|domains|ips|ip addresses|urls|hashes|c2)\b/i;
/** `Filename: blocklist.txt` heads nothing. */
const OF_FILES = /\bfile ?names?\b(?! ?[:=]\s*\S)|^\W*(?:\w+ )?files\W*$/i;
const OF_FINGERPRINTS =
  /^\W*(?!\W|file|sample|malware)(?:\w+ )?(?:ja3s?|imphash(?:es)?|(?:thumb|finger)prints?)(?: \w+)?\W*$/i;
/** Endings of file names that are top-level domains too. */
export const FILE_NAME = /^[\w.-]+\.(?:zip|mov|sh|py|pl|so|md|rs|ps|cc|one|app|cab|java|pub|run)(?:\s|$)/i;
const ONLY_WORDS = /^\p{L}[\p{L}\d ]*$/u;
const MOST_WORDS_OF_A_HEADING = 12;

/** What the last heading or comment of a list says of the values below it. */
export class Section {
  /** They are references, victims or the like. */
  isOfOtherThings = false;
  /** They are not to be blocked. */
  isHarmless = false;
  /** What only looks like an indicator here. */
  private lookalikes: 'file names' | 'fingerprints' | undefined;
  private followsComment = false;

  readComment(text: string): void {
    const opensIndicators = OPENS_INDICATORS.test(text);
    if (/^#{2,4} \w/.test(text)) this.isOfOtherThings = headsOtherThings(text);
    else if (opensIndicators) this.isOfOtherThings = false;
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
        (/^[\p{L} ]+$/u.test(text) &&
          (text === text.toUpperCase() || /^(?:references|indicators|iocs)/i.test(text)))) &&
      text.split(/\s+/).length <= MOST_WORDS_OF_A_HEADING;
    if (!isHeading && !ONLY_WORDS.test(text)) return false;
    this.lookalikes = lookalikesUnder(text);
    if (isHeading) [this.isOfOtherThings, this.isHarmless] = [headsOtherThings(text), saysHarmless(text)];
    else if (OPENS_INDICATORS.test(text)) this.isOfOtherThings = false;
    return isHeading;
  }

  /** Whether a line, with the values that it seems to hold, gives a file's name or a fingerprint. */
  disowns(text: string, values: readonly Observable[]): boolean {
    if (this.lookalikes === 'file names') return values.length === 0 || (values.length === 1 && FILE_NAME.test(text));
    return this.lookalikes === 'fingerprints' && /^[0-9a-f]{32,40}$/i.test(text);
  }
}

function headsOtherThings(heading: string): boolean {
  return (NOT_INDICATORS.test(heading) || OF_VICTIMS.test(heading)) && !OF_INDICATORS.test(heading);
}

function lookalikesUnder(heading: string): 'file names' | 'fingerprints' | undefined {
  return OF_FILES.test(heading) ? 'file names' : OF_FINGERPRINTS.test(heading) ? 'fingerprints' : undefined;
}
