import { readCve } from '../../../domain/index.js';
import { epssRecord } from '../../../knowledge/index.js';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { asTime } from '../json-values.js';

const SEPARATORS = [',', ';', '\t', '|'];

interface Header {
  readonly separator: string;
  readonly columns: readonly string[];
}

/** FIRST's daily table of exploitation forecasts. */
export const epssFormat: Format = {
  name: 'epss',

  recognises: ({ head }) => headerIn(head) !== undefined,

  parse(file) {
    const header = headerIn(file.head);
    if (!header) throw new UnreadableInput('no header with the columns cve, epss and percentile');
    const datedAt = asTime(/score_date:\s*([\d:TZ+-]+)/i.exec(file.head)?.[1]);
    const details = { model: /model_version:\s*([\w.]+)/i.exec(file.head)?.[1] };
    return Promise.resolve([
      { source: 'epss', name: 'scores', mode: 'snapshot', datedAt, details, rows: readRows(file, header) },
    ]);
  },
};

function cellsOf(line: string, separator: string): string[] {
  return line.split(separator).map((cell) => cell.replaceAll('"', '').trim());
}

function headerIn(head: string): Header | undefined {
  return head
    .slice(0, 2000)
    .toLowerCase()
    .split(/[\r\n]+/)
    .flatMap((line) => SEPARATORS.map((separator) => ({ separator, columns: cellsOf(line, separator) })))
    .find(({ columns }) => ['cve', 'epss', 'percentile'].every((column) => columns.includes(column)));
}

async function* readRows(file: InputFile, { separator, columns }: Header): AsyncGenerator<ParsedRow[]> {
  const [cveAt = 0, scoreAt = 0, percentileAt = 0] = ['cve', 'epss', 'percentile'].map((column) =>
    columns.indexOf(column),
  );
  const shareIn = (cell = ''): number => (cell === '' ? NaN : Number(cell.replace(',', '.')));
  let scores = 0;
  let isPastHeader = false;
  for await (const lines of file.lines()) {
    const rows: ParsedRow[] = [];
    for (const line of lines) {
      const cells = cellsOf(line, separator);
      if (cells[cveAt]?.toLowerCase() === 'cve') isPastHeader = true;
      else if (isPastHeader && !line.startsWith('#') && cells.some(Boolean)) {
        const [cve, score, percentile] = [
          readCve(cells[cveAt] ?? ''),
          shareIn(cells[scoreAt]),
          shareIn(cells[percentileAt]),
        ];
        const isValid = cve && score >= 0 && score <= 1 && percentile >= 0 && percentile <= 1;
        if (isValid) scores++;
        rows.push(
          isValid
            ? epssRecord(cve.name, { score, percentile })
            : { skipped: 'no CVE id, or no score between 0 and 1', malformed: true, example: line.slice(0, 80) },
        );
      }
    }
    yield rows;
  }
  if (scores === 0) throw new UnreadableInput('the table has no scores');
}
