import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedPart, ParsedRow } from '../format.js';
import { jsonMembers } from '../reading/json-members.js';
import { isJson, namedRows, tableWith } from '../reading/table.js';
import { readTime, revisionAt } from '../reading/times.js';
import { type JsonObject, asObjects } from '../reading/json-values.js';
import { dateOrderOf, statedDate } from '../reading/file-dates.js';
import { rowsOf, timeReader, type TimeReader } from './dated-rows.js';

/** A feed whose rows have the same fields in CSV and in JSON. */
export interface FeedExport {
  /** Its source's name, and its format's. */
  readonly name: string;
  /** Any one of these sets of field names tells its files from all others. */
  readonly signatures: readonly (readonly string[])[];
  /** Sets that a team's own table may have too. They count in JSON, and in a table that names the feed. */
  readonly plainSignatures?: readonly (readonly string[])[];
  /** Words of its banner or file name, by which a file with no rows is known. */
  readonly title: RegExp;
  partOf(head: string): Pick<ParsedPart, 'name' | 'mode'>;
  read(fields: JsonObject, time: TimeReader): ParsedRow[];
}

const NO_ROWS = /^\s*(?:\[\s*\]|\{\s*\})\s*$/;
const DATE_IN_A_NAME = /(?<!\d)20\d\d(-?)\d\d\1\d\d(?!\d)/;
const TIME_IN_JSON = /"(?:first_seen|last_seen|dateadded)\w*"\s*:\s*"([^"]{8,40})"/g;

export function exportFormat(feed: FeedExport): Format {
  const signatures = [...feed.signatures, ...(feed.plainSignatures ?? [])];
  const matches = (has: (name: string) => boolean): boolean => signatures.some((names) => names.every(has));
  return {
    name: feed.name,
    recognises(file) {
      if (NO_ROWS.test(file.head)) return feed.title.test(file.path);
      if (isJson(file.head)) return matches((name) => new RegExp(`(?<!\\\\)"${name}"\\s*:`).test(file.head));
      const namesTheFeed = feed.title.test(`${file.name}\n${/^\s*"?#[^]{0,1000}/.exec(file.head)?.[0] ?? ''}`);
      return tableWith(file, namesTheFeed ? signatures : feed.signatures) !== undefined;
    },
    async parse(file) {
      const table = tableWith(file, signatures);
      if (!table && !isJson(file.head))
        throw new UnreadableInput(`no header with the columns ${feed.signatures[0]?.join(', ')}`);
      const part = feed.partOf(file.head);
      const order = table && (await dateOrderOf(file));
      const stated = table && statedDate(file.head, order);
      const time = timeReader(order);
      const batches = table ? namedRows(file, table, part.mode === 'snapshot') : jsonRecords(file);
      return [
        {
          ...part,
          source: feed.name,
          datedAt: stated ?? (part.mode === 'window' ? newestTimeIn(file.head) : undefined),
          exportedAt: stated,
          undated: true,
          edition: revisionAt(stated ?? readTime(DATE_IN_A_NAME.exec(file.name)?.[0])),
          revision: part.mode === 'snapshot' ? revisionAt(stated) : undefined,
          rows: rowsOf<JsonObject>(batches, (fields) => feed.read(fields, time)),
        },
      ];
    },
  };
}

function newestTimeIn(head: string): string | undefined {
  return [...head.matchAll(TIME_IN_JSON)]
    .flatMap(([, time]) => readTime(time) ?? [])
    .sort()
    .at(-1);
}

/** Exports hold their rows in an array, in `data`, or each under its id. */
async function* jsonRecords(file: InputFile): AsyncGenerator<JsonObject[]> {
  const isArray = file.head.trimStart().startsWith('[');
  for await (const members of jsonMembers(file)) {
    yield members.flatMap(([key, value]) =>
      asObjects(value).map((fields) => (isArray || key === 'data' ? fields : { id: key, ...fields })),
    );
  }
}
