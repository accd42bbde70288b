import { setTimeout as sleep } from 'node:timers/promises';
import type { FeedPage, FeedRecord } from '../../ioc-feed/index.js';
import { printable } from '../printable.js';
import type { Selection } from './dataset.js';

const RETRIED_STATUSES = [429, 500, 502, 503, 504];
const LONGEST_BACKOFF_SECONDS = 30;
const REPLY_TIMEOUT_MS = 120_000;

interface ClientOptions {
  readonly url: string;
  readonly key: string;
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
    const { url: base, limit, patienceSeconds, notify } = this.options;
    const url = new URL('v2/ioc-feed', base.replace(/\/?$/, '/'));
    for (const [name, value] of Object.entries({ ...query, limit })) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    for (let attempt = 0, waited = 0; ; attempt++) {
      const reply = await this.get(url);
      if (!(reply instanceof Refusal)) return reply;
      const seconds = reply.retryAfterSeconds ?? Math.min(2 ** attempt, LONGEST_BACKOFF_SECONDS);
      waited += seconds;
      if (waited > patienceSeconds || (reply.status && !RETRIED_STATUSES.includes(reply.status))) throw reply;
      notify(`${reply.message} Trying again in ${seconds} s.`);
      await sleep(seconds * 1000);
    }
  }

  private async get(url: URL): Promise<FeedPage | Refusal> {
    let response: Response;
    let body: Record<string, unknown>;
    try {
      response = await fetch(url, {
        headers: { Authorization: `ApiKey ${this.options.key}` },
        redirect: 'manual',
        signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
      });
      body = objectIn(await response.text());
    } catch (error) {
      const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      return new Refusal(`Cannot reach ${url.origin}: ${message || code}.`);
    }
    const { status, headers } = response;
    if (status === 200) return isPage(body) ? body : new Refusal(`${url.origin} did not answer with a feed page.`, 200);
    const { error_code: code = response.statusText, message = 'No reason was given.' } = body as Record<string, string>;
    const retryAfter = Number(headers.get('Retry-After'));
    const seconds = retryAfter > 0 ? retryAfter : undefined;
    return new Refusal(`The server answered ${status} ${code}: ${message}`, status, code, seconds);
  }
}

/** A proxy's error page is no JSON. */
function objectIn(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text)) as Record<string, unknown>;
  } catch {
    return {};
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
