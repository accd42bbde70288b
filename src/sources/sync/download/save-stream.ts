import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { makeScratchFolder } from '../../../platform/index.js';

/** Returns the size, or throws `tooLarge` as soon as it passes the limit. */
export async function saveStream(
  bytes: AsyncIterable<Buffer>,
  path: string,
  limit: number,
  tooLarge: Error,
): Promise<number> {
  let size = 0;
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > limit) throw tooLarge;
      yield chunk;
    }
  }
  await mkdir(dirname(path), { recursive: true });
  await pipeline(counted, createWriteStream(path));
  return size;
}

/** The folder is named after the source, since some parsers take a name from it. */
export async function withSourceFolder<Result>(
  source: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const parent = await makeScratchFolder();
  try {
    return await work(join(parent.path, source));
  } finally {
    await parent.remove();
  }
}
