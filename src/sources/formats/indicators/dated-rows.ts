import type { ParsedRow } from '../format.js';
import { textOf } from '../reading/json-values.js';
import { type DateOrder, readTime } from '../reading/times.js';

/** Reads the first of some fields that has a time. It throws for one that is written but unreadable. */
export type TimeReader = (...values: unknown[]) => string | undefined;

class UnreadableTime extends Error {}

export function timeReader(order: DateOrder | undefined): TimeReader {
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
