import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { type InputFile, UnreadableInput } from './input-file.js';

const HEAD_BYTES = 64 * 1024;
export const CHUNK_BYTES = 256 * 1024;
export const READ_AT_ONCE = 8 * 2 ** 20;
export const LARGEST_FILE = 2 * 1024 ** 3;
export const TOO_LARGE = 'larger than 2 GiB once unpacked';

/** Bytes on disk or in an archive, which can be read any number of times. */
export interface RawFile extends Pick<InputFile, 'path' | 'name' | 'folder' | 'archive'> {
  /** The names in its folder, without `.gz`. */
  readonly siblings: ReadonlySet<string>;
  /** Where it is a file of its own on disk. */
  readonly diskPath?: string | undefined;
  /** Its size on disk, which is the least that it unpacks to. */
  readonly diskSize?: number;
  /** A file of up to `READ_AT_ONCE` bytes may come whole, which is much quicker than a stream. */
  open(): Readable | Promise<Readable | Buffer>;
}

export interface OpenedFile extends RawFile {
  readonly head: Buffer;
  readonly isSmall: boolean;
  bytes(): AsyncIterable<Buffer> | Iterable<Buffer>;
}

export function withoutGz(name: string): string {
  return name.replace(/\.gz$/i, '');
}

/** Reads a file's first bytes, looking through one layer of gzip. */
export async function openFile(file: RawFile): Promise<OpenedFile> {
  const opened = await readHead(file);
  if (opened.head[0] !== 0x1f || opened.head[1] !== 0x8b) return opened;
  return readHead({ ...file, diskPath: undefined, open: () => Readable.from(gunzipped(opened), { highWaterMark: 1 }) });
}

async function* gunzipped(file: OpenedFile): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  // A failure reaches the loop below through the last stream.
  pipeline(Readable.from(file.bytes()), gunzip, () => undefined);
  let size = 0;
  for await (const chunk of gunzip as AsyncIterable<Buffer>) {
    refuseBomb(gunzip.bytesWritten, (size += chunk.length));
    yield chunk;
  }
}

/** Real feeds shrink to a thirtieth at most. A bomb is known long before the size limit, and before it is parsed. */
export function refuseBomb(packed: number, unpacked: number): void {
  if (unpacked > 64 * 2 ** 20 && unpacked > 200 * packed)
    throw new UnreadableInput(
      'unpacks to over 200 times its size, and may pass the limit of 2 GiB: if you trust it, unpack it yourself',
    );
}

async function readHead(file: RawFile): Promise<OpenedFile> {
  const content = await contentOf(file);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of Buffer.isBuffer(content) ? [content] : limited(content)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > HEAD_BYTES) break;
  }
  const isSmall = size <= HEAD_BYTES;
  const head = Buffer.concat(chunks, Math.min(size, HEAD_BYTES));
  const whole = isSmall ? head : Buffer.isBuffer(content) ? content : undefined;
  return { ...file, head, isSmall, bytes: () => (whole ? chunksOf(whole) : streamAgain(file)) };
}

async function contentOf(file: RawFile): Promise<Readable | Buffer> {
  try {
    return await file.open();
  } catch (error) {
    throw unreadable(error);
  }
}

function* chunksOf(whole: Buffer): Generator<Buffer> {
  for (let start = 0; start < whole.length; start += CHUNK_BYTES) yield whole.subarray(start, start + CHUNK_BYTES);
}

async function* streamAgain(file: RawFile): AsyncGenerator<Buffer> {
  yield* limited((await contentOf(file)) as Readable);
}

async function* limited(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > LARGEST_FILE) throw new UnreadableInput(TOO_LARGE);
      yield chunk;
    }
  } catch (error) {
    throw unreadable(error);
  }
}

export function unreadable(error: unknown): UnreadableInput {
  if (error instanceof UnreadableInput) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return new UnreadableInput('no such file or folder');
  return new UnreadableInput(code?.startsWith('Z_') ? `damaged or cut off: ${message}` : message);
}
