/** One line of at most `limit` characters, cut at a word and marked where cut. */
export function abridge(text: string, limit: number): string {
  const line = text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
  if (line.length <= limit) return line;
  const lastSpace = line.lastIndexOf(' ', limit - 1);
  return `${line.slice(0, lastSpace > limit / 2 ? lastSpace : limit - 1).toWellFormed()}…`;
}

const LONGEST_NAME = 90;

/** `a, b and 4 more` */
export function listed(names: readonly string[], most = 3): string {
  const shown = names.slice(0, most).map((name) => (name.length > LONGEST_NAME ? abridge(name, LONGEST_NAME) : name));
  const last = names.length > most ? `${names.length - most} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : (last ?? '');
}

export function namesOf(entities: readonly { readonly name: string }[], most?: number): string {
  return listed(
    entities.map(({ name }) => name),
    most,
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
