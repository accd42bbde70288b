import { createReadStream, existsSync } from 'node:fs';
import { appendFile, truncate } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { replaceFiles } from './durable-files.js';

/** A file of JSON lines. An entry counts once its line is whole, so a crash leaves all of an entry or none. */
export class Journal<Entry> {
  constructor(readonly path: string) {}

  append(entry: Entry): Promise<void> {
    return appendFile(this.path, lineOf(entry), { flush: true });
  }

  /** Cuts off a last line that a crash left unfinished. */
  async *entries(): AsyncGenerator<Entry> {
    if (!existsSync(this.path)) return;
    const input = createReadStream(this.path);
    let wholeBytes = 0;
    let isTorn = false;
    for await (const line of createInterface({ input })) {
      if (isTorn) throw new Error(`${this.path} is damaged. Delete it, and the next pull takes a new snapshot.`);
      const end = wholeBytes + Buffer.byteLength(line) + 1;
      const entry = end <= input.bytesRead ? parse<Entry>(line) : undefined;
      isTorn = !entry;
      if (!entry) continue;
      wholeBytes = end;
      yield entry;
    }
    if (isTorn) await truncate(this.path, wholeBytes);
  }

  async replaceWith(entries: AsyncIterable<Entry>): Promise<void> {
    await replaceFiles([this.path], async ([append]) => {
      for await (const entry of entries) await append?.(lineOf(entry));
    });
  }
}

/** Some line readers also break at these two, which JSON allows bare. */
function lineOf(entry: unknown): string {
  return `${JSON.stringify(entry).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}

function parse<Entry>(line: string): Entry | undefined {
  try {
    return JSON.parse(line) as Entry;
  } catch {
    return undefined;
  }
}
