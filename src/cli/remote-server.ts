const REPLY_TIMEOUT_MS = 120_000;

export interface RemoteReply {
  readonly response: Response;
  readonly body: Record<string, unknown>;
}

/** The service that a command asks over HTTP, with the key in TIS_API_KEY. */
export class RemoteServer {
  readonly origin: string;
  private readonly base: string;
  private readonly authorization: string;

  constructor(url: string) {
    const key = process.env.TIS_API_KEY?.trim();
    if (!key || !/^[!-~]+$/.test(key)) throw new Error('Set TIS_API_KEY to an API key, as <key_id>:<secret>.');
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
      throw new Error('--url must be an address that starts with http:// or https://.');
    }
    this.origin = new URL(url).origin;
    this.base = url.replace(/\/?$/, '/');
    this.authorization = `ApiKey ${key}`;
  }

  /** A GET, or with a body a POST. It throws only when no whole reply comes. */
  async ask(path: string, sent?: object): Promise<RemoteReply> {
    try {
      const response = await fetch(new URL(path, this.base), {
        method: sent ? 'POST' : 'GET',
        headers: { Authorization: this.authorization, ...(sent && { 'Content-Type': 'application/json' }) },
        body: sent && JSON.stringify(sent),
        redirect: 'manual',
        signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
      });
      return { response, body: objectIn(await response.text()) };
    } catch (error) {
      const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      throw new Error(`Cannot reach ${this.origin}: ${message || code}.`, { cause: error });
    }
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
