import { once } from 'node:events';
import { mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { OwnerData, OwnerEvent } from './owner.worker.js';
import { reach, SOCKET_NAME } from './socket.js';

const RETRY_MS = 2_000;
const MAX_SOCKET_PATH_BYTES = 100;
/** The protocol's SSLRequest, which a running server answers with one byte. */
const GREETING = Buffer.from([0, 0, 0, 8, 4, 210, 22, 47]);

/**
 * A process's part in the embedded database. The first process owns it and runs it in a worker thread. Every other
 * is a guest that keeps one connection open, so that the owner stays; if the owner is killed, a guest takes over.
 */
export class EmbeddedDatabase {
  private owner: Worker | undefined;
  private presence: Socket | undefined;
  private joining: Promise<void> = Promise.resolve();
  private leaving = false;

  private constructor(
    private readonly folder: string,
    readonly socketFolder: string,
  ) {}

  static async join(dataDir: string): Promise<EmbeddedDatabase> {
    const folder = resolve(dataDir, 'database');
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const database = new EmbeddedDatabase(folder, await shortPathTo(folder));
    await database.visitOrOwn();
    return database;
  }

  async leave(): Promise<void> {
    this.leaving = true;
    await this.joining;
    this.presence?.destroy();
    if (this.owner) {
      this.owner.postMessage('stop');
      await once(this.owner, 'exit');
    }
    if (this.socketFolder !== this.folder) await rm(dirname(this.socketFolder), { recursive: true });
  }

  private async visitOrOwn(): Promise<void> {
    while (!this.leaving && !(await this.visit()) && !(await this.own())) await sleep(50);
  }

  /** A guest that can't start the engine, as on a full disk, fails its queries until it can. */
  private async takeOver(): Promise<void> {
    try {
      await this.visitOrOwn();
    } catch (error) {
      process.stderr.write(`${(error as Error).message}\n`);
      await sleep(RETRY_MS).then(() => this.takeOver());
    }
  }

  private async visit(): Promise<boolean> {
    const socket = await reach(join(this.socketFolder, SOCKET_NAME));
    if (!socket) return false;
    socket.write(GREETING);
    const welcome = await new Promise<boolean>((settle) => {
      socket.once('data', () => settle(true)).once('close', () => settle(false));
    });
    if (welcome) this.presence = socket.once('close', () => void (this.joining = this.takeOver()));
    return welcome;
  }

  private async own(): Promise<boolean> {
    const workerData: OwnerData = { folder: this.folder, socketPath: join(this.socketFolder, SOCKET_NAME) };
    const worker = new Worker(new URL('./owner.worker.js', import.meta.url), { workerData });
    const [event] = (await once(worker, 'message')) as [OwnerEvent];
    if (event !== 'serving') return false;
    this.owner = worker.on('message', () => {
      process.stderr.write('Another tis process is using the embedded database; this one stays until it ends.\n');
    });
    return true;
  }
}

/** A socket's path is limited to about a hundred bytes, so a deeper folder is reached through a private link. */
async function shortPathTo(folder: string): Promise<string> {
  if (Buffer.byteLength(join(folder, SOCKET_NAME)) <= MAX_SOCKET_PATH_BYTES) return folder;
  const link = join(await mkdtemp(join(tmpdir(), 'tis-')), 'db');
  await symlink(folder, link);
  return link;
}
