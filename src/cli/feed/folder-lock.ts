import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const LOCK = /^\.pulling-([1-9]\d*)$/;

/** Each process leaves its mark before it looks for others', so two can never both go ahead. */
export async function withFolderLock(folder: string, work: () => Promise<void>): Promise<void> {
  const own = join(folder, `.pulling-${process.pid}`);
  await writeFile(own, '');
  try {
    for (const name of await readdir(folder)) {
      const pid = Number(LOCK.exec(name)?.[1]);
      if (!pid || pid === process.pid) continue;
      const mark = join(folder, name);
      if (isRunning(pid)) throw new Error(`Process ${pid} is pulling into this folder. If it isn't, delete ${mark}.`);
      await rm(mark, { force: true });
    }
    await work();
  } finally {
    await rm(own, { force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
