import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A path to the test's PostgreSQL that can be broken in the ways that a network is. */
export async function startRelay(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  const silenced = new WeakSet<Socket>();
  let silent = false;
  let lastStatement: string | undefined;

  const server = createServer((near) => {
    const far = connect(Number(target.port || 5432), target.hostname);
    for (const socket of [near, far]) sockets.add(socket.setNoDelay().on('error', () => undefined));
    if (silent) silenced.add(near);
    let cutsOnReply = false;
    near.on('data', (bytes) => {
      if (lastStatement && bytes.includes(lastStatement)) cutsOnReply = true;
      if (!silenced.has(near)) far.write(bytes);
    });
    far.on('data', (bytes) => (cutsOnReply ? cut() : silenced.has(near) || near.write(bytes)));
    near.on('close', () => far.destroy());
    far.on('close', () => near.destroy());
  });
  const open = (port = 0) => once(server.listen(port, '127.0.0.1'), 'listening');
  await open();
  const { port } = server.address() as AddressInfo;

  function cut() {
    lastStatement = undefined;
    server.close();
    for (const socket of sockets) socket.destroy();
  }
  return {
    url: Object.assign(new URL(target), { host: `127.0.0.1:${port}` }).href,
    /** Resets every connection, and refuses new ones. */
    cut,
    /** Cuts once the database has run a statement with these words, before its answer gets back. */
    cutAfter: (words: string) => void (lastStatement = words),
    /** Connections stay open, but none that exists or is made meanwhile ever carries another byte. */
    silence() {
      silent = true;
      for (const socket of sockets) silenced.add(socket);
    },
    async restore() {
      silent = false;
      if (!server.listening) await open(port);
    },
  };
}
