import { tlpLevel } from '../../domain/index.js';
import type { Source, SourceRecord } from '../../knowledge/index.js';
import { UnreadableInput } from '../files/input-file.js';
import type { ParsedRow } from '../formats/format.js';
import type { FutureDates } from './future-dates.js';
import { SkipTally } from './import-report.js';

/** Sorts the rows of one part of one file into the records to store and the reasons for the rest. */
export class Admission {
  readonly skips = new SkipTally();
  private admitted = 0;

  constructor(
    private readonly source: Source,
    private readonly future: FutureDates,
  ) {}

  admit(rows: readonly ParsedRow[]): SourceRecord[] {
    const records: SourceRecord[] = [];
    const limit = tlpLevel(this.source.maxTlp);
    for (const parsed of rows) {
      const row = 'skipped' in parsed ? parsed : this.future.offRecord(parsed);
      if ('skipped' in row) this.skips.add(row);
      else if (row.tlp && tlpLevel(row.tlp) > limit) {
        const skipped = `marked TLP:${row.tlp.toUpperCase()}, above the source's limit (--max-tlp)`;
        if (!row.companion) this.skips.add({ skipped });
      } else {
        records.push(row);
        if (!row.companion) this.admitted++;
      }
    }
    return records;
  }

  refuseIfMostlyMalformed(): void {
    const { malformed, reasons } = this.skips;
    if (malformed <= this.admitted) return;
    const [commonest] = [...reasons.values()].sort((a, b) => b.count - a.count);
    const example = commonest?.examples[0] === undefined ? '' : ` (${commonest.examples[0]})`;
    throw new UnreadableInput(
      `${malformed} of ${malformed + this.admitted} rows could not be read: ${commonest?.reason}${example}`,
    );
  }
}
