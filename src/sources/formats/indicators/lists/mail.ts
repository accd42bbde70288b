import { type Observable, refang } from '../../../../domain/index.js';

const SIGN_OFF =
  /^[> ]{0,9}(?:-- |(?:(?:many )?thanks|thank you|(?:(?:best|kind|warm) )?regards|best|cheers|sincerely)[,.!]? *)$/i;
const NEXT_MESSAGE = /^[> ]{0,9}From: |wrote:\s?$/i;
const NAMES_A_LIST = /\b(?:domains|urls|iocs?|indicators)\s*$/i;
const HOME_PAGE = /\bwww\.|^\W*https?:\/\/[a-z][^/\s]*\/?\s*$/i;
const MOST_LINES_OF_A_SIGNATURE = 12;

/** Follows a pasted e-mail, whose signature gives its writer's own address and site. */
export class Signatures {
  private linesLeft = 0;
  private opensParagraph = false;
  private followsLoneLink = false;

  /** Whether the values of this line, the next of the text, are a signature's. */
  include(line: string, values: readonly Observable[]): boolean {
    const isSignOff = values.length === 0 && SIGN_OFF.test(line);
    if (isSignOff) this.linesLeft = MOST_LINES_OF_A_SIGNATURE;
    else if (this.linesLeft === 0) return false;
    else this.linesLeft = NEXT_MESSAGE.test(line) || this.opensAList(line, values) ? 0 : this.linesLeft - 1;
    this.followsLoneLink = this.opensParagraph && HOME_PAGE.test(line);
    this.opensParagraph = isSignOff;
    return (
      this.linesLeft > 0 && refang(line) === line.trim() && values.every(({ type }) => type !== 'ip' && type !== 'hash')
    );
  }

  passEmptyLine(): void {
    this.opensParagraph = true;
  }

  end(): void {
    this.linesLeft = 0;
  }

  /** People put their list below their name too. A signature's paragraph opens with a name, a mailbox or a home page. */
  private opensAList(line: string, [value]: readonly Observable[]): boolean {
    if (!value) return NAMES_A_LIST.test(line);
    return value.type !== 'email' && (this.followsLoneLink || (this.opensParagraph && !HOME_PAGE.test(line)));
  }
}

/** Its body is encoded, so the links in it are not as they seem. */
export function isRawMail(head: string): boolean {
  return /^[\w-]+:? /.test(head) && /^Content-Transfer-Encoding: (?:quoted-printable|base64)/im.test(head);
}
