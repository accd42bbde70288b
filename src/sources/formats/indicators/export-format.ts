import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedPart, ParsedRow } from '../format.js';
import { jsonMembers } from './reading/json-members.js';
import { findTable, type Table, tableRows } from './reading/table.js';
import { dateOrderOf, readTime, statedDate } from './reading/times.js';
import { type Fields, objectsIn, textOf } from './reading/values.js';

/** Reads the first of some fields that has a time. It throws for one that is written but unreadable. */
export type TimeReader = (...values: unknown[]) => string | undefined;

/** A feed whose rows have the same fields in CSV and in JSON. */
export interface FeedExport {
  /** Its source's name, and its format's. */
  readonly name: string;
  /** Any one of these sets of field names tells its files from all others. */
  readonly signatures: readonly (readonly string[])[];
  /** Words of its banner or file name, by which a file with no rows is known. */
  readonly title: RegExp;
  partOf(head: string): Pick<ParsedPart, 'name' | 'mode'>;
  read(fields: Fields, time: TimeReader): ParsedRow[];
}

class UnreadableTime extends Error {}

const IS_JSON = /^\s*[[{]/;
const NO_ROWS = /^\s*(?:\[\s*\]|\{\s*\})\s*$/;
const TIME_IN_JSON = /"(?:first_seen|last_seen|dateadded)\w*"\s*:\s*"([^"]{8,40})"/g;

export function exportFormat(feed: FeedExport): Format {
  const matches = (has: (name: string) => boolean): boolean => feed.signatures.some((names) => names.every(has));
  const tableOf = (file: InputFile): Table | undefined =>
    findTable(file, (columns) => matches((name) => columns.includes(name)));
  return {
    name: feed.name,
    recognises(file) {
      if (NO_ROWS.test(file.head)) return feed.title.test(file.path);
      if (IS_JSON.test(file.head)) return matches((name) => new RegExp(`(?<!\\\\)"${name}"\\s*:`).test(file.head));
      const opening = file.head.slice(0, 4096).toLowerCase().replace(/[ -]/g, '_');
      return matches((name) => opening.includes(name)) && tableOf(file) !== undefined;
    },
    async parse(file) {
      const isJson = IS_JSON.test(file.head);
      const table = isJson ? undefined : tableOf(file);
      if (!isJson && !table) throw new UnreadableInput(`no header with the columns ${feed.signatures[0]?.join(', ')}`);
      const part = feed.partOf(file.head);
      const stated = isJson ? undefined : statedDate(file.head);
      const time = timeReader(table && (await dateOrderOf(file)));
      const batches = table ? csvRecords(file, table, part.mode === 'snapshot') : jsonRecords(file);
      return [
        {
          ...part,
          source: feed.name,
          datedAt: stated ?? (part.mode === 'window' ? newestTimeIn(file.head) : undefined),
          undated: true,
          revision: stated && part.mode === 'snapshot' ? Date.parse(stated) : undefined,
          rows: rowsOf(batches, (fields) => feed.read(fields, time)),
        },
      ];
    },
  };
}

export function timeReader(order: Parameters<typeof readTime>[1]): TimeReader {
  return (...values) => {
    const written = values.map(textOf).find(Boolean);
    const time = readTime(written, order);
    if (written !== undefined && time === undefined) throw new UnreadableTime(written.slice(0, 60));
    return time;
  };
}

/** A row whose date can't be read is left out: without its date it would pass for fresh. */
export async function* rowsOf<Row>(
  batches: AsyncIterable<readonly Row[]>,
  read: (row: Row) => ParsedRow[],
): AsyncGenerator<ParsedRow[]> {
  for await (const batch of batches) {
    yield batch.flatMap((row) => {
      try {
        return read(row);
      } catch (error) {
        if (error instanceof UnreadableTime)
          return { skipped: 'unreadable date', malformed: true, example: error.message };
        throw error;
      }
    });
  }
}

function newestTimeIn(head: string): string | undefined {
  return [...head.matchAll(TIME_IN_JSON)]
    .flatMap(([, time]) => readTime(time) ?? [])
    .sort()
    .at(-1);
}

async function* csvRecords(file: InputFile, table: Table, isSnapshot: boolean): AsyncGenerator<Fields[]> {
  const width = table.columns.findLastIndex(Boolean) + 1;
  let isCutOff = false;
  for await (const rows of tableRows(file, table)) {
    const last = rows.at(-1);
    if (last) isCutOff = last.unfinished === true || last.cells.length < width;
    yield rows.map(({ cells, unfinished }) =>
      unfinished ? {} : Object.fromEntries(table.columns.map((column, index) => [column, cells[index]])),
    );
  }
  if (isCutOff && isSnapshot) throw new UnreadableInput('cut off: its last row is incomplete');
}

/** Exports hold their rows in an array, in `data`, or each under its id. */
async function* jsonRecords(file: InputFile): AsyncGenerator<Fields[]> {
  const isArray = file.head.trimStart().startsWith('[');
  for await (const members of jsonMembers(file)) {
    yield members.flatMap(([key, value]) =>
      objectsIn(value).map((fields) => (isArray || key === 'data' ? fields : { id: key, ...fields })),
    );
  }
}
