import { constants } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { type InputFile, UnreadableInput } from './input-file.js';
import type { OpenedFile } from './raw-file.js';

const LONGEST_LINE = 64 * 1024;
/** A longer file is measured before it is held, so that refusing one takes no memory. */
const KEPT_UNMEASURED = 64 * 2 ** 20;

export class DecodedFile implements InputFile {
  readonly path: string;
  readonly name: string;
  readonly folder: string;
  readonly archive: InputFile['archive'];
  readonly head: string;
  readonly isSmall: boolean;
  private readonly encoding: string;
  private parsed: Promise<unknown> | undefined;

  constructor(private readonly file: OpenedFile) {
    ({ path: this.path, name: this.name, folder: this.folder, archive: this.archive, isSmall: this.isSmall } = file);
    this.encoding = getBOMEncoding(file.head) ?? 'utf-8';
    this.head = new TextDecoder(this.encoding).decode(file.head, { stream: !file.isSmall });
  }

  async text(): Promise<string> {
    if (this.isSmall) return this.head;
    let chunks: Buffer[] | undefined = [];
    let size = 0;
    for await (const chunk of this.file.bytes()) {
      size += chunk.length;
      if (size > constants.MAX_STRING_LENGTH)
        throw new UnreadableInput('too large for its format, which is read whole: the limit is 512 MiB');
      if (size > KEPT_UNMEASURED) chunks = undefined;
      chunks?.push(chunk);
    }
    return new TextDecoder(this.encoding).decode(chunks ? Buffer.concat(chunks) : await this.readAgain(size));
  }

  private async readAgain(size: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(size);
    let end = 0;
    for await (const chunk of this.file.bytes()) end += chunk.copy(bytes, end);
    return bytes.subarray(0, end);
  }

  json(): Promise<unknown> {
    return (this.parsed ??= this.text().then((text): unknown => {
      try {
        return JSON.parse(text);
      } catch (error) {
        throw new UnreadableInput(`invalid JSON: ${(error as Error).message}`);
      }
    }));
  }

  async *chunks(): AsyncGenerator<string, void, void> {
    if (this.isSmall) return yield this.head;
    const decoder = new TextDecoder(this.encoding);
    for await (const chunk of this.file.bytes()) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  }

  async *lines(): AsyncGenerator<string[]> {
    let rest = '';
    let count = 0;
    for await (const chunk of this.chunks()) {
      // A final CR may be half of a CRLF, so it waits for the next chunk.
      const lines = (rest + chunk).split(/\r\n|\n|\r(?!$)/);
      const tooLong = lines.findIndex((line) => line.length > LONGEST_LINE);
      if (tooLong >= 0) throw new UnreadableInput(`line ${count + tooLong + 1} is longer than 64 KiB`);
      rest = lines.pop() ?? '';
      count += lines.length;
      if (lines.length > 0) yield lines;
    }
    if (rest) yield [rest.replace(/\r$/, '')];
  }
}
