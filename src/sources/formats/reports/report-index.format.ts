import { reportRecord } from '../../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { dateOrderOf } from '../reading/file-dates.js';
import { asObjects, asText, textOf } from '../reading/json-values.js';
import { allNamedRows, columnName, type NamedCells, type Table, tableWith } from '../reading/table.js';
import { calendarDay, type DateOrder, readTime } from '../reading/times.js';

interface ReportIndex {
  readonly source: string;
  /** Sets of headings, any of which tells it from other tables. */
  readonly signatures: readonly (readonly string[])[];
  readonly dateOrder?: DateOrder;
}

/** A table of indicators may name the report that each came from. */
const INDICATOR_HEADINGS = ['indicator', 'ioc', 'value', 'observable', 'ip', 'domain'];

function indexFormat(index: ReportIndex): Format {
  const tableOf = (file: InputFile): Table | undefined => tableWith(file, index.signatures);
  return {
    name: index.source,
    recognises(file) {
      const headings = isJsonArray(file.head) ? keysIn(file.head) : (tableOf(file)?.columns ?? []);
      return (
        index.signatures.some((names) => names.every((name) => headings.includes(name))) &&
        !INDICATOR_HEADINGS.some((name) => headings.includes(name))
      );
    },
    async parse(file, context) {
      const table = isJsonArray(file.head) ? undefined : tableOf(file);
      const rows = table ? await allNamedRows(file, { ...table, hasNoComments: true }) : await jsonRows(file);
      if (rows.length === 0) throw new UnreadableInput('the index has no rows');
      const order = (table && (await dateOrderOf(file))) ?? index.dateOrder;
      // It may as well be someone's own reading list, which must not replace the index.
      const part = rows.some((row) => 'filename' in row)
        ? { source: index.source, name: 'index' }
        : { source: context.source ?? index.source, name: file.name };
      const identity = rows.some((row) => 'filename' in row && ('sha_1' in row || 'download_url' in row))
        ? 'index'
        : undefined;
      return [{ ...part, mode: 'file', identity, rows: rows.map((row) => listingOf(row, order)) }];
    },
  };
}

export const aptNotesFormat = indexFormat({
  source: 'aptnotes',
  signatures: [
    ['title', 'source', 'link', 'date'],
    ['title', 'source', 'link', 'filename'],
    ['filename', 'link', 'sha_1', 'year'],
  ],
  dateOrder: 'month first',
});
export const secAiLabFormat = indexFormat({
  source: 'secai-lab',
  signatures: [
    ['date', 'filename', 'download_url'],
    ['filename', 'title', 'download_url'],
    ['date', 'title', 'download_url'],
  ],
});

/** Even below a stray line, so that the error is about JSON and its links are never taken for a list of indicators. */
function isJsonArray(head: string): boolean {
  return /^ *\[\s*\{/m.test(head.slice(0, 500));
}

function keysIn(head: string): string[] {
  return (head.slice(0, 4000).match(/"[\w -]{1,20}"(?=\s*:)/g) ?? []).map(columnName);
}

async function jsonRows(file: InputFile): Promise<NamedCells[]> {
  return asObjects(await file.json()).map((object) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [columnName(key), textOf(value)])),
  );
}

function listingOf(row: NamedCells, order: DateOrder | undefined): ParsedRow {
  const [written, year, url] = [row.date, row.year, row.link ?? row.download_url].map(textOf);
  const fileTitle = titleOfFile(row.filename?.slice(0, 500) ?? '');
  const title = asText(row.title) ?? fileTitle;
  if (!title || !(url ?? written))
    return { skipped: 'a row with no title, or neither link nor date', malformed: true, example: url ?? title };
  const publishedAt = written === undefined ? year && calendarDay(year) : readTime(written, order);
  if (written !== undefined && !publishedAt) return { skipped: 'unreadable date', malformed: true, example: written };
  // The collections file a report in a folder named for its subject, which its own name often leaves out.
  const subject = /\/\d{4}\.\d\d\.\d\d[._]([\w.-]+)\/[^/]+$/.exec(url ?? '')?.[1]?.replace(/[._]/g, ' ');
  const keywords = [title === fileTitle ? undefined : fileTitle, subject].filter((words) => words !== undefined);
  return reportRecord({ kind: 'listing', title, url, publishedAt, publisher: asText(row.source), keywords });
}

/** A file's name as a title: `_ ` is where a colon stood, and ` _ ` a bar before the site's name. */
function titleOfFile(name: string): string {
  const bare = name.replace(/\.pdf$/i, '').replace(/\([\w-]{0,12}\d\d\)$/, '');
  const spaced = /\s/.test(bare)
    ? bare.replace(/ _ [^_]{1,50}$/, '').replace(/(?<=\S)_ /g, ': ')
    : bare.replace(/(?<=[a-z])-|-(?=[a-z])/g, ' ');
  return spaced.replaceAll('_', ' ').trim();
}
