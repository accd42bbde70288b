import type { InputFile } from '../../files/input-file.js';
import { type DateOrder, orderShownBy, readLeadingDate, readTime } from './times.js';

const YEAR_LAST_AMONG = {
  cells: /(?<=^|[,;|\t"])\s?(\d{1,2})([-/])(\d{1,2})\2(?:\d{4}|\d\d)(?![\d/-])/gm,
  words: /(?<![^\s(#])(\d{1,2})([-/])(\d{1,2})\2(?:20\d\d)(?![\w/.-])/g,
};

/** The order of day and month, if the file writes the year last and its dates leave no doubt. */
export async function dateOrderOf(
  file: InputFile,
  among: keyof typeof YEAR_LAST_AMONG = 'cells',
): Promise<DateOrder | undefined> {
  if (file.head.search(YEAR_LAST_AMONG[among]) < 0) return undefined;
  const shown = new Set<DateOrder | undefined>();
  for await (const lines of file.lines()) {
    for (const match of lines.join('\n').matchAll(YEAR_LAST_AMONG[among])) shown.add(orderShownBy(match[1], match[3]));
  }
  shown.delete(undefined);
  return shown.size === 1 ? [...shown][0] : undefined;
}

const DATE_LINE =
  /^[#;!/*"\s]*(?:last[ -])?(?:updated?|modified|generated|published|created|date|sent)(?: on| at)?\s?[:=]?\s+(.*)$/i;
const DATED_TITLE = /^[#\s]*(\d{4}-\d\d-\d\d)(?: \(\w+\))?(?::| -) /;
const LINES_ABOVE_THE_DATA = 30;

/** The date in a file's opening comments, or at the start of its title. */
export function statedDate(head: string, order?: DateOrder): string | undefined {
  const lines = head.split(/\r\n?|\n/, LINES_ABOVE_THE_DATA).map((line) => line.slice(0, 200));
  for (const line of lines) {
    const written = DATE_LINE.exec(line)?.[1]?.replace(/[#",;\s]+$/, '');
    const stated = readTime(written, order) ?? readLeadingDate(written);
    if (stated) return stated;
  }
  return readTime(DATED_TITLE.exec(lines.find((line) => line.trim()) ?? '')?.[1]);
}
