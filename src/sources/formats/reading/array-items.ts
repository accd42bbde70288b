import { pipeline, Readable } from 'node:stream';
import { pick } from 'stream-json/filters/pick.js';
import { streamArray } from 'stream-json/streamers/stream-array.js';
import { type InputFile, UnreadableInput } from '../../files/input-file.js';

const ITEMS_A_BATCH = 200;

/** The items of a top-level field's array, some at a time, so that a file of any size fits in memory. */
export async function* arrayItems(file: InputFile, field: string): AsyncGenerator<unknown[]> {
  const items = streamArray.asStream();
  // A failure anywhere reaches the loop below, by destroying the last stream.
  pipeline(
    Readable.from(file.chunks()),
    pick.withParserAsStream({ filter: field, streamValues: false }),
    items,
    () => {},
  );
  let batch: unknown[] = [];
  try {
    for await (const { value } of items as AsyncIterable<{ value: unknown }>) {
      if (batch.push(value) < ITEMS_A_BATCH) continue;
      yield batch;
      batch = [];
    }
  } catch (error) {
    throw error instanceof UnreadableInput
      ? error
      : new UnreadableInput(`not valid JSON, or cut off (${(error as Error).message})`);
  }
  yield batch;
}
