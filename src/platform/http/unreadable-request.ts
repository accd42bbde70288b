import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { ApiError } from '../errors.js';
import { Call, envelopeOf } from '../operations/index.js';

/** Gives the error envelope to a request that Node's parser refuses before any route sees it. */
export function refuseUnreadable({ code = '' }: NodeJS.ErrnoException, socket: Duplex): void {
  if (!socket.writable || !code.startsWith('HPE_')) return void socket.destroy();
  const refusal =
    code === 'HPE_HEADER_OVERFLOW'
      ? new ApiError('payload_too_large', `The URL and headers are larger than ${maxHeaderSize / 1024} KiB.`)
      : new ApiError('malformed_json', 'The request is not valid HTTP.');
  const envelope = envelopeOf(refusal, new Call());
  const body = JSON.stringify(envelope);
  const head = [
    `HTTP/1.1 ${refusal.status} ${STATUS_CODES[refusal.status]}`,
    'Connection: close',
    'Content-Type: application/json; charset=utf-8',
    `Content-Length: ${body.length}`,
    `X-Request-ID: ${envelope.request_id}`,
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}
