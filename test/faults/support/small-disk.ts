import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export type SmallDisk = ReturnType<typeof mountSmallDisk>;

/** A file system of the test's own, in memory, that can be filled without harm. */
export function mountSmallDisk(sizeMiB: number) {
  const path = mkdtempSync(join(tmpdir(), 'tis-disk-'));
  try {
    execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${sizeMiB}m`, 'tmpfs', path], { stdio: 'pipe' });
  } catch (error) {
    rmSync(path, { recursive: true });
    throw error;
  }
  chmodSync(path, 0o777);
  const filler = join(path, 'filler');
  return {
    path,
    fill(leftKiB = 0) {
      const { bavail, bsize } = statfsSync(path);
      try {
        writeFileSync(filler, Buffer.alloc(bavail * bsize - leftKiB * 1024), { flag: 'a' });
      } catch (error) {
        // Another process has taken some of the room meanwhile.
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      }
    },
    makeRoom: () => rmSync(filler, { force: true }),
    remove() {
      execFileSync('umount', ['--lazy', path]);
      rmSync(path, { recursive: true });
    },
  };
}

function canMount() {
  try {
    mountSmallDisk(1).remove();
    return true;
  } catch (error) {
    if (process.env.TIS_TEST_REQUIRE_MOUNT) throw error;
    return false;
  }
}

/** Mounting needs root on Linux. Elsewhere the tests are skipped and say so, unless TIS_TEST_REQUIRE_MOUNT is set. */
export const describeWithSmallDisks = (name: string, tests: () => void) =>
  process.platform === 'linux' && canMount()
    ? describe(name, tests)
    : describe.skip(`${name} (skipped: cannot mount a tmpfs)`, tests);
