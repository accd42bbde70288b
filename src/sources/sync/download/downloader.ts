import { unescape } from 'node:querystring';
import { pipeline, type Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { type Clock, SERVICE_NAME, SERVICE_VERSION } from '../../../platform/index.js';
import type { Credentials } from '../subscription.js';
import { SyncFailure } from '../sync-failure.js';
import type { SyncLimits } from '../sync-limits.js';
import type { Connections } from './connections.js';
import { networkFailure, retryAfterOf, statusFailure } from './describe-failure.js';
import { saveStream } from './save-stream.js';
import { basicToken, type Secrets } from './secrets.js';

const MOST_REDIRECTS = 5;
const MOST_ATTEMPTS = 3;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

type Headers = Record<string, string | undefined>;

/** What makes a request conditional. */
export interface Validators {
  readonly etag?: string | undefined;
  readonly lastModified?: string | undefined;
}

export interface DownloadOptions {
  readonly accept?: string;
  readonly maxBytes?: number;
  readonly silenceMs?: number;
  readonly validators?: Validators | undefined;
  /** Sent to the source's own host only, as its credentials are. */
  readonly secretHeaders?: Headers;
}

export interface Download {
  readonly path: string;
  readonly bytes: number;
  /** The publisher answered a conditional request with 304, and there is no file. */
  readonly unchanged: boolean;
  readonly validators: Validators;
  readonly header: (name: string) => string | undefined;
}

export interface DownloaderOptions {
  /** The source's own URL. */
  readonly home: URL;
  readonly credentials: Credentials | null;
  readonly secrets: Secrets;
  readonly connections: Connections;
  readonly limits: SyncLimits;
  readonly clock: Clock;
  readonly signal: AbortSignal;
}

/** Downloads the files of one source. */
export class Downloader {
  constructor(private readonly options: DownloaderOptions) {}

  async save(url: URL, path: string, options: DownloadOptions = {}): Promise<Download> {
    const { limits, signal } = this.options;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.follow(url, path, options);
      } catch (error) {
        signal.throwIfAborted();
        const wait = error instanceof SyncFailure ? error.reply.retryAfterMs : undefined;
        if (wait === undefined || wait > limits.shortWaitMs || attempt === MOST_ATTEMPTS) throw error;
        await sleep(wait, undefined, { signal });
      }
    }
  }

  private async follow(first: URL, path: string, options: DownloadOptions): Promise<Download> {
    const { home, secrets, limits, clock } = this.options;
    const signal = AbortSignal.any([this.options.signal, AbortSignal.timeout(limits.downloadMs)]);
    let url = first;
    let atHome = true;
    try {
      for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        atHome &&= isSameHost(home, url);
        if (!atHome && secrets.areIn(url.href)) {
          throw new SyncFailure(
            `refused a redirect that would pass a secret or a query value on to ${url.host}; if that host is trusted, use it in the URL`,
          );
        }
        const { statusCode, headers, body } = await this.send(url, atHome, options, signal);
        const header = (name: string): string | undefined => [headers[name]].flat()[0];
        const validators = { etag: header('etag'), lastModified: header('last-modified') };
        if (statusCode === 200) {
          const limit = options.maxBytes ?? limits.fileBytes;
          const tooLarge = new SyncFailure(
            `${url.host}: the download is larger than the limit of ${limit / 2 ** 20} MiB`,
          );
          const bytes = await saveStream(decoded(body, header('content-encoding')), path, limit, tooLarge);
          return { path, bytes, unchanged: false, validators, header };
        }
        await body.dump();
        if (statusCode === 304 && options.validators)
          return { path, bytes: 0, unchanged: true, validators: options.validators, header };
        if (!REDIRECTS.has(statusCode)) throw statusFailure(statusCode, url.host, retryAfterOf(header, clock.realMs()));
        url = redirectTarget(url, header('location'));
      }
    } catch (error) {
      throw networkFailure(error, url.host);
    }
    throw new SyncFailure(`${first.host}: more than ${MOST_REDIRECTS} redirects`);
  }

  private async send(
    url: URL,
    atHome: boolean,
    { accept = '*/*', silenceMs = this.options.limits.silenceMs, validators, secretHeaders }: DownloadOptions,
    signal: AbortSignal,
  ): Promise<Dispatcher.ResponseData> {
    if (!/^https?:$/.test(url.protocol)) throw new SyncFailure('refused a link or redirect that is not HTTP or HTTPS');
    const headers = {
      'user-agent': `${SERVICE_NAME.replaceAll(' ', '-')}/${SERVICE_VERSION}`,
      accept,
      'accept-encoding': 'gzip',
      'if-none-match': validators?.etag,
      'if-modified-since': validators?.lastModified,
      ...(atHome && { ...secretHeaders, ...this.credentialHeaders() }),
    };
    const dispatcher = await this.options.connections.to(url);
    const timeouts = { headersTimeout: silenceMs, bodyTimeout: silenceMs };
    const target = { origin: url.origin, path: url.pathname + url.search };
    return dispatcher.request({ method: 'GET', ...target, headers, signal, ...timeouts });
  }

  private credentialHeaders(): Headers {
    const { home, credentials } = this.options;
    const {
      token,
      username = unescape(home.username),
      password = unescape(home.password),
      headers,
    } = credentials ?? {};
    const basic = username || password ? `Basic ${basicToken(username, password)}` : undefined;
    const own = Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value] as const);
    return { authorization: token ? `Bearer ${token}` : basic, ...Object.fromEntries(own) };
  }
}

/** The same origin, or its upgrade to HTTPS. */
function isSameHost(home: URL, url: URL): boolean {
  return url.origin === home.origin || (url.protocol === 'https:' && url.host === home.host);
}

function redirectTarget(from: URL, location: string | undefined): URL {
  const target = location === undefined ? null : URL.parse(location, from.href);
  if (!target) throw new SyncFailure(`${from.host} sent a redirect that leads nowhere`);
  if (from.protocol === 'https:' && target.protocol === 'http:')
    throw new SyncFailure(`refused a redirect of ${from.host} from HTTPS to HTTP`);
  return target;
}

function decoded(body: Readable, encoding: string | undefined): Readable {
  // A failure reaches the reader through the last stream.
  return encoding?.toLowerCase() === 'gzip' ? pipeline(body, createGunzip(), () => undefined) : body;
}
