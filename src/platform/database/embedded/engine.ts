import { existsSync, fsyncSync } from 'node:fs';
import { open, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { CrashWatch } from './crash-watch.js';

/** Every request waits while ANALYZE runs, so it takes a small sample. */
const SETTINGS = ['wal_sync_method=fsync', 'shared_buffers=48MB', 'max_wal_size=256MB', 'default_statistics_target=20'];
const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
];

interface NodeFileSystem {
  stream_ops: { fsync?(stream: { nfd?: number }): number };
  tryFSOperation(operation: () => void): void;
}

/** Opens the database in a folder, creating it if need be, so that a commit has reached the disk when it returns. */
export async function openDurably(folder: string): Promise<PGlite> {
  const dataDir = join(folder, 'pgdata');
  const unfinished = join(folder, 'creating');
  const creating = existsSync(unfinished) || !existsSync(dataDir);
  if (creating) {
    await writeFile(unfinished, '');
    await rm(dataDir, { recursive: true, force: true });
  }
  const watch = new CrashWatch();
  const engine = await PGlite.create({
    dataDir,
    onStderr: watch.onStderr,
    startParams: START_PARAMS,
    // An extension's set-up is the only hook that runs before crash recovery, which needs fsync too.
    extensions: {
      durability: {
        name: 'durability',
        setup: (_engine, options: { preRun: unknown[] }) =>
          Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, addFsync, watch.attach] } }),
      },
    },
  }).catch((error: unknown) => Promise.reject(watch.abandon(error)));
  watch.guard(engine);
  if (creating) {
    for (const file of await readdir(dataDir, { recursive: true })) await syncFile(join(dataDir, file));
    await rm(unfinished);
    await syncFile(folder);
  }
  return engine;
}

/** Emscripten's file system ignores fsync unless its streams are given one. */
function addFsync({ NODEFS }: { NODEFS: NodeFileSystem }): void {
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) NODEFS.tryFSOperation(() => fsyncSync(nfd));
    return 0;
  };
}

async function syncFile(path: string): Promise<void> {
  const file = await open(path);
  await file.sync().finally(() => file.close());
}
