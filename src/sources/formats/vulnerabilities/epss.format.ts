import { readCve } from '../../../domain/index.js';
import { epssRecord } from '../../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { readFigure } from '../reading/figures.js';
import { type NamedCells, namedRows, type Table, tableWith } from '../reading/table.js';
import { readTime, revisionAt } from '../reading/times.js';

const COLUMNS = ['cve', 'epss', 'percentile'];

/** FIRST's daily table of exploitation forecasts. */
export const epssFormat: Format = {
  name: 'epss',

  recognises: (file) => tableWith(file, [COLUMNS]) !== undefined,

  parse(file) {
    const table = tableWith(file, [COLUMNS]);
    if (!table) throw new UnreadableInput('no header with the columns cve, epss and percentile');
    const datedAt = readTime(/score_date:\s*([\d:TZ+-]+)/i.exec(file.head)?.[1]);
    const details = { model: /model_version:\s*([\w.]{1,60})/i.exec(file.head)?.[1] };
    // Without FIRST's first line it may be anyone's table of a few CVEs.
    const mode = datedAt === undefined ? 'file' : 'snapshot';
    const rows = { [Symbol.asyncIterator]: () => readRows(file, table) };
    return Promise.resolve([
      { source: 'epss', name: 'scores', mode, datedAt, revision: revisionAt(datedAt), details, rows },
    ]);
  },
};

async function* readRows(file: InputFile, table: Table): AsyncGenerator<ParsedRow[]> {
  let isEmpty = true;
  for await (const rows of namedRows(file, table, true)) {
    isEmpty &&= rows.length === 0;
    yield rows.map(readRow);
  }
  if (isEmpty) throw new UnreadableInput('the table has no scores');
}

function readRow(row: NamedCells): ParsedRow {
  const cve = readCve(row.cve ?? '');
  const [score, percentile] = [readFigure(row.epss), readFigure(row.percentile)];
  if (cve && score <= 1 && percentile <= 1) return epssRecord(cve.name, { score, percentile });
  return { skipped: 'no CVE id, or no score between 0 and 1', malformed: true, example: row.cve };
}
