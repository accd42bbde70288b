import { Store } from '../store.js';
import { inWords } from '../text/format.js';

const TOKEN_KEY = 'tis.token';

/** The console token. It is kept for this tab only. */
export const token = new Store(sessionStorage.getItem(TOKEN_KEY));
token.subscribe((value) => (value ? sessionStorage.setItem(TOKEN_KEY, value) : sessionStorage.removeItem(TOKEN_KEY)));

/** Why the user is back at the sign-in page. */
export const signOutReason = new Store<string | undefined>(undefined);

interface Envelope {
  error_code?: string;
  message?: string;
  request_id?: string;
  detail?: { loc: (string | number)[]; msg: string }[];
  [extra: string]: unknown;
}

/** A refusal by the service, or the failure to reach it. */
export class ApiFailure extends Error {
  constructor(readonly envelope: Envelope) {
    const problems = envelope.detail?.map(({ loc: [, ...field], msg }) =>
      field.length > 0 ? `${inWords(field.join(' '))}: ${msg}` : msg,
    );
    super(problems?.join('. ') ?? envelope.message);
  }
}

/** For template strings: each value becomes one part of the path, whatever it holds. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

function readReply<Reply>({ status, response }: XMLHttpRequest, sentToken: string | null): Reply {
  if (status >= 200 && status < 300) return response as Reply;
  if (status === 0) throw new ApiFailure({ message: 'The service cannot be reached. Check your connection.' });
  if (status === 401 && sentToken && sentToken === token.value) {
    signOutReason.set('Your session has ended. Sign in again.');
    token.set(null);
  }
  // A load balancer's own errors are not JSON.
  throw new ApiFailure((response as Envelope | null) ?? { message: `The service answered with status ${status}.` });
}

/** On XMLHttpRequest, because fetch can't report an upload's progress. */
export async function send<Reply>(
  method: string,
  url: string,
  body?: object,
  onProgress?: (share: number) => void,
): Promise<Reply> {
  const request = new XMLHttpRequest();
  const sentToken = token.value;
  request.open(method, url);
  request.responseType = 'json';
  if (sentToken) request.setRequestHeader('Authorization', `Bearer ${sentToken}`);
  if (body)
    request.setRequestHeader('Content-Type', body instanceof Blob ? 'application/octet-stream' : 'application/json');
  if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(body instanceof Blob ? body : JSON.stringify(body));
  });
  return readReply(request, sentToken);
}

export const get = <Reply>(url: string): Promise<Reply> => send('GET', url);
export const post = <Reply>(url: string, body: object = {}): Promise<Reply> => send('POST', url, body);

/** crypto.randomUUID is missing on pages served over plain HTTP. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
