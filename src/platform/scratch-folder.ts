import { lstat, mkdtemp, readdir, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PREFIX = 'tis-scratch-';
const TOUCH_MS = 5_000;
const ABANDONED_MS = 120_000;

export interface ScratchFolder {
  readonly path: string;
  remove(): Promise<void>;
}

/** A temporary folder. It is touched while in use, so that the next to be made can remove those of killed processes. */
export async function makeScratchFolder(): Promise<ScratchFolder> {
  await removeAbandoned();
  const path = await mkdtemp(join(tmpdir(), PREFIX));
  const touching = setInterval(
    () => void utimes(path, new Date(), new Date()).catch(() => undefined),
    TOUCH_MS,
  ).unref();
  return {
    path,
    remove() {
      clearInterval(touching);
      return rm(path, { recursive: true, force: true });
    },
  };
}

async function removeAbandoned(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    const path = join(tmpdir(), name);
    const found = name.startsWith(PREFIX) ? await lstat(path).catch(() => undefined) : undefined;
    if (found && found.uid === process.getuid?.() && Date.now() - found.mtimeMs > ABANDONED_MS)
      await rm(path, { recursive: true, force: true });
  }
}
