import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import { EngineCrash } from './crash-watch.js';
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
  private crash: Error | undefined;

  constructor(private readonly onCrash: (crash: Error) => void) {}

  get connections(): number {
    return this.clients.size;
  }

  /** Clients can connect from now on, and are answered once there is an engine to serve. */
  async listen(path: string): Promise<void> {
    await once(this.server.listen(path), 'listening');
  }

  serve(engine: PGlite): void {
    this.engine = engine;
    this.crash = undefined;
    this.wake();
  }

  /** Until there is an engine to serve again, every statement fails with this cause. */
  refuse(crash: Error): void {
    this.engine = undefined;
    this.crash = crash;
    for (const { client } of this.turns.splice(0)) client?.end(refusalOf(crash));
  }

  betweenTransactions(run: Turn['run']): void {
    this.queue({ run });
  }

  /** Gives the engine back once it is idle, unless it has crashed. */
  async withdrawEngine(): Promise<PGlite | undefined> {
    const { engine } = this;
    this.engine = undefined;
    await this.working;
    return this.crash ? undefined : engine;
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
        if (isGreeting(exchange)) client.write('N');
        else this.queue({ client, run: (engine) => answer(engine, client, exchange) });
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
    if (this.crash) this.refuse(this.crash);
    else this.wake();
  }

  private wake(): void {
    this.working ??= Promise.resolve().then(() => this.work());
  }

  private async work(): Promise<void> {
    for (let engine = this.engine; engine; engine = this.engine) {
      const next = this.turns.findIndex(({ client }) => !this.inTransaction || client === this.inTransaction);
      const [turn] = next < 0 ? [] : this.turns.splice(next, 1);
      if (!turn) break;
      await turn.run(engine).catch((error: Error) => this.fail(turn, error));
      this.inTransaction = !this.crash && engine.isInTransaction() ? turn.client : undefined;
    }
    this.working = undefined;
  }

  private fail({ client }: Turn, error: Error): void {
    client?.end(refusalOf(error));
    if (!(error instanceof EngineCrash)) return void process.stderr.write(`Embedded database: ${error.message}\n`);
    this.refuse(error);
    this.onCrash(error);
  }
}

async function answer(engine: PGlite, client: Socket, exchange: Buffer): Promise<void> {
  const reply: Buffer[] = [];
  await engine.execProtocolRawStream(exchange, { syncToFs: false, onRawData: (data) => reply.push(Buffer.from(data)) });
  client.write(Buffer.concat(reply));
}

/** An ErrorResponse that ends the session, with the state of a server that can't be connected to just now. */
function refusalOf({ message }: Error): Buffer {
  const response = Buffer.from(`E----SFATAL\0C57P03\0M${message}\0\0`);
  response.writeUInt32BE(response.length - 1, 1);
  return response;
}
