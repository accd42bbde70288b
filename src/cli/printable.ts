/** Text from a file or a source, without the control characters that could steer a terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');
}
