const SIGN_OFF =
  /^[> ]{0,9}(?:-- |(?:(?:many )?thanks|thank you|(?:(?:best|kind|warm) )?regards|best|cheers|sincerely)[,.!]? *)$/i;
const NEXT_MESSAGE = /^[> ]{0,9}From: |wrote:\s?$/i;
const MOST_LINES_OF_A_SIGNATURE = 12;

/** Follows a pasted e-mail, whose signature gives its writer's own address and site. */
export class Signatures {
  private linesLeft = 0;

  /** Whether this line, the next of the text, is in a signature. */
  include(line: string): boolean {
    if (SIGN_OFF.test(line)) this.linesLeft = MOST_LINES_OF_A_SIGNATURE;
    else if (this.linesLeft > 0) this.linesLeft = NEXT_MESSAGE.test(line) ? 0 : this.linesLeft - 1;
    return this.linesLeft > 0;
  }

  end(): void {
    this.linesLeft = 0;
  }
}

/** Its body is encoded, so the links in it are not as they seem. */
export function isRawMail(head: string): boolean {
  return /^[\w-]+:? /.test(head) && /^Content-Transfer-Encoding: (?:quoted-printable|base64)/im.test(head);
}
