/** One line of at most `limit` characters, cut at a word and marked where cut. */
export function abridge(text: string, limit: number): string {
  const line = text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
  if (line.length <= limit) return line;
  const lastSpace = line.lastIndexOf(' ', limit - 1);
  return `${line.slice(0, lastSpace > limit / 2 ? lastSpace : limit - 1).toWellFormed()}…`;
}
