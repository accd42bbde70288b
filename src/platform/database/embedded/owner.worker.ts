import { once } from 'node:events';
import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { openDurably } from './engine.js';
import { Maintenance } from './maintenance.js';
import { reach } from './socket.js';
import { WireServer } from './wire-server.js';

export interface OwnerData {
  folder: string;
  socketPath: string;
}

export type OwnerEvent = 'serving' | 'owned by another' | 'waiting for guests';

const MAINTENANCE_MS = 5_000;
const FIRST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 60_000;
/** More than a segment of the write-ahead log. */
const ROOM_BYTES = 20 * 2 ** 20;
const ABANDONED_CLAIM_MS = 10_000;

const report = (event: OwnerEvent): void => parentPort?.postMessage(event);

/** Whoever listens on the socket owns the database. Making a folder is atomic, so only one replaces a dead socket. */
async function claim({ folder, socketPath }: OwnerData, server: WireServer): Promise<boolean> {
  const lock = join(folder, 'claiming');
  try {
    await mkdir(lock);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const since = (await stat(lock).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (Date.now() - since > ABANDONED_CLAIM_MS) await rm(lock, { recursive: true, force: true });
    return false;
  }
  try {
    if ((await reach(socketPath))?.destroy()) return false;
    await rm(socketPath, { force: true });
    await server.listen(socketPath);
    return true;
  } finally {
    await rm(lock, { recursive: true, force: true });
  }
}

async function hasRoom(folder: string): Promise<boolean> {
  const path = join(folder, 'room');
  const written = await writeFile(path, Buffer.alloc(ROOM_BYTES)).then(
    () => true,
    () => false,
  );
  await rm(path, { force: true }).catch(() => undefined);
  return written;
}

/** Starts the engine again after a crash. A start that fails costs much memory, so it first waits for room on the disk. */
async function restart({ folder }: OwnerData, server: WireServer, stopping: AbortSignal): Promise<void> {
  for (let pauseMs = FIRST_PAUSE_MS; !stopping.aborted;) {
    try {
      if (await hasRoom(folder)) return server.serve(await openDurably(folder));
    } catch (error) {
      server.refuse(error as Error);
      pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    }
    await sleep(pauseMs, undefined, { signal: stopping }).catch(() => undefined);
  }
}

async function own(data: OwnerData): Promise<void> {
  const stopping = new AbortController();
  let restarting: Promise<void> | undefined;
  const server: WireServer = new WireServer(({ message }) => {
    process.stderr.write(`${message}. It starts again as soon as it can.\n`);
    restarting = restart(data, server, stopping.signal);
  });
  if (!parentPort || !(await claim(data, server))) return report('owned by another');
  server.serve(await openDurably(data.folder));
  const maintenance = new Maintenance();
  const turns = setInterval(() => server.betweenTransactions((engine) => maintenance.takeTurn(engine)), MAINTENANCE_MS);
  report('serving');

  await once(parentPort, 'message');
  for (let waits = 0; server.connections > 0; waits++) {
    if (waits === 100) report('waiting for guests');
    await sleep(10);
  }
  clearInterval(turns);
  stopping.abort();
  await restarting;
  // The socket goes last: while it exists, nobody else opens the files.
  await (await server.withdrawEngine())?.close();
  server.close();
}

await own(workerData as OwnerData);
process.exit();
