const PLAIN_ASCII = /^[ -~]*$/;
/** Most names are so plain that their key needs no Unicode tables. */
const WITHOUT_INNER_DIGITS = /^[A-Za-z .-]*\d*$/;

function fold(text: string): string {
  if (PLAIN_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Cf}/gu, '')
    .normalize('NFC')
    .toLowerCase();
}

/**
 * What is left of a name once case, spacing, punctuation and Unicode form are ignored.
 * A break between two digits survives as a dot, so that T1059.001 is not T1059001, nor APT 2 9 APT29.
 */
export function nameKey(name: string): string {
  if (WITHOUT_INNER_DIGITS.test(name)) return name.replace(/[ .-]/g, '').toLowerCase();
  return fold(name).replace(/[^\p{L}\p{M}\p{N}]+/gu, (gap: string, at: number, text: string) =>
    isDigit(text[at - 1]) && isDigit(text[at + gap.length]) ? '.' : '',
  );
}

function isDigit(character: string | undefined): boolean {
  return character !== undefined && character >= '0' && character <= '9';
}

/** The part of an id after its type. Empty when the name has no Latin letter or digit. */
export function slugOf(name: string): string {
  return fold(name)
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}

/** Code-unit order, which is the same on every replica whatever its locale. */
export function compareText(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0;
}
