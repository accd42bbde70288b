import { unescape } from 'node:querystring';
import { DEFAULT_FEEDS } from '../kinds/default-subscriptions.js';
import { type Kind, KINDS } from '../kinds/kinds.js';
import type { Credentials } from '../subscription.js';

export const MASK = '***';
/** Anything shorter turns up in ordinary text. */
const SHORTEST_SECRET = 6;
const URL_PIECES = /^(\w+:\/\/)(?:([^/?#]*)@)?([^/?#]*)([^?#]*)(?:\?([^#]*))?/;
const BEFORE_A_SECRET = /^(?:exports|(?:api|auth)?[-_]?keys?|tokens?|secrets?|auth)$/i;
const PUBLIC_URLS = new Set([...Object.values<Kind>(KINDS), ...DEFAULT_FEEDS].map(({ url }) => url));

/** A URL with whatever may be a secret masked: its user, the values of its query, and keys in its path. */
export function maskUrl(url: string): { masked: string; secrets: string[] } {
  const secrets: string[] = [];
  if (PUBLIC_URLS.has(url)) return { masked: url, secrets };
  const hide = (text: string): string => {
    if (text === '{key}' || text === '') return text;
    secrets.push(text);
    return MASK;
  };
  const [, scheme = '', user, host = '', path = '', query] = URL_PIECES.exec(url) ?? [];
  const segments = path.split('/');
  const maskedPath = segments.map((segment, at) => {
    const before = segments[at - 1] ?? '';
    if (BEFORE_A_SECRET.test(before) && at < segments.length - 1) return hide(segment);
    return before === 'collections' ? segment : segment.replace(/[^.]+/g, (word) => (isKey(word) ? hide(word) : word));
  });
  const maskedQuery = query?.split('&').map((pair) => {
    const at = pair.indexOf('=') + 1;
    return at > 0 || isKey(pair) ? pair.slice(0, at) + hide(pair.slice(at)) : pair;
  });
  const maskedUser = user === undefined ? '' : `${user.split(':').map(hide).join(':')}@`;
  const masked = scheme + maskedUser + host + maskedPath.join('/') + (maskedQuery ? `?${maskedQuery.join('&')}` : '');
  return { masked, secrets };
}

function isKey(word: string): boolean {
  const isMixed = (piece: string): boolean => piece.length >= 8 && /\d/.test(piece) && /[a-z]/i.test(piece);
  return /[^-_]{24}/.test(word) || word.split(/[-_]/).some(isMixed) || /secret/i.test(word);
}

export function basicToken(username = '', password = ''): string {
  return Buffer.from(`${username}:${password}`).toString('base64');
}

/** All that must not leave a source's own host, in each spelling in which a publisher could send it back. */
export class Secrets {
  private readonly spellings: string[];

  constructor(url: string, credentials: Credentials | null) {
    const { key, token, username, password, headers = {} } = credentials ?? {};
    const headerWords = Object.values(headers).flatMap((value) => [value, value.split(' ').at(-1)]);
    const basic = (username ?? password) && basicToken(username, password);
    const given = [key, token, password, basic, ...headerWords, ...maskUrl(url).secrets];
    this.spellings = given
      .filter((secret): secret is string => (secret?.length ?? 0) >= SHORTEST_SECRET)
      .flatMap((secret) => [secret, encodeURIComponent(secret), unescape(secret)])
      .sort((a, b) => b.length - a.length);
  }

  areIn(text: string): boolean {
    return this.spellings.some((secret) => text.includes(secret));
  }

  scrub(text: string): string {
    // A JSON parser quotes a few characters around a fault, which may be only a piece of a secret.
    const unquoted = text.replace(/, (?:\.{3})?".*"(?:\.{3})? is not valid JSON/s, '');
    return this.spellings.reduce((rest, secret) => rest.replaceAll(secret, MASK), unquoted);
  }
}
