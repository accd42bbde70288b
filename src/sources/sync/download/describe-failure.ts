import { STATUS_CODES } from 'node:http';
import { SyncFailure } from '../sync-failure.js';

const NETWORK_CAUSES: readonly [RegExp, string][] = [
  [/TIMEOUT|TIMEDOUT|TimeoutError/, 'timed out'],
  [/ENOTFOUND|EAI_/, 'the name could not be resolved'],
  [/ECONNREFUSED/, 'the connection was refused'],
  [/SOCKET|ECONNRESET|EPIPE|LENGTH_MISMATCH|PREMATURE|^Z_|^HPE_/, 'the download was cut off or damaged'],
  [/CERT|TLS|SSL|SIGNATURE/, 'no trusted TLS connection could be made'],
  [/UND_ERR_ABORTED|UND_ERR_PRX/, 'the proxy refused the connection'],
  [/ENOSPC|EDQUOT/, 'the temporary folder is full'],
];

/** Only an error's code is quoted: its message can hold a URL or a header. */
export function networkFailure(error: unknown, host: string): SyncFailure {
  if (error instanceof SyncFailure) return error;
  const { code, name } = error as NodeJS.ErrnoException;
  const label = typeof code === 'string' ? code : name;
  const cause = NETWORK_CAUSES.find(([pattern]) => pattern.test(label))?.[1] ?? 'the request failed';
  return new SyncFailure(`${host}: ${cause} (${label})`);
}

export function statusFailure(status: number, host: string, retryAfterMs: number | undefined): SyncFailure {
  const hint = {
    401: ': check the credentials',
    403: ': access is refused or throttled',
    429: ': throttled',
  }[status];
  const wait = retryAfterMs === undefined ? '' : `; it asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s`;
  return new SyncFailure(`${host} answered HTTP ${status} ${STATUS_CODES[status] ?? ''}${hint ?? ''}${wait}`, {
    status,
    retryAfterMs,
  });
}

/** `Retry-After` is in seconds or is a date. GitHub gives the end of its window instead. */
export function retryAfterOf(header: (name: string) => string | undefined, nowMs: number): number | undefined {
  const retryAfter = header('retry-after') ?? '';
  if (/^\d+$/.test(retryAfter)) return Number(retryAfter) * 1000;
  const windowEnd = header('x-ratelimit-remaining') === '0' ? Number(header('x-ratelimit-reset')) * 1000 : NaN;
  const until = Date.parse(retryAfter) || windowEnd;
  return Number.isNaN(until) ? undefined : Math.max(0, until - nowMs);
}
