import type { Observable } from '../../../../domain/index.js';
import { saysHarmless } from './standing.js';

const NOT_INDICATORS =
  /\b(?:references?|sources?|further reading|see also|authors?|contacts?|legitimate|benign|not malicious|false positives?|do not block|allow-?list)\b|^\W*(?:victims?|recipients?|(?:affected|impacted|targeted) (?:hosts|users|systems|machines|devices|assets|accounts|organi[sz]ations|brands))\b/i;
/** "Source IPs" and "Domains that imitate legitimate sites" head indicators all the same. */
const OF_INDICATORS =
  /\bsource (?:ip|address|domain|host|url)|\b(?:attack|scan\w*) sources|imitat|imperson|mimic|spoof|masquerad|posing|compromised/i;
const OPENS_INDICATORS = /^\W*(?:malicious|indicators|iocs?|domains|ips|ip addresses|urls|hashes|c2)\b/i;
const OF_FILES = /\bfile ?names?\b|^\W*(?:\w+ )?files\W*$/i;
const OF_FINGERPRINTS = /^\W*(?:\w+ )?(?:ja3s?|imphash(?:es)?|(?:thumb|finger)prints?)(?: \w+)?\W*$/i;
/** Endings of file names that are top-level domains too. */
const FILE_NAME = /^[\w-]+\.(?:zip|mov|sh|py|pl|so|md|rs|ps|one|app|cab|java|pub|run)$/i;
const FEW_WORDS = /^\p{L}[\p{L}\d]*(?: [\p{L}\d]+){0,2}$/u;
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
    if (isHeading || FEW_WORDS.test(text)) this.lookalikes = lookalikesUnder(text);
    if (isHeading) [this.isOfOtherThings, this.isHarmless] = [headsOtherThings(text), saysHarmless(text)];
    return isHeading;
  }

  /** Whether a word alone on its line, and the value that it looks like, is a file's name or a fingerprint. */
  disowns(word: string, value: Observable | undefined): boolean {
    if (this.lookalikes === 'file names') return !value || FILE_NAME.test(word);
    return this.lookalikes === 'fingerprints' && /^[0-9a-f]{32,40}$/i.test(word);
  }
}

function headsOtherThings(heading: string): boolean {
  return NOT_INDICATORS.test(heading) && !OF_INDICATORS.test(heading);
}

function lookalikesUnder(heading: string): 'file names' | 'fingerprints' | undefined {
  return OF_FILES.test(heading) ? 'file names' : OF_FINGERPRINTS.test(heading) ? 'fingerprints' : undefined;
}
