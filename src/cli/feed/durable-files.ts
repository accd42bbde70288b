import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Renames so that a power cut afterwards can't bring the old file back. */
export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  const folder = await open(dirname(to));
  await folder.sync().finally(() => folder.close());
}

type Append = (text: string) => Promise<void>;

/** Writes files beside their places, which they then take whole, so that no reader sees half of one. */
export async function replaceFiles(
  paths: readonly string[],
  write: (appends: Append[]) => Promise<void>,
): Promise<void> {
  const files: FileHandle[] = [];
  try {
    for (const path of paths) files.push(await open(`${path}.tmp`, 'w'));
    await write(files.map((file) => (text) => file.appendFile(text)));
    for (const file of files) await file.sync().then(() => file.close());
    for (const path of paths) await renameDurably(`${path}.tmp`, path);
  } catch (error) {
    await Promise.allSettled(files.map((file) => file.close()));
    await Promise.allSettled(paths.map((path) => rm(`${path}.tmp`)));
    throw error;
  }
}
