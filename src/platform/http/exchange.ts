import type { Request, Response } from 'express';
import { isJsonObject } from '../dto/index.js';
import { ApiError } from '../errors.js';
import {
  agentFieldsOf,
  type BoundOperation,
  type Call,
  type Input,
  overloaded,
  SMALL_BYTES,
} from '../operations/index.js';

export const MAX_BODY_BYTES = 2 ** 20;
const BYTES_A_VALUE = 40;

/** A request as the service sees it from the moment it arrives. */
export interface Exchange extends Request {
  call: Call;
  operation?: BoundOperation;
  input: Input;
}

export function sendJson(response: Response, status: number, text: string): void {
  const headers: (string | number)[] = [
    'Content-Type',
    'application/json; charset=utf-8',
    'Content-Length',
    Buffer.byteLength(text),
  ];
  const { credits, creditsRemaining } = (response.req as Exchange).call;
  if (creditsRemaining !== undefined)
    headers.push('X-Credits-Charged', credits, 'X-Credits-Remaining', creditsRemaining);
  response.writeHead(status, headers).end(text);
}

/** Gathers what the operation takes. It refuses nothing, because the credentials are checked first. */
export async function gatherInput(operation: BoundOperation, request: Exchange, response: Response): Promise<Input> {
  const input: Input = operation.inputs.body ? await readJsonBody(request) : {};
  input.query = operation.inputs.query && request.query;
  input.path = request.params;
  input.request = request;
  input.response = response;
  if (operation.agentHeaders) request.call.sentContext = agentFieldsOf(request.headers);
  else if (isJsonObject(input.body)) request.call.sentContext = input.body.agent_context;
  return input;
}

const decoder = new TextDecoder();

type Body = Pick<Input, 'body' | 'bodyError'>;

/** Whatever its content type says. Unlike Express's parser, it refuses a large body without waiting for its end. */
export function readJsonBody(request: Exchange): Promise<Body> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = (bodyError: ApiError): void => {
      chunks.length = 0;
      request.call.visit?.release();
      request.removeAllListeners('data').removeAllListeners('end').resume();
      resolve({ bodyError });
    };
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return refuse(tooLarge());
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) refuse(tooLarge());
      else if (size > SMALL_BYTES && !request.call.hold(chunk.length)) refuse(overloaded());
      else chunks.push(chunk);
    });
    request.on('end', () => {
      const bytes = Buffer.concat(chunks.splice(0));
      if (size > SMALL_BYTES && !request.call.hold(sizeOnceParsed(bytes))) refuse(overloaded());
      else resolve(parse(decoder.decode(bytes), request));
    });
    request.on('error', () => refuse(new ApiError('malformed_json', 'The request body was cut off.')));
  });
}

const tooLarge = (): ApiError => new ApiError('payload_too_large', 'The request body is larger than 1 MiB.');

/** An estimate. JSON of many small values takes some twenty times its length. */
function sizeOnceParsed(bytes: Buffer): number {
  let values = 0;
  for (const mark of Buffer.from('{[,')) {
    for (let at = 0; at < bytes.length; at++) if (bytes[at] === mark) values++;
  }
  return bytes.length + BYTES_A_VALUE * values;
}

function parse(text: string, { headers }: Exchange): Body {
  try {
    return { body: text === '' ? undefined : JSON.parse(text) };
  } catch (error) {
    // The parser's own message can quote the body, password and all.
    const position = / at position \d+/.exec((error as Error).message)?.[0] ?? '';
    const advice = headers['content-encoding'] ? ' Send it uncompressed, with no Content-Encoding.' : '';
    return { bodyError: new ApiError('malformed_json', `The request body is not valid JSON${position}.${advice}`) };
  }
}
