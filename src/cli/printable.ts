/** What could steer a terminal or reorder a line. */
const CONTROLS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a file or a source, on one line and safe to print. */
export function printable(text: string): string {
  return text.replace(CONTROLS, ' ');
}

/** JSON escapes only some of those characters by itself. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(CONTROLS, (control) =>
    control === '\n' ? control : `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
