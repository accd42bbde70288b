import { readObservable } from '../../../domain/index.js';
import { listingRecord } from '../../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { isComment } from './reading/table.js';
import { statedDate } from './reading/times.js';

const BANNER = /^"?#.*(?:IPsum Threat|stamparm\/ipsum|number of \(black\)lists)/im;
const ROW = /^[ "]*([^\s",;|]+)["\s,;|]+(\d{1,3})(?:\.0+)?(?:["\s,;|]|$)/;
const EMPTY_ROW = /^["\s,;|]*$/;

/** On fewer lists than this, an address is too often a passing scan or a mistake. */
const LISTS_TO_ACT_ON = 3;

export const ipsumFormat: Format = {
  name: 'ipsum',
  recognises: ({ head, name }) =>
    BANNER.test(head.slice(0, 2048)) ||
    (/^ipsum/i.test(name) && head.split(/\r\n?|\n/, 20).some((line) => ROW.test(line))),
  parse(file) {
    const datedAt = statedDate(file.head);
    const revision = datedAt === undefined ? undefined : Date.parse(datedAt);
    return Promise.resolve([
      { source: 'ipsum', name: 'ipsum', mode: 'snapshot', datedAt, revision, undated: true, rows: rowsOf(file) },
    ]);
  },
};

async function* rowsOf(file: InputFile): AsyncGenerator<ParsedRow[]> {
  let last: string | undefined;
  for await (const lines of file.lines()) {
    const rows = lines.filter((line) => !isComment(line) && !EMPTY_ROW.test(line));
    last = rows.at(-1) ?? last;
    yield rows.map(rowOf);
  }
  if (last !== undefined && /^[\d.]+\s*$/.test(last))
    throw new UnreadableInput('cut off: its last row has no count of lists');
}

function rowOf(line: string): ParsedRow {
  const [, value = '', count] = ROW.exec(line) ?? [];
  const address = readObservable(value);
  if (address?.type !== 'ip')
    return { skipped: 'not an address and its count of lists', malformed: true, example: line };
  const lists = Number(count);
  return listingRecord(address, { standing: lists < LISTS_TO_ACT_ON ? 'weak' : undefined, details: { lists } });
}
