import Papa from 'papaparse';
import type { InputFile } from '../../../files/input-file.js';

export const DELIMITERS = [',', ';', '\t', '|'] as const;

export interface Table {
  readonly delimiter: string;
  /** Lower case, with `_` between words. Empty where there is no header. */
  readonly columns: readonly string[];
  /** How many lines stand above the first row. */
  readonly skip: number;
}

export interface TableRow {
  readonly cells: readonly string[];
  /** It is the file's last, and stops inside a quoted cell. */
  readonly unfinished?: boolean;
}

const LINES_SEARCHED_FOR_A_HEADER = 60;
const MOST_LINES_IN_A_CELL = 50;

/** The head's whole lines. */
export function headLines(file: InputFile): string[] {
  const lines = file.head.split(/\r\n?|\n/);
  return file.isSmall ? lines : lines.slice(0, -1);
}

export function isComment(line: string): boolean {
  return /^\s*"?(?:#|\/\/|!|; )/.test(line);
}

export function columnName(cell: string): string {
  return cell
    .replace(/(?<=[a-z])(?=[A-Z][a-z])/g, '_')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '');
}

/** The first line that `isHeader` accepts, whatever its separator. It may follow a title, or stand in a comment. */
export function findTable(
  file: InputFile,
  isHeader: (columns: readonly string[], line: string) => boolean,
): Table | undefined {
  for (const [index, line] of file.head.split(/\r\n?|\n/, LINES_SEARCHED_FOR_A_HEADER).entries()) {
    const [best] = DELIMITERS.map((delimiter) => ({
      delimiter,
      columns: splitLine(line.replace(/^\s*#\s*/, ''), delimiter).map(columnName),
      skip: index + 1,
    }))
      .filter(({ columns }) => isHeader(columns, line))
      .sort((a, b) => b.columns.length - a.columns.length);
    if (best) return best;
  }
  return undefined;
}

export function splitLine(line: string, delimiter: string): string[] {
  return cellsOf(line, delimiter) ?? withoutQuotes(line, delimiter);
}

/** The rows below the header, without comments and empty rows. */
export async function* tableRows(file: InputFile, { delimiter, skip }: Table): AsyncGenerator<TableRow[]> {
  let waiting: string[] = [];
  let toSkip = skip;

  const take = (atEnd: boolean): TableRow[] => {
    const rows: TableRow[] = [];
    let at = 0;
    while (at < waiting.length && (atEnd || at + MOST_LINES_IN_A_CELL < waiting.length)) {
      const line = waiting[at++] ?? '';
      if (isComment(line)) continue;
      let cells = cellsOf(line, delimiter);
      for (let more = 1; !cells && more < MOST_LINES_IN_A_CELL && at + more <= waiting.length; more++) {
        cells = cellsOf(waiting.slice(at - 1, at + more).join('\n'), delimiter, true);
        if (cells) at += more;
      }
      // A quote that never closes costs its own row at most, and not those after it.
      const unfinished = !cells && atEnd && at === waiting.length;
      cells ??= withoutQuotes(line, delimiter);
      if (cells.some(Boolean)) rows.push({ cells, unfinished });
    }
    waiting = waiting.slice(at);
    return rows;
  };

  for await (const lines of file.lines()) {
    waiting = waiting.concat(lines.slice(toSkip));
    toSkip = Math.max(0, toSkip - lines.length);
    yield take(false);
  }
  yield take(true);
}

const PADDING_BEFORE_A_QUOTE = new Map<string, RegExp>(
  DELIMITERS.map((delimiter) => [delimiter, new RegExp(`(?<=^|[${delimiter}]) +(?=")`, 'g')]),
);

/** Undefined while a quoted cell is open, or, when strict, if the quotes don't pair up. */
function cellsOf(text: string, delimiter: string, strict = false): string[] | undefined {
  if (!text.includes('"')) return text.split(delimiter).map((cell) => cell.trim());
  const unpadded = text.replace(PADDING_BEFORE_A_QUOTE.get(delimiter) ?? '', '').trimEnd();
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  const { data, errors } = parser.parse(unpadded, 0, false) as Papa.ParseResult<string[]>;
  if (errors.some(({ code }) => strict || code === 'MissingQuotes') || data.length !== 1) return undefined;
  // A spreadsheet keeps the quotes of a cell that had a space before it.
  return data[0]?.map((cell) => cell.trim().replace(/^"([^"]*)"$/, '$1'));
}

function withoutQuotes(line: string, delimiter: string): string[] {
  return line.split(delimiter).map((cell) => cell.replaceAll('"', '').trim());
}
