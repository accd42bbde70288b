import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import { ExchangeReader } from './exchanges.js';

/** Before the start-up message, eight bytes ask for encryption; `N` declines. */
const isGreeting = (exchange: Buffer): boolean => exchange[0] === 0 && exchange.length === 8;

interface Turn {
  client?: Socket;
  run(engine: PGlite): Promise<unknown>;
}

/**
 * Shares PGlite's one session among connections, a whole exchange or transaction at a time. (pglite-socket takes
 * turns message by message, so that concurrent queries can run each other's statements.)
 */
export class WireServer {
  private readonly server = createServer((client) => this.accept(client));
  private readonly clients = new Set<Socket>();
  private readonly turns: Turn[] = [];
  private engine: PGlite | undefined;
  private inTransaction: Socket | undefined;
  private working: Promise<void> | undefined;

  get connections(): number {
    return this.clients.size;
  }

  /** Clients can connect from now on, and are answered once there is an engine to serve. */
  async listen(path: string): Promise<void> {
    await once(this.server.listen(path), 'listening');
  }

  serve(engine: PGlite): void {
    this.engine = engine;
    this.wake();
  }

  betweenTransactions(run: Turn['run']): void {
    this.queue({ run });
  }

  async pause(): Promise<void> {
    this.engine = undefined;
    await this.working;
  }

  close(): void {
    this.server.close();
    for (const client of this.clients) client.destroy();
  }

  private accept(client: Socket): void {
    const reader = new ExchangeReader();
    this.clients.add(client);
    client.on('data', (chunk) => {
      for (const exchange of reader.read(chunk)) {
        this.queue({ client, run: (engine) => answer(engine, client, exchange) });
      }
    });
    client.on('error', () => client.destroy());
    client.on('close', () => {
      this.clients.delete(client);
      this.queue({ client, run: async (engine) => engine.isInTransaction() && engine.exec('ROLLBACK') });
    });
  }

  private queue(turn: Turn): void {
    this.turns.push(turn);
    this.wake();
  }

  private wake(): void {
    this.working ??= Promise.resolve().then(() => this.work());
  }

  private async work(): Promise<void> {
    for (let engine = this.engine; engine; engine = this.engine) {
      const next = this.turns.findIndex(({ client }) => !this.inTransaction || client === this.inTransaction);
      const [turn] = next < 0 ? [] : this.turns.splice(next, 1);
      if (!turn) break;
      await turn.run(engine).catch((error: Error) => {
        process.stderr.write(`Embedded database: ${error.message}\n`);
        turn.client?.destroy();
      });
      this.inTransaction = engine.isInTransaction() ? turn.client : undefined;
    }
    this.working = undefined;
  }
}

async function answer(engine: PGlite, client: Socket, exchange: Buffer): Promise<void> {
  if (isGreeting(exchange)) return void client.write('N');
  const reply: Buffer[] = [];
  await engine.execProtocolRawStream(exchange, { syncToFs: false, onRawData: (data) => reply.push(Buffer.from(data)) });
  client.write(Buffer.concat(reply));
}
