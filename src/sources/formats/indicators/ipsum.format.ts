import { readObservable } from '../../../domain/index.js';
import { listingRecord } from '../../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { isComment } from '../reading/table.js';
import { statedDate } from '../reading/file-dates.js';
import { readFigure } from '../reading/figures.js';
import { revisionAt } from '../reading/times.js';

const BANNER = /^"?#.*(?:IPsum Threat|stamparm\/ipsum|number of \(black\)lists)/im;

/** On fewer lists than this, an address is too often a passing scan or a mistake. */
const LISTS_TO_ACT_ON = 3;

export const ipsumFormat: Format = {
  name: 'ipsum',
  recognises: ({ head, name }) =>
    BANNER.test(head.slice(0, 2048)) ||
    (/^ipsum/i.test(name) && head.split(/\r\n?|\n/, 20).some((line) => !('skipped' in rowOf(line)))),
  parse(file) {
    const datedAt = statedDate(file.head);
    const revision = revisionAt(datedAt);
    return Promise.resolve([
      { source: 'ipsum', name: 'ipsum', mode: 'snapshot', datedAt, revision, undated: true, rows: rowsOf(file) },
    ]);
  },
};

async function* rowsOf(file: InputFile): AsyncGenerator<ParsedRow[]> {
  let last: string | undefined;
  for await (const lines of file.lines()) {
    const rows = lines.filter((line) => !isComment(line) && /\d/.test(line));
    last = rows.at(-1) ?? last;
    yield rows.map(rowOf);
  }
  if (last !== undefined && /^[\d.]+\s*$/.test(last))
    throw new UnreadableInput('cut off: its last row has no count of lists');
}

function rowOf(line: string): ParsedRow {
  const cells = line.split(/["\s,;|]+/, 5);
  const count = cells.find((cell) => Number.isInteger(readFigure(cell)));
  const address = readObservable(cells.find((cell) => cell !== '' && cell !== count) ?? '');
  if (address?.type !== 'ip' || !(readFigure(count) < 1000))
    return { skipped: 'not an address and its count of lists', malformed: true, example: line };
  const lists = readFigure(count);
  return listingRecord(address, { standing: lists < LISTS_TO_ACT_ON ? 'weak' : undefined, details: { lists } });
}
