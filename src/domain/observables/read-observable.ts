import { isObservableType } from '../entity-types.js';
import { splitId } from '../ids.js';
import { readAddress } from './addresses.js';
import { readDomain } from './hosts.js';
import { wrappedLink } from './link-wrappers.js';
import { type HashKind, type Observable, observableId } from './observable.js';
import { refang } from './refang.js';

export const MAX_URL_LENGTH = 8192;
const MAX_WRAPPERS = 5;

const HASH_KIND_BY_LENGTH = new Map<number, HashKind>([
  [32, 'md5'],
  [40, 'sha1'],
  [56, 'sha224'],
  [64, 'sha256'],
  [96, 'sha384'],
  [128, 'sha512'],
]);

const COULD_BE_OBSERVABLE = /[.:。．]|dot|[0-9a-f]{32}/i;
const HEXADECIMAL = /^[0-9a-f]+$/i;
const SSDEEP = /^\d{1,10}:[A-Za-z0-9/+]{6,64}:[A-Za-z0-9/+]{1,64}$/;
const ENCLOSED = /^(?:"(.*)"|'(.*)'|`(.*)`|“(.*)”|[^<>/]*<([^<>]*)>)$/;
const SCHEME = /^(?:https?|s?ftp|ftps|tftp|wss?|tcp|udp|tls|ssl|smb|ldaps?|rmi|irc|stratum\+(?:tcp|ssl)):\/\//i;
const HOST_AND_PORT = /^(?:\[([^\]]+)\]|([^:]+))(?::(\d{1,5}))?$/;
const PREFIX_OR_MASK = /^\/(?:\d{1,3}|255(?:\.\d{1,3}){3})$/;
const MAILBOX = /^(?:mailto:)?([\p{L}\p{M}\p{N}.!#$%&'*+=^_`{|}~-]{1,64})@([^@]+)$/iu;

/**
 * Refangs and normalises one value, for imports and queries alike.
 * Undefined when the whole text is not one address, domain, URL, hash or mailbox.
 */
export function readObservable(text: string): Observable | undefined {
  return read(text, MAX_WRAPPERS);
}

/** The observable of an id that carries its value. The ids of URLs and mailboxes are digests, and carry none. */
export function observableFromId(id: string): Observable | undefined {
  const parts = splitId(id);
  if (!parts || !isObservableType(parts.type)) return undefined;
  const observable = readObservable(parts.slug);
  return observable?.type === parts.type ? observable : undefined;
}

/** The address or domain that a URL or mailbox is at. */
export function hostOf(observable: Observable): Observable | undefined {
  return observable.host === undefined ? undefined : readHost(observable.host);
}

function read(text: string, wrappersLeft: number): Observable | undefined {
  if (text.length > 2 * MAX_URL_LENGTH || !COULD_BE_OBSERVABLE.test(text)) return undefined;
  const value = refang(text);
  const plain = readHash(value) ?? readHost(value);
  if (plain) return plain;
  if (SCHEME.test(value)) return readUrl(value, wrappersLeft);

  const enclosed = ENCLOSED.exec(value);
  if (enclosed) return wrappersLeft > 0 ? read(enclosed.slice(1).join(''), wrappersLeft - 1) : undefined;
  return readEndpoint(value) ?? readMailbox(value) ?? readWithoutScheme(value, wrappersLeft);
}

function readHash(value: string): Observable | undefined {
  const hashKind = HASH_KIND_BY_LENGTH.get(value.length);
  if (hashKind && HEXADECIMAL.test(value)) {
    const name = value.toLowerCase();
    return { id: observableId('hash', name), type: 'hash', name, hashKind };
  }
  if (!SSDEEP.test(value)) return undefined;
  return { id: observableId('hash', value), type: 'hash', name: value, hashKind: 'ssdeep' };
}

function readHost(value: string): Observable | undefined {
  const address = readAddress(value);
  if (address !== undefined) return { id: observableId('ip', address), type: 'ip', name: address };
  const domain = readDomain(value);
  return domain === undefined ? undefined : { id: observableId('domain', domain), type: 'domain', name: domain };
}

function readEndpoint(value: string): Observable | undefined {
  const [, inBrackets, bare, port] = HOST_AND_PORT.exec(value) ?? [];
  const host = readHost(inBrackets ?? bare ?? '');
  if (!host || port === undefined) return host;
  return Number(port) <= 65_535 ? { ...host, port: Number(port) } : undefined;
}

function readMailbox(value: string): Observable | undefined {
  const [, user, domain = ''] = MAILBOX.exec(value) ?? [];
  const host = readDomain(domain);
  if (user === undefined || host === undefined) return undefined;
  const name = `${user.toLowerCase()}@${host}`;
  return { id: observableId('email', name), type: 'email', name, host };
}

function readWithoutScheme(value: string, wrappersLeft: number): Observable | undefined {
  const hostEnd = value.search(/[/?]/);
  const [start, rest] = [value.slice(0, Math.max(hostEnd, 0)), value.slice(hostEnd)];
  const host = readHost(start) ?? readEndpoint(start);
  // A question mark at the end asks about the host; it starts no query string.
  if (!host || rest === '?') return host;
  if (host.port !== undefined && /^\/(?:tcp|udp)$/i.test(rest)) return host;
  if (host.type === 'ip' && host.port === undefined && PREFIX_OR_MASK.test(rest)) {
    const width = start.includes(':') ? 128 : 32;
    if (rest === `/${width}` || rest === '/255.255.255.255') return host;
    // A range is neither one address nor a URL.
    if (!(Number(rest.slice(1)) > width)) return undefined;
  }
  return readUrl(`http://${value}`, wrappersLeft);
}

function readUrl(value: string, wrappersLeft: number): Observable | undefined {
  const url = endsInOtherWords(value) ? null : URL.parse(value);
  if (!url?.hostname) return undefined;

  const link = wrappersLeft > 0 ? wrappedLink(url) : undefined;
  const target = link === undefined ? undefined : read(link, wrappersLeft - 1);
  if (target) return target.type === 'domain' ? readUrl(`http://${target.name}`, 0) : target;

  const hostname = url.hostname.toLowerCase().replace(/(?<!\.)\.+$/, '');
  if (!/^(?:[a-z0-9_-][a-z0-9_.-]*|\[.+\])$/.test(hostname)) return undefined;
  const user = url.username || url.password ? `${url.username}${url.password && `:${url.password}`}@` : '';
  const name = `${url.protocol}//${user}${hostname}${url.port && `:${url.port}`}${url.pathname}${url.search}`;
  const host = hostname.startsWith('[') ? readAddress(hostname.slice(1, -1)) : hostname;
  return { id: observableId('url', name), type: 'url', name, host };
}

/** Sources do list paths with spaces, but those end in a file name, which a sentence about a URL doesn't. */
function endsInOtherWords(value: string): boolean {
  if (!/\s/.test(value)) return false;
  const lastWord = value.slice(value.lastIndexOf(' ') + 1);
  if (/[^\S ]|\s\S{1,8}:\/\//.test(value) || !/\.[a-z0-9]{2,4}$/i.test(lastWord)) return true;
  return !/\.(?:zip|sh|py)$/i.test(lastWord) && readHost(lastWord) !== undefined;
}
