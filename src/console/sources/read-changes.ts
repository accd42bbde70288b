import type { SourceSettings } from '../../knowledge/index.js';
import { invalidField } from '../../platform/index.js';
import { type Credentials, kindOf, MASK, maskUrl, type SubscriptionSettings, urlOf } from '../../sources/index.js';
import type { SourceChanges } from './source.dto.js';

const UNIT_SECONDS: Record<string, number> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 };
const LONGEST_INTERVAL = 365 * 86_400;
const HEADER_NAME = /^(?!(?:host|connection|upgrade|expect|keep-alive|content-length|transfer-encoding)$)[\w-]{1,64}$/i;
const HEADER_VALUE = /^[ -~]+$/;

const refuse = (field: keyof SourceChanges, message: string): never => {
  throw invalidField(['body', field], message);
};

export function settingsIn({ trust, confidence, in_feed, max_tlp }: SourceChanges): Partial<SourceSettings> {
  return withoutUndefined({ trust, confidence, inFeed: in_feed, maxTlp: max_tlp });
}

/** The columns that a request changes, or a 422. No message quotes the URL or the credentials. */
export function subscriptionChangesIn(
  request: SourceChanges,
  held: SubscriptionSettings,
): Partial<SubscriptionSettings> {
  const kind = request.kind ?? held.kind;
  const isNewKind = kind !== held.kind;
  const { protocol, choosesMode, mode, leastIntervalSeconds = 1 } = kindOf({ kind });
  const heldUrl = urlOf(held);

  let url: string | null | undefined = request.url?.trim();
  if (url !== undefined && heldUrl !== undefined && url === maskUrl(heldUrl).masked) url = undefined;
  if (url !== undefined) checkUrl(url);
  if (protocol === 'none') url = url === undefined ? null : refuse('kind', 'A source with a URL needs a kind');
  const nextUrl = urlOf({ kind, url: url === undefined ? held.url : url });

  if (request.mode !== undefined && request.mode !== mode && (!choosesMode || request.mode === 'delta'))
    refuse('mode', `Should be ${choosesMode ? 'snapshot or window' : mode} for the kind ${kind}`);

  const hasMoved = originOf(nextUrl) !== originOf(heldUrl) && heldUrl !== undefined;
  const takesKey = protocol === 'nvd' || (nextUrl?.includes('{key}') ?? false);
  const credentials = readCredentials(request.credentials, takesKey);
  return withoutUndefined({
    kind: request.kind,
    url,
    enabled: request.enabled,
    mode:
      choosesMode && request.mode !== undefined && request.mode !== 'delta'
        ? request.mode
        : isNewKind
          ? null
          : undefined,
    interval_seconds:
      request.interval === undefined
        ? isNewKind
          ? null
          : undefined
        : readInterval(request.interval, leastIntervalSeconds),
    // Credentials are for the host that they were given for.
    credentials: credentials === undefined && hasMoved ? null : credentials,
  });
}

function originOf(url: string | undefined): string | undefined {
  return URL.parse(url ?? '')?.origin;
}

function checkUrl(url: string): void {
  if (!/^https?:\/\/[^/\s\\][^\s\\]*$/i.test(url) || !URL.canParse(url))
    refuse('url', 'Should be an http or https URL');
  if (/[{}]/.test(new URL(url).host)) refuse('url', 'Should have no placeholder in its host');
  if (url.includes(MASK)) refuse('url', `Has a masked part (${MASK}): give the whole URL`);
}

function readInterval(interval: number | string, least: number): number {
  const [, amount, unit = ''] = /^(\d+) ?([smhd]?)$/.exec(String(interval).trim().toLowerCase()) ?? [];
  const seconds = Number(amount) * (UNIT_SECONDS[unit] ?? 1);
  if (seconds >= least && seconds <= LONGEST_INTERVAL) return seconds;
  return refuse('interval', `Should be from ${least} s to 365 d, in seconds or such as "30m", "6h" or "7d"`);
}

function readCredentials(given: SourceChanges['credentials'], takesKey: boolean): Credentials | null | undefined {
  if (given === undefined || given === null) return given;
  const credentials =
    typeof given === 'string' ? { [takesKey ? 'key' : 'token']: given.trim() } : withoutUndefined(given);
  const { key, token, headers = {} } = credentials as Credentials;
  if (key !== undefined && !takesKey)
    refuse('credentials', 'A key needs {key} in the URL; for a header, give a token or headers');
  if (!Object.keys(headers).every((name) => HEADER_NAME.test(name)))
    refuse('credentials', 'Has a header name that cannot be sent');
  if (![key, token, ...Object.values(headers)].every((value) => value === undefined || HEADER_VALUE.test(value)))
    refuse('credentials', 'A key, token or header should be printable ASCII');
  return Object.keys(credentials).length > 0 ? credentials : null;
}

function withoutUndefined<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}
