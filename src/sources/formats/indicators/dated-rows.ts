import type { ParsedRow } from '../format.js';
import { textOf } from '../reading/json-values.js';
import { calendarDay, type DateOrder, readTime } from '../reading/times.js';

/** Reads the first of some fields that has a time. It throws for one that is written but unreadable. */
export type TimeReader = (...values: unknown[]) => string | undefined;

const NO_DATE = /^(?:unknown|tb[acd]|never|pending|ongoing|not (?:available|known|seen)|#?n\/?a|[-–—?]+)$/i;
const MONTH = /^(?:([a-z]{3,9})\.? (20\d\d)|(20\d\d)-(\d\d))$/i;
const PERIOD = / (?:to|[-–]) /;

class UnreadableTime extends Error {}

export function timeReader(order: DateOrder | undefined): TimeReader {
  return (...values) => {
    const written = values.map(textOf).find((text) => text && !NO_DATE.test(text));
    const time = readTime(written, order) ?? (written && roughTime(written, order));
    if (written !== undefined && time === undefined) throw new UnreadableTime(written.slice(0, 60));
    return time;
  };
}

/** The first day of a month, or the last of a period. */
function roughTime(text: string, order: DateOrder | undefined): string | undefined {
  const [, name, year, yearFirst, number] = MONTH.exec(text) ?? [];
  const month = name ?? number;
  return month ? calendarDay(year ?? yearFirst ?? '', month) : readTime(text.split(PERIOD, 2)[1], order);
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
