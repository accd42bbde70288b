import { markingIn, refang, type Tlp, strictestTlp } from '../../../../domain/index.js';
import { eventRecord, listingRecord } from '../../../../knowledge/index.js';
import type { InputFile } from '../../../files/input-file.js';
import type { Format, ParsedRow, Skipped } from '../../format.js';
import { documentReport } from '../../reports/index.js';
import { rowsOf, type TimeReader, timeReader } from '../dated-rows.js';
import { headLines, isComment, splitLine, tableRows } from '../../reading/table.js';
import type { DateOrder } from '../../reading/times.js';
import { detailsOf, remarkOf } from '../values.js';
import { type Layout, layoutHeadedBy, type ListTable, listTableOf } from './columns.js';
import { isRawMail } from './mail.js';
import { FILE_NAME } from './sections.js';
import { namesAnAllowlist } from './standing.js';
import { tableRowRecords } from './table-row.js';
import { readListValue, TextLineReader } from './text-lines.js';
import { dateOrderOf, statedDate } from '../../reading/file-dates.js';

/** JSON, even behind a comment, is no list: its flags would be lost. Nor is markup, or binary data. */
const NOT_A_LIST = /^\s*(?:%PDF-|\{|\[\s*[[{"\]]|<[?!a-z]+[\s>])|\0|"\w+": ?(?:\[\s*)?\{\s*"/i;
const TWEETFEED =
  /^#.*TweetFeed|^[^\n]{0,60}\b(?:ip|domain|url|md5|sha256)\b.*https:\/\/(?:x|twitter)\.com\/\w+\/status\/\d+[",;\s]*$/im;
const FEODO = /^#.*Feodo Tracker/m;
const PROSE: Skipped = { skipped: 'a line of text with no indicator' };
const LINES_OF_A_WRITE_UP = 5;
const LEAST_SHARE_OF_VALUES = 0.3;

/** Indicators as people publish and keep them: CSV with or without a header, text, or a hosts file. */
export const listFormat: Format = {
  name: 'list',
  lastResort: true,
  recognises: (file) =>
    !NOT_A_LIST.test(file.head) &&
    !isRawMail(file.head) &&
    (listTableOf(file) !== undefined || readsAsAList(headLines(file))),
  async parse(file, context) {
    const opening = file.head.slice(0, 2048);
    const source = TWEETFEED.test(opening) ? 'tweetfeed' : FEODO.test(opening) ? 'feodo' : undefined;
    const name = file.archive?.member ?? file.name;
    // A short list is one investigation's, and its values belong together. A long one is a blocklist.
    const event = file.isSmall && source === undefined ? name : undefined;
    const table = listTableOf(file);
    const tlp = await markingOf(file, table);
    const order = await dateOrderOf(file, table ? 'cells' : 'words');
    const datedAt = statedDate(file.head, order);
    if (namesAnAllowlist(file.name)) context.warn('named as an allowlist, so its values are context and not threats');

    async function* rows(): AsyncGenerator<ParsedRow[]> {
      const listings = table ? tableRecords(file, table, timeReader(order), event) : textRecords(file, order, event);
      let isEmpty = true;
      let linesOfProse = 0;
      for await (const batch of listings) {
        linesOfProse += batch.filter((row) => row === PROSE).length;
        isEmpty &&= batch.every((row) => 'skipped' in row);
        yield tlp
          ? batch.map((row) => ('skipped' in row ? row : { ...row, tlp: strictestTlp([tlp, row.tlp]) }))
          : batch;
      }
      if (event && !isEmpty) yield [{ ...eventRecord(event, { title: file.name, labels: [] }), tlp }];
      // The write-up quotes every row, so it takes the strictest marking of any.
      if (file.isSmall && linesOfProse >= LINES_OF_A_WRITE_UP)
        yield [{ ...(await documentReport(file, context)), tlp: markingIn(file.name, file.head) }];
    }
    const part = { source, name, mode: source === 'feodo' ? 'snapshot' : 'file', datedAt, undated: true } as const;
    if (!file.isSmall) return [{ ...part, rows: { [Symbol.asyncIterator]: rows } }];
    const whole: ParsedRow[] = [];
    for await (const batch of rows()) whole.push(...batch);
    return [{ ...part, rows: whole }];
  },
};

/** A licence or a manual has a link on a line of its own too, but few of them, and defangs none. */
function readsAsAList(lines: readonly string[]): boolean {
  const reader = new TextLineReader();
  let [withValues, withText] = [0, 0];
  for (const line of lines) {
    const { values, refusal } = reader.read(line) ?? {};
    if (!values) continue;
    if (
      values.some(({ type }) => type === 'hash') ||
      (values.length > 0 && /\[(?:\.|:|dot)|hxxp/i.test(line) && refang(line) !== line)
    )
      return true;
    if (!reader.isAmongOtherThings) withText++;
    if (values.length > 0 || (refusal && !refusal.malformed)) withValues++;
  }
  return withValues > 0 && withValues >= LEAST_SHARE_OF_VALUES * withText;
}

/** A marking in the file's name, or on any line that is no row, covers the whole file. */
async function markingOf(file: InputFile, table: ListTable | undefined): Promise<Tlp | undefined> {
  const isRow = (line: string): boolean =>
    table
      ? !isComment(line) && splitLine(line, table.delimiter).filter(Boolean).length > 1
      : !!new TextLineReader().read(line)?.values.length;
  let tlp = markingIn(file.name, ...headLines(file).slice(0, table?.skip ?? 0));
  for await (const lines of file.lines()) {
    if (!markingIn(lines.join('\n'))) continue;
    tlp = strictestTlp([tlp, markingIn(lines.filter((line) => markingIn(line) && !isRow(line)).join('\n'))]);
  }
  return tlp;
}

/** An appendix has several tables, each under its own caption and header. */
function tableRecords(
  file: InputFile,
  table: ListTable,
  time: TimeReader,
  event: string | undefined,
): AsyncGenerator<ParsedRow[]> {
  const reader = new TextLineReader(namesAnAllowlist(file.name));
  let layout: Layout = table;
  let mayBeAHeader = false;
  let typeAbove = '';
  return rowsOf(tableRows(file, table), ({ cells, above }): ParsedRow[] => {
    for (const comment of above ?? []) reader.read(comment);
    if (cells.every((cell) => /^[-:]*$/.test(cell))) return [];
    const next = mayBeAHeader || above ? layoutHeadedBy(cells) : undefined;
    layout = next ?? layout;
    // A type that opens each row is often one merged cell, which is saved in the first of its rows alone.
    typeAbove = next || layout.roles.type !== 0 ? '' : cells[0] || (above ? '' : typeAbove);
    const filled = typeAbove && !cells[0] && !holdsAPlainValue(cells, layout) ? cells.with(0, typeAbove) : cells;
    const rows = next ? [] : tableRowRecords(filled, layout, time, event, reader.isUnderHarmless);
    reader.passRow();
    const [caption = '', ...rest] = cells;
    const isWords = /\s/.test(caption);
    mayBeAHeader = (rest.length === 0 || (isWords && !rest.some(Boolean))) && rows.every((row) => 'skipped' in row);
    if (!mayBeAHeader) return rows;
    // A caption heads what follows it, as a comment does.
    if (isWords) reader.read(`# ${caption}`);
    return lineRecords(reader, caption, event);
  });
}

/** One that needs no type to tell it from a file's name. */
function holdsAPlainValue(cells: readonly string[], { values }: Layout): boolean {
  return values.some((index) => readListValue(cells[index] ?? '') && !FILE_NAME.test(cells[index] ?? ''));
}

function textRecords(
  file: InputFile,
  order: DateOrder | undefined,
  event: string | undefined,
): AsyncGenerator<ParsedRow[]> {
  const reader = new TextLineReader(namesAnAllowlist(file.name), order);
  return rowsOf(file.lines(), (line) => lineRecords(reader, line, event));
}

function lineRecords(reader: TextLineReader, line: string, event: string | undefined): ParsedRow[] {
  const read = reader.read(line);
  if (!read) return [];
  if (read.values.length === 0) return [read.refusal ?? PROSE];
  const details = read.remark ? detailsOf({ comment: remarkOf(read.remark) }) : undefined;
  const standing = read.isHarmless ? 'context' : undefined;
  const tlp = markingIn(line);
  const statement = { event, details, standing, tlp, listedAt: read.date } as const;
  return read.values.map((value) =>
    listingRecord(value, statement, read.date && [value.id, value.port, read.date].filter(Boolean).join(' ')),
  );
}
