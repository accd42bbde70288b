import Papa from 'papaparse';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';

export const DELIMITERS = [',', ';', '\t', '|'] as const;

export interface Table {
  readonly delimiter: string;
  /** Lower case, with `_` between words. Empty where there is no header. */
  readonly columns: readonly string[];
  /** How many lines stand above the first row. */
  readonly skip: number;
  /** Its first column is free text, which may begin as a comment does. */
  readonly hasNoComments?: boolean;
}

export interface TableRow {
  readonly cells: readonly string[];
  /** It is the file's last, and stops inside a quoted cell. */
  readonly unfinished: boolean;
  /** The comments between it and the row before. Undefined if there is neither a comment nor an empty row. */
  readonly above: readonly string[] | undefined;
}

const LINES_SEARCHED_FOR_A_HEADER = 60;
const MOST_COMMENTS_KEPT = 5;
const MOST_LINES_IN_A_CELL = 50;

/** The head's whole lines. */
export function headLines(file: InputFile): string[] {
  const lines = file.head.split(/\r\n?|\n/);
  return file.isSmall ? lines : lines.slice(0, -1);
}

export function isComment(line: string): boolean {
  return /^\s*"?(?:#|\/\/|!|; |\[Adblock)/.test(line);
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
      columns: splitLine(line.replace(/^\s*#(?:fields\t| *)/, ''), delimiter).map(columnName),
      skip: index + 1,
    }))
      .filter(({ columns }) => isHeader(columns, line))
      .sort((a, b) => b.columns.length - a.columns.length);
    if (best) return best;
  }
  return undefined;
}

/**
 * The table whose header has all of any one set of columns. Its columns are spelt as in the sets or in `others`,
 * whatever their letter case and spacing in the file.
 */
export function tableWith(
  file: InputFile,
  signatures: readonly (readonly string[])[],
  others: readonly string[] = [],
): Table | undefined {
  if (isJson(file.head)) return undefined;
  const opening = lettersOf(file.head.slice(0, 4096));
  const possible = signatures
    .map((names) => names.map(lettersOf))
    .filter((names) => names.every((name) => opening.includes(name)));
  if (possible.length === 0) return undefined;
  const table = findTable(file, (columns) => {
    const held = new Set(columns.map(lettersOf));
    return possible.some((names) => names.every((name) => held.has(name)));
  });
  const spellings = new Map([...signatures.flat(), ...others].map((name) => [lettersOf(name), name]));
  return table && { ...table, columns: table.columns.map((column) => spellings.get(lettersOf(column)) ?? column) };
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^a-z0-9]+/g, '');
}

export function isJson(head: string): boolean {
  return /^\s*(?:\{|\[\s*[[{"\]])/.test(head);
}

export function splitLine(line: string, delimiter: string): string[] {
  return cellsOf(line, delimiter) ?? withoutQuotes(line, delimiter);
}

/** A row with line breaks in a quoted cell moves to its first line, and leaves its other lines empty. */
export function withCellsJoined(lines: readonly string[]): string[] {
  const joined = [...lines];
  for (const [at, line] of joined.entries()) {
    if (!hasUnpairedQuote(line) || !/[,;|\t]"[^"]*$/.test(line) || isComment(line)) continue;
    const end = at + 1 + linesToClose(joined, at + 1);
    joined[at] = joined.slice(at, end).join(' ');
    joined.fill('', at + 1, end);
  }
  return joined;
}

/** How many lines from here on an open quoted cell takes up. None if it is never closed. */
function linesToClose(lines: readonly string[], from: number): number {
  return lines.slice(from, from + MOST_LINES_IN_A_CELL).findIndex(hasUnpairedQuote) + 1;
}

/** The rows below the header, without comments and empty rows. */
export async function* tableRows(
  file: InputFile,
  { delimiter, skip, hasNoComments }: Table,
): AsyncGenerator<TableRow[]> {
  let waiting: string[] = [];
  let toSkip = skip;
  let above: string[] | undefined;

  const take = (atEnd: boolean): TableRow[] => {
    const rows: TableRow[] = [];
    let at = 0;
    while (at < waiting.length && (atEnd || at + MOST_LINES_IN_A_CELL < waiting.length)) {
      const line = waiting[at++] ?? '';
      let cells = !hasNoComments && isComment(line) ? [] : cellsOf(line, delimiter);
      const more = cells ? 0 : linesToClose(waiting, at);
      if (more > 0) cells = cellsOf(waiting.slice(at - 1, at + more).join('\n'), delimiter, true);
      if (cells) at += more;
      // A quote that never closes costs its own row at most, and not those after it.
      const unfinished = !cells && atEnd && at === waiting.length;
      cells ??= withoutQuotes(line, delimiter);
      if (cells.some(Boolean)) {
        rows.push({ cells, unfinished, above });
        above = undefined;
      } else {
        above = cells.length === 0 ? [...(above ?? []).slice(-MOST_COMMENTS_KEPT), line] : (above ?? []);
      }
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

/** A row's cells by their columns' names. */
export type NamedCells = Readonly<Record<string, string | undefined>>;

/** As `tableRows`, without repeats of the header. A table that is a whole must not end in the middle of a row. */
export async function* namedRows(file: InputFile, table: Table, isWhole: boolean): AsyncGenerator<NamedCells[]> {
  const { columns } = table;
  const width = columns.findLastIndex(Boolean) + 1;
  const first = columns.findIndex(Boolean);
  const heading = lettersOf(columns[first] ?? '');
  const isHeader = ({ cells }: TableRow): boolean =>
    (cells[first]?.length ?? 0) <= heading.length + 4 && lettersOf(cells[first] ?? '') === heading;
  const named = ({ cells, unfinished }: TableRow): NamedCells => {
    const row: Record<string, string | undefined> = {};
    for (let index = width - 1; index >= 0 && !unfinished; index--) row[columns[index] ?? ''] = cells[index];
    return row;
  };
  let ending: TableRow[] = [];
  for await (const rows of tableRows(file, table)) {
    ending = [...ending, ...rows.slice(-2)].slice(-2);
    yield rows.filter((row) => !isHeader(row)).map(named);
  }
  const [last, before] = ending.reverse();
  // Some writers leave out the empty cells at the end of every row.
  const isShort = last && last.cells.length < Math.min(width, before?.cells.length ?? width);
  if (isWhole && (last?.unfinished || (isShort && !(await endsInALineBreak(file)))))
    throw new UnreadableInput('cut off: its last row is incomplete');
}

export async function allNamedRows(file: InputFile, table: Table): Promise<NamedCells[]> {
  const batches: NamedCells[][] = [];
  for await (const rows of namedRows(file, table, true)) batches.push(rows);
  return batches.flat();
}

async function endsInALineBreak(file: InputFile): Promise<boolean> {
  let last = '';
  for await (const chunk of file.chunks()) last = chunk.at(-1) ?? last;
  return last === '\n' || last === '\r';
}

function hasUnpairedQuote(line: string): boolean {
  return line.split('"').length % 2 === 0;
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
