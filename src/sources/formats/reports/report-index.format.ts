import Papa from 'papaparse';
import { nameKey } from '../../../domain/index.js';
import { reportRecord } from '../../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { asObjects, asText } from '../json-values.js';
import { calendarDay, type DateOrder, provenOrder, readWrittenDate } from './written-date.js';

/** A row's cells, by the keys of their headings. */
type Row = ReadonlyMap<string, string | undefined>;

interface ReportIndex {
  readonly source: string;
  /** Sets of headings, any of which tells it from other tables. */
  readonly signatures: readonly string[];
  readonly dateOrder?: DateOrder;
}

const DELIMITERS = [',', ';', '\t', '|'];
const INDICATOR_HEADINGS = ['indicator', 'ioc', 'value', 'observable', 'ip', 'domain'];
const MAX_TITLE_ROWS = 10;

function indexFormat(index: ReportIndex): Format {
  return {
    name: index.source,
    recognises: ({ head }) => (isJson(head) ? hasKeys(head, index) : headerIn(head, index) !== undefined),
    async parse(file) {
      const rows = isJson(file.head) ? await jsonRows(file) : tableRows(await file.text(), index);
      if (!rows.length) throw new UnreadableInput('The index has no rows');
      const order = rows.map((row) => provenOrder(row.get('date') ?? '')).find(Boolean) ?? index.dateOrder;
      return [
        { source: index.source, name: 'index', mode: 'snapshot', rows: rows.map((row) => listingOf(row, order)) },
      ];
    },
  };
}

export const aptNotesFormat = indexFormat({
  source: 'aptnotes',
  signatures: ['title source link date', 'title source link filename', 'filename link sha1 year'],
  dateOrder: 'month first',
});
export const secAiLabFormat = indexFormat({
  source: 'secai-lab',
  signatures: ['date filename downloadurl', 'filename title downloadurl', 'date title downloadurl'],
});

/** Even below a stray line, so that the error is about JSON and its links are never taken for a list of indicators. */
function isJson(head: string): boolean {
  return /^ *\[\s*\{/m.test(head.slice(0, 500));
}

function hasKeys(head: string, index: ReportIndex): boolean {
  return areHeadingsOf(index, head.slice(0, 4000).match(/"[\w -]{1,20}"(?=\s*:)/g) ?? []);
}

function areHeadingsOf({ signatures }: ReportIndex, headings: readonly string[]): boolean {
  const keys = new Set(headings.map(nameKey));
  // A table of indicators may name the report that each came from.
  if (INDICATOR_HEADINGS.some((key) => keys.has(key))) return false;
  return signatures.some((signature) => signature.split(' ').every((key) => keys.has(key)));
}

async function jsonRows(file: InputFile): Promise<Row[]> {
  return asObjects(await file.json()).map(
    (object) =>
      new Map(
        Object.entries(object).map(([key, value]) => [
          nameKey(key),
          typeof value === 'number' ? String(value) : asText(value),
        ]),
      ),
  );
}

/** Where the header begins, below any title rows, and what separates its cells. */
function headerIn(text: string, index: ReportIndex): { offset: number; delimiter: string } | undefined {
  let offset = 0;
  for (const line of text.slice(0, 4000).split(/[\r\n]/, 2 * MAX_TITLE_ROWS)) {
    const delimiter = DELIMITERS.find((candidate) => areHeadingsOf(index, line.split(candidate)));
    if (delimiter) return { offset, delimiter };
    offset += line.length + 1;
  }
  return undefined;
}

function tableRows(text: string, index: ReportIndex): Row[] {
  const header = headerIn(text, index);
  if (!header)
    throw new UnreadableInput(`No header row with the columns ${index.signatures[0]?.replaceAll(' ', ', ')}`);
  const table = text.slice(header.offset).replace(/\r\n?/g, '\n');
  const { data, errors } = Papa.parse<string[]>(table, { delimiter: header.delimiter, skipEmptyLines: 'greedy' });
  const unclosed = errors.find(({ code }) => code === 'MissingQuotes');
  if (unclosed) throw new UnreadableInput(`A quotation mark in row ${(unclosed.row ?? 0) + 1} is never closed`);
  const [keys = [], ...rows] = data.map((cells, position) => (position === 0 ? cells.map(nameKey) : cells));
  const isCutOff =
    !table.endsWith('\n') &&
    (rows.at(-1)?.length ?? Infinity) < keys.findLastIndex(Boolean) &&
    rows.at(-1)?.length !== rows.at(-2)?.length;
  if (isCutOff) throw new UnreadableInput('The file is cut off in its last row');
  return rows
    .filter((cells) => nameKey(cells[0] ?? '') !== keys[0] || nameKey(cells[1] ?? '') !== keys[1])
    .map((cells) => new Map(keys.map((key, column) => [key, asText(cells[column])])));
}

function listingOf(row: Row, order: DateOrder | undefined): ParsedRow {
  const [written, year, url] = [row.get('date'), row.get('year'), row.get('link') ?? row.get('downloadurl')];
  const fileTitle = titleOfFile(row.get('filename') ?? '');
  const title = row.get('title') ?? fileTitle;
  if (!title || !(url ?? written))
    return { skipped: 'A row has no title, or neither link nor date', malformed: true, example: url ?? title };
  const publishedAt = written === undefined ? year && calendarDay(Number(year), 1, 1) : readWrittenDate(written, order);
  if (written !== undefined && !publishedAt) {
    return {
      skipped: 'A date is unreadable, or its day and month could be either way round; write YYYY-MM-DD',
      malformed: true,
      example: written,
    };
  }
  // The collections file a report in a folder named for its subject, which its own name often leaves out.
  const subject = /\/\d{4}\.\d\d\.\d\d[._]([\w.-]+)\/[^/]+$/.exec(url ?? '')?.[1]?.replace(/[._]/g, ' ');
  const keywords = [title === fileTitle ? undefined : fileTitle, subject].filter((words) => words !== undefined);
  return reportRecord({ kind: 'listing', title, url, publishedAt, publisher: row.get('source'), keywords });
}

/** A file's name as a title: `_ ` is where a colon stood, and ` _ ` a bar before the site's name. */
function titleOfFile(name: string): string {
  const bare = name.replace(/\.pdf$/i, '').replace(/\([\w-]{0,12}\d\d\)$/, '');
  const spaced = /\s/.test(bare)
    ? bare.replace(/ _ [^_]{1,50}$/, '').replace(/(?<=\S)_ /g, ': ')
    : bare.replace(/(?<=[a-z])-|-(?=[a-z])/g, ' ');
  return spaced.replaceAll('_', ' ').trim();
}
