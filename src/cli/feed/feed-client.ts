import { setTimeout as sleep } from 'node:timers/promises';
import type { FeedPage, FeedRecord } from '../../ioc-feed/index.js';
import { printable } from '../printable.js';
import type { RemoteServer } from '../remote-server.js';
import type { Selection } from './dataset.js';

const RETRIED_STATUSES = [429, 500, 502, 503, 504];
const LONGEST_BACKOFF_SECONDS = 30;

interface ClientOptions {
  readonly server: RemoteServer;
  readonly limit: number;
  /** How long in all to wait between the attempts at one page. */
  readonly patienceSeconds: number;
  readonly notify: (message: string) => void;
}

export class Refusal extends Error {
  constructor(
    message: string,
    /** Undefined if no reply came. */
    readonly status?: number,
    readonly code?: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(printable(message));
  }
}

export class FeedClient {
  constructor(private readonly options: ClientOptions) {}

  /** Asks again for the same page while the server is limiting, unavailable or out of reach. */
  async page(query: Selection | { cursor: string }): Promise<FeedPage> {
    const { limit, patienceSeconds, notify } = this.options;
    const parameters = new URLSearchParams();
    for (const [name, value] of Object.entries({ ...query, limit })) {
      if (value !== undefined) parameters.set(name, String(value));
    }
    for (let attempt = 0, waited = 0; ; attempt++) {
      const reply = await this.get(`v2/ioc-feed?${parameters.toString()}`);
      if (!(reply instanceof Refusal)) return reply;
      const seconds = reply.retryAfterSeconds ?? Math.min(2 ** attempt, LONGEST_BACKOFF_SECONDS);
      waited += seconds;
      if (waited > patienceSeconds || (reply.status && !RETRIED_STATUSES.includes(reply.status))) throw reply;
      notify(`${reply.message} Trying again in ${seconds} s.`);
      await sleep(seconds * 1000);
    }
  }

  private async get(path: string): Promise<FeedPage | Refusal> {
    const { server } = this.options;
    const reply = await server.ask(path).catch((error: Error) => new Refusal(error.message));
    if (reply instanceof Refusal) return reply;
    const { response, body } = reply;
    const { status, headers } = response;
    if (status === 200)
      return isPage(body) ? body : new Refusal(`${server.origin} did not answer with a feed page.`, 200);
    const { error_code: code = response.statusText, message = 'No reason was given.' } = body as Record<string, string>;
    const retryAfter = Number(headers.get('Retry-After'));
    const seconds = retryAfter > 0 ? retryAfter : undefined;
    return new Refusal(`The server answered ${status} ${code}: ${message}`, status, code, seconds);
  }
}

function isPage(body: Partial<Record<keyof FeedPage, unknown>>): body is FeedPage {
  const { records, next_cursor, has_more, mode, as_of } = body;
  return (
    (mode === 'snapshot' || mode === 'incremental') &&
    typeof has_more === 'boolean' &&
    areTexts(next_cursor, as_of) &&
    Array.isArray(records) &&
    records.every(isRecord)
  );
}

function isRecord(record: FeedRecord | null): boolean {
  if (record?.operation === 'remove') return areTexts(record.id);
  return record?.operation === 'upsert' && areTexts(record.id, record.type, record.value);
}

function areTexts(...values: unknown[]): boolean {
  return values.every((value) => typeof value === 'string' && value !== '');
}
