import type { Server as HttpServer } from 'node:http';
import { Server } from 'node:net';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const LULL_MS = 25;
const LONGEST_WAIT_FOR_LULL_MS = 1_000;
/** Long enough for a busy load balancer to use each of its connections once more, and be told to close it. */
const RETIREMENT_MS = 500;

/**
 * Stops serving without failing a request that a load balancer has sent, since it can't send a POST again. A refused
 * connection costs nothing, but one that is reset does: so the listener closes first, and the connections later.
 */
export async function drain(http: HttpServer, noticeMs: number, lastRequestsMs: number): Promise<void> {
  await sleep(noticeMs);
  await lullInConnections(http);
  // The HTTP server's own `close` would also end the idle connections at once.
  const closed = new Promise((resolve) => Server.prototype.close.call(http, resolve));
  await Promise.race([closed, sleep(Math.min(noticeMs, RETIREMENT_MS))]);
  const sweep = setInterval(() => http.closeIdleConnections(), 50);
  const deadline = setTimeout(() => http.closeAllConnections(), lastRequestsMs);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}

/** Closing a listener resets the connections that wait in its queue, which is empty if none has come from it lately. */
async function lullInConnections(http: HttpServer): Promise<void> {
  let arrived = true;
  http.on('connection', () => (arrived = true));
  for (const until = performance.now() + LONGEST_WAIT_FOR_LULL_MS; arrived && performance.now() < until;) {
    arrived = false;
    await sleep(LULL_MS);
    await nextTurn();
  }
}
