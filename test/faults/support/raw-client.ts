import { connect } from 'node:net';
import { AGENT_CONTEXT, type Client } from '../../support/index.js';

export const bodyOf = (fields: object) => JSON.stringify({ agent_context: AGENT_CONTEXT, ...fields });

/** The head of a request, which promises a body of this length, or a chunked one. */
export function headOf({ authorization }: Client, path: string, length?: number, method = 'POST') {
  const framing = length === undefined ? 'Transfer-Encoding: chunked' : `Content-Length: ${length}`;
  return `${method} ${path} HTTP/1.1\r\nHost: test\r\nAuthorization: ${authorization}\r\nContent-Type: application/json\r\n${framing}\r\n\r\n`;
}

export const requestOf = (client: Client, path: string, body: string) => headOf(client, path, body.length) + body;

/** A connection to a test's server, over which a test says exactly what it likes. */
export function dial({ url }: Client, firstWords: string, { reads = true } = {}) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => undefined);
  let received = '';
  if (reads) socket.setEncoding('latin1').on('data', (text) => (received += text));
  socket.write(firstWords);
  return {
    socket,
    received: () => received,
    statuses: () => [...received.matchAll(/HTTP\/1\.1 (\d{3}) /g)].map(([, status]) => Number(status)),
    closed: new Promise((resolve) => socket.on('close', resolve)),
  };
}
