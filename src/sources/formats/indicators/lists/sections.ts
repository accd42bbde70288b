import type { Observable } from '../../../../domain/index.js';
import {
  type Lookalikes,
  lookalikesUnder,
  MAY_OPEN_INDICATORS,
  type OtherThings,
  otherThingsUnder,
  REMARKS_ON_FILES,
  TITLES_A_TYPE,
  TITLES_BYSTANDERS,
  TITLES_THREATS,
} from './section-titles.js';
import { saysHarmless } from './standing.js';

/** Endings of file names that are top-level domains too. */
export const FILE_NAME = /^[\w.-]+\.(?:zip|mov|sh|py|pl|so|md|rs|ps|cc|one|app|cab|java|pub|run)(?:\s|$)/i;
const ONLY_WORDS = /^\p{L}[\p{L}\d ]*$/u;
const LIVE_LINK = /^https?:\/\/[^[\s]+(?:\s|$)/i;
const MOST_WORDS_OF_A_HEADING = 12;

/** What the last heading or comment of a list says of the values below it. */
export class Section {
  /** They are not to be blocked. */
  isHarmless = false;
  /** `links`: after a title that may or may not have ended the references, only a live link is still one. */
  private otherThings: OtherThings | 'links' | undefined;
  /** What only looks like an indicator here. */
  private lookalikes: Lookalikes | undefined;
  /** A bare `Victim` above a paragraph of prose heads no more than that. */
  private mayHeadOnlyProse = false;
  private linesUnderHeading = 0;
  private followsComment = false;
  private followsEmptyLine = false;
  private opensParagraph = false;

  /** They are references, victims or the like. */
  get isOfOtherThings(): boolean {
    return this.otherThings !== undefined;
  }

  readComment(text: string): void {
    const opensIndicators = MAY_OPEN_INDICATORS.test(text);
    const followsComment = this.followsComment;
    this.passLine();
    if (/^#{2,4} \w/.test(text)) this.begin(text);
    else this.readTitle(text);
    const isHeading = text.split(' ').length <= MOST_WORDS_OF_A_HEADING && !text.endsWith('.');
    const continues = this.isHarmless && followsComment && !opensIndicators;
    this.isHarmless = continues || (isHeading && saysHarmless(text));
    this.lookalikes = lookalikesUnder(text);
    this.followsComment = true;
  }

  /** Any other line ends the comment above it. */
  passLine(): void {
    this.opensParagraph = this.followsEmptyLine;
    this.followsComment = this.followsEmptyLine = false;
    this.linesUnderHeading++;
  }

  passEmptyLine(): void {
    this.followsEmptyLine = true;
    if (this.mayHeadOnlyProse && this.linesUnderHeading > 0) this.otherThings = undefined;
  }

  /** Reads a line that has no value, and says whether it is a heading. */
  readHeading(text: string): boolean {
    const isBareTitle = TITLES_BYSTANDERS.test(text);
    const isHeading =
      (text.endsWith(':') ||
        isBareTitle ||
        (/^[\p{L} ]+$/u.test(text) &&
          (text === text.toUpperCase() || /^(?:references|indicators|iocs)/i.test(text)))) &&
      text.split(/\s+/).length <= MOST_WORDS_OF_A_HEADING;
    if (isHeading) {
      this.begin(text);
      [this.isHarmless, this.mayHeadOnlyProse] = [saysHarmless(text), isBareTitle];
    } else this.readTitle(text);
    if (isHeading || this.turnsFromLookalikes(text)) this.lookalikes = lookalikesUnder(text);
    return isHeading;
  }

  /** Reads a line that is no heading, and says whether its values are other things than indicators. */
  setsAside(text: string, values: readonly Observable[]): boolean {
    if (values.length > 0) this.mayHeadOnlyProse = false;
    return this.otherThings === 'links' ? LIVE_LINK.test(text) : this.isOfOtherThings;
  }

  /** Whether a line, with the values that it seems to hold, gives a file's name or a fingerprint. */
  disowns(text: string, values: readonly Observable[]): boolean {
    if (this.lookalikes === 'file names') return values.length === 0 || (values.length === 1 && FILE_NAME.test(text));
    return this.lookalikes === 'fingerprints' && /^[0-9a-f]{32,40}$/i.test(text);
  }

  private begin(heading: string): void {
    this.otherThings = otherThingsUnder(heading);
    this.mayHeadOnlyProse = false;
    this.linesUnderHeading = 0;
  }

  /** A line with no colon ends other things only by what it says and where it stands. */
  private readTitle(text: string): void {
    if (!this.otherThings) return;
    const standsApart = this.opensParagraph && this.linesUnderHeading > 1;
    const mayOpen = MAY_OPEN_INDICATORS.test(text) && !/victim/i.test(text);
    const endsWhenApart = this.otherThings === 'bystanders' ? mayOpen : TITLES_A_TYPE.test(text);
    // What is said to be harmless stays so, unless the title says otherwise.
    if (this.titlesThreats(text)) [this.otherThings, this.isHarmless] = [undefined, false];
    else if (standsApart && endsWhenApart) this.otherThings = undefined;
    else if (mayOpen && this.otherThings === 'references') this.otherThings = 'links';
  }

  /** Right under a heading, such a line describes its first item. */
  private titlesThreats(text: string): boolean {
    return this.linesUnderHeading > 1 && TITLES_THREATS.test(text);
  }

  private turnsFromLookalikes(text: string): boolean {
    if (!ONLY_WORDS.test(text)) return this.titlesThreats(text);
    return this.lookalikes !== 'file names' || !REMARKS_ON_FILES.test(text);
  }
}
