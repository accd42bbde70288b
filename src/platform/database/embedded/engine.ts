import { existsSync, fsyncSync } from 'node:fs';
import { open, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { CrashWatch } from './crash-watch.js';

const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...['wal_sync_method=fsync', 'shared_buffers=48MB', 'max_wal_size=256MB'].flatMap((setting) => ['-c', setting]),
];
const CHECKPOINT_WAL_BYTES = 32 * 2 ** 20;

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

/** What autovacuum and the checkpointer would do, had this PostgreSQL any background processes. One table a turn. */
export async function maintain(engine: PGlite): Promise<void> {
  const { rows } = await engine.query<{ statement: string }>(
    `(SELECT format('%s %s', CASE WHEN n_dead_tup > 1000 + n_live_tup / 5 THEN 'VACUUM ANALYZE' ELSE 'ANALYZE' END,
                    relid::regclass) AS statement
      FROM pg_stat_user_tables
      WHERE greatest(n_dead_tup, n_mod_since_analyze) > 1000 + n_live_tup / 5
      ORDER BY last_analyze NULLS FIRST LIMIT 1)
     UNION ALL
     SELECT 'CHECKPOINT' FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > $1`,
    [CHECKPOINT_WAL_BYTES],
  );
  for (const { statement } of rows) await engine.exec(statement);
}
