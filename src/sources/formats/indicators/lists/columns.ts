import { readObservable } from '../../../../domain/index.js';
import { type InputFile, UnreadableInput } from '../../../files/input-file.js';
import {
  columnName,
  DELIMITERS,
  findTable,
  headLines,
  isComment,
  splitLine,
  type Table,
  withCellsJoined,
} from '../../reading/table.js';
import { readFigure } from '../../reading/figures.js';
import { readTime } from '../../reading/times.js';
import {
  HOST,
  MAY_MARK,
  OF_A_BYSTANDER,
  OF_A_PERSON,
  OF_A_VICTIM,
  OF_A_WORK,
  OF_AN_ENDPOINT,
  OTHER_DATE,
  type Role,
  roleOf,
} from './headings.js';
import { readRule } from './rules.js';
import { readListValue } from './text-lines.js';

/** What each column of a list holds, by position. */
export interface Layout {
  /** The columns that hold indicators. */
  readonly values: readonly number[];
  /** Lists side by side, `Domains` and `URLs`: the values in one row have nothing to do with each other. */
  readonly areApart?: boolean;
  /** Confidence runs from 0 to 1, and a spreadsheet saves 1.0 as 1. */
  readonly hasShares?: boolean;
  /** Where traffic came from. That is the indicator only in a row that has no other. */
  readonly origin?: number | undefined;
  readonly roles: Readonly<Partial<Record<Role, number>>>;
  /** The columns that may say that a value is no threat. */
  readonly verdicts: readonly number[];
  /** The columns that may hold a TLP level without saying so. */
  readonly markings: readonly number[];
}

export type ListTable = Table & Layout;

const SAMPLED_LINES = 200;
const MOST_COLUMNS_OF_VALUES = 50;
const TYPE_WORD =
  /^(?:ip(?:v[46])?|ip-(?:src|dst)|domain|hostname|url|md5|sha-?\d+|hash|email|c2|file[_ ]?(?:name|path)|imphash|mutex|regkey)$/i;
/** A spreadsheet's number for a day from 2017 to 2031, or seconds since 1970 for much the same years. */
const SERIAL_DAY = /^(?:4[3-7]\d{3}(?:[.,]\d+)?|1[5-9]\d{8})$/;
const VALUE_ROLES: readonly (Role | undefined)[] = ['value', 'pattern', 'typedValue', 'origin', 'destination'];

/** How a list's columns are laid out, by its header or else by what they hold. Undefined for plain text. */
export function listTableOf(file: InputFile): ListTable | undefined {
  const lines = withCellsJoined(headLines(file).slice(0, SAMPLED_LINES));
  return withKnownHeader(file, lines) ?? byContent(lines);
}

/** The layout that a row announces, if it is a header. */
export function layoutHeadedBy(cells: readonly string[]): Layout | undefined {
  const columns = cells.map(columnName);
  // A row that names its value's type, `URL` or `Domain`, has few other cells that are headings.
  const headings = columns.filter(roleOf).length;
  const isHeader = namesValues(columns) && headings >= cells.filter(Boolean).length / 2 && cells.every(isName);
  return isHeader ? layoutOf(columns) : undefined;
}

function isName(cell: string): boolean {
  return cell.length <= 40 && !/[.:@\\]|\d{4}/.test(cell);
}

function namesValues(columns: readonly string[]): boolean {
  return columns.length > 1 && columns.some((column) => VALUE_ROLES.includes(roleOf(column)));
}

function holdsAValue(cell: string): boolean {
  return readListValue(cell) !== undefined || /^[[(]+[\w-]+:\S.*=/.test(cell.slice(0, 200));
}

function layoutOf(columns: readonly string[]): Layout {
  const named = columns.map(roleOf);
  if (named.includes('destination') && columns.includes('source')) named[columns.indexOf('source')] = 'origin';
  const where = (test: (column: string, index: number) => boolean): number[] =>
    columns.flatMap((column, index) => (test(column, index) ? index : []));
  const having = (...roles: Role[]): number[] => where((_, index) => roles.some((role) => named[index] === role));

  const hasHash = columns.some((column) => /hash|md5|sha/.test(column));
  const isOfEndpoints = hasHash && columns.some((column) => OF_AN_ENDPOINT.test(column));
  const namesPeople = having('typedValue').length > 1 && columns.some((column) => OF_A_PERSON.test(column));
  const isOurs = (column = ''): boolean =>
    (isOfEndpoints && HOST.test(column)) || (namesPeople && /^e_?mail/.test(column));
  const typed = having('typedValue', 'destination').filter((index) => !isOurs(columns[index]));
  const values = [having('value'), typed, having('pattern')].find(({ length }) => length > 0) ?? [];
  const mayBeOrigin = (index: number): boolean => !OF_A_VICTIM.test(columns[index] ?? '');
  const roles: Partial<Record<Role, number>> = {};
  for (const [index, role] of named.entries()) if (role) roles[role] ??= index;
  return {
    values: values.slice(0, MOST_COLUMNS_OF_VALUES),
    areApart: values.length > 1 && values.every((index) => /(?<!s)s$/.test(columns[index] ?? '')),
    origin: values.every((index) => named[index] === 'destination') ? having('origin').find(mayBeOrigin) : undefined,
    roles,
    verdicts: having('threat', 'status'),
    markings: where((column) => MAY_MARK.test(column)),
  };
}

function withKnownHeader(file: InputFile, lines: readonly string[]): ListTable | undefined {
  const table = findTable(file, (columns, line) => namesValues(columns) && !line.split(/[,;|\t"]/).some(holdsAValue));
  if (!table) return undefined;
  const layout = layoutOf(table.columns);
  const rows = dataLines(lines.slice(table.skip)).map((line) => splitLine(line, table.delimiter));
  const filled = [...layout.values, layout.origin ?? -1];
  const fits = rows.some((cells) => cells.length > 1 && filled.some((index) => isListed(cells[index] ?? '')));
  // A sentence or comment with commas in it can look like a header, but then no rows follow it.
  const isEmptyTable = rows.length === 0 && dataLines(lines).length === 1 && !isComment(lines[table.skip - 1] ?? '');
  const [sole] = layout.values.length === 1 ? layout.values.map((index) => table.columns[index]) : [];
  if (fits && sole === 'url' && table.columns.includes('title') && table.columns.some((name) => OF_A_WORK.test(name)))
    throw linksOnly(sole);
  const figures = cellsAt(rows, layout.roles.confidence ?? -1).map(readFigure);
  const hasShares = figures.some((figure) => figure > 0 && figure < 1) && !figures.some((figure) => figure > 1);
  return fits || isEmptyTable ? { ...table, ...dated(layout, table.columns, rows), hasShares } : undefined;
}

/** A reading list is no list of threats. */
function linksOnly(heading: string | undefined): UnreadableInput {
  return new UnreadableInput(
    `the links under "${heading}" may be references: if they are threats, head them "indicator"`,
  );
}

function isListed(cell: string): boolean {
  return holdsAValue(cell) || cell.split(/[\s,;/]/, 1).some(holdsAValue);
}

/** Rows would pass for fresh if their dates went unread under an unusual heading. */
function dated(layout: Layout, columns: readonly string[], rows: readonly string[][]): Layout {
  const { roles } = layout;
  if ((roles.lastSeen ?? roles.firstSeen ?? roles.listed) !== undefined) return layout;
  // A number right after the value, or one number again and again, is more likely a port.
  const serials = mostly(rows, (cell) => SERIAL_DAY.test(cell)).filter(
    (at) =>
      /date|time/.test(columns[at] ?? '') || (!layout.values.includes(at - 1) && new Set(cellsAt(rows, at)).size > 1),
  );
  const listed = [...mostly(rows, isDate), ...serials].find(
    (index) => !OTHER_DATE.test(columns[index] ?? '') && index !== roles.port,
  );
  return { ...layout, roles: { ...roles, listed } };
}

function isDate(cell: string): boolean {
  return /\d[-/. ]\w/.test(cell) && !/^\d+\.\d+(?:\.\d{1,2})?$/.test(cell) && readTime(cell, 'day first') !== undefined;
}

function dataLines(lines: readonly string[]): string[] {
  return lines.filter((line) => /[^\s,;|":-]/.test(line) && !isComment(line));
}

function cellsAt(rows: readonly string[][], index: number): string[] {
  return rows.map((cells) => cells[index] ?? '').filter(Boolean);
}

/** The columns in which at least half of the cells pass a test. */
function mostly(rows: readonly string[][], test: (cell: string) => unknown): number[] {
  return [...(rows[0]?.keys() ?? [])].filter((index) => {
    const cells = cellsAt(rows, index);
    return cells.length > 0 && cells.filter(test).length >= cells.length / 2;
  });
}

function byContent(lines: readonly string[]): ListTable | undefined {
  const data = dataLines(lines);
  if (data.filter((line) => readRule(line.trim())).length > data.length / 2) return undefined;
  for (const delimiter of DELIMITERS) {
    const split = data.map((line) => splitLine(line, delimiter));
    const width = split[split.length >> 1]?.length ?? 0;
    const full = split.filter((cells) => cells.length === width);
    if (width < 2 || full.length < 0.6 * data.length) continue;

    // A header whose name for the values is unknown still names the other columns.
    const firstRow = full.findIndex((cells) => cells.some(holdsAValue));
    const header = full
      .slice(0, Math.max(firstRow, 0))
      .findLast((cells) => cells.every((cell) => !isDate(cell)) && cells.filter(Boolean).length > width / 2);
    const layout = layoutOfRows(header ? full.slice(firstRow) : full, header?.map(columnName) ?? []);
    const skip = header ? lines.indexOf(data[split.indexOf(header)] ?? '') + 1 : 0;
    if (layout) return { delimiter, columns: [], skip, ...layout };
  }
  return undefined;
}

function layoutOfRows(rows: readonly string[][], columns: readonly string[]): Layout | undefined {
  const width = rows[0]?.length ?? 0;
  const all = (index: number, test: (cell: string) => boolean): boolean => cellsAt(rows, index).every(test);
  const ofType = (type: string) => (index: number) => all(index, (cell) => readObservable(cell)?.type === type);
  const candidates = mostly(rows, readListValue).filter((index) => !OF_A_PERSON.test(columns[index] ?? ''));
  const besideVictims = candidates.filter((index) => !OF_A_VICTIM.test(columns[index] ?? ''));
  const holding = besideVictims.length > 0 ? besideVictims : candidates;
  const links = holding.filter((index) => all(index, (cell) => /^https?:\/\/[^[\s]+$/.test(cell)));
  const others = holding.filter((index) => !links.includes(index));
  const isPairs = width === 2 && rows.length > 1 && others.filter(ofType('ip')).length === 2;
  if (holding.length === 0 || (others.length === width && !isPairs) || (rows.length === 1 && holding.length === width))
    return undefined;

  // Beside a column of indicators, one of live links says where they were reported.
  const [first = 0] = others.length > 0 ? others : links;
  if (OF_A_BYSTANDER.test(columns[first] ?? ''))
    throw new UnreadableInput(
      `the values under "${columns[first]}" may be no threats: if they are, head them "indicator"`,
    );
  if (ofType('ip')(first) && others.filter(ofType('ip')).length > 1)
    throw new UnreadableInput('two columns hold addresses: give the one to import the heading "indicator"');
  if (roleOf(columns[first] ?? '') === 'reference' && links.includes(first)) throw linksOnly(columns[first]);
  const named = layoutOf(columns);
  const roles = {
    reference: links.find((index) => index !== first),
    type: mostly(rows, (cell) => TYPE_WORD.test(cell))[0],
    tags: mostly(rows, (cell) => cell.startsWith('#'))[0],
    ...named.roles,
  };
  const values = [...new Set([first, ...others.filter(ofType('hash'))])].slice(0, MOST_COLUMNS_OF_VALUES);
  const everyColumn = [...(rows[0]?.keys() ?? [])];
  return dated({ values, roles, verdicts: everyColumn, markings: named.markings }, columns, rows);
}
