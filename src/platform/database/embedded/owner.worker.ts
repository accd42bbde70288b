import { once } from 'node:events';
import { mkdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { maintain, openDurably } from './engine.js';
import { reach } from './socket.js';
import { WireServer } from './wire-server.js';

export interface OwnerData {
  folder: string;
  socketPath: string;
}

export type OwnerEvent = 'serving' | 'owned by another' | 'waiting for guests';

const MAINTENANCE_MS = 5_000;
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

async function own(data: OwnerData): Promise<void> {
  const server = new WireServer();
  if (!parentPort || !(await claim(data, server))) return report('owned by another');
  const engine = await openDurably(data.folder);
  server.serve(engine);
  const maintenance = setInterval(() => server.betweenTransactions(maintain), MAINTENANCE_MS);
  report('serving');

  await once(parentPort, 'message');
  for (let waits = 0; server.connections > 0; waits++) {
    if (waits === 100) report('waiting for guests');
    await sleep(10);
  }
  clearInterval(maintenance);
  // The socket goes last: while it exists, nobody else opens the files.
  await server.pause();
  await engine.close();
  server.close();
}

await own(workerData as OwnerData);
process.exit();
