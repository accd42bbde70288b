import { type Identity, readCve } from '../ids.js';
import { addressNumber, type Observable, readAddressRange, readObservable, refang } from '../observables/index.js';
import { readsAsDomain, readsAsVersion, type Surroundings } from './host-context.js';
import { isOrdinaryWord } from './ordinary-words.js';
import type { Span } from './words.js';
import { isStopWord } from './search-terms.js';

export interface ValueMention<Value extends Identity = Identity> extends Span {
  readonly entity: Value;
}

// These patterns only find where a value stands; `readObservable` says what it is. Every repetition in them is
// bounded, or else consumed once and for all, so the time taken is linear in the text.
const bracketed = (inside: string): string =>
  String.raw`(?: [\[({](?:${inside})[\])}] ?|[\[({]{1,2} ?(?:${inside}) ?[\])}]{1,2})`;
const DOT = String.raw`(?:${bracketed('\\.|dot')}|\.\](?=\w)|\\?\.|\[\.| dot )`;
const AT = `(?:@|${bracketed('@|at')})`;
const LETTER = String.raw`\w\u00c0-\u024f\u0370-\u052f`;
const LABEL = String.raw`[${LETTER}][${LETTER}\-\u00ad\u200b]{0,62}`;
const COLON = String.raw`(?::|\[:\])`;
const SCHEME = String.raw`(?:h[tx*_]{2}[px]s?|\[h[tx]{2}ps?\]|h\[(?:tt|xx)\]ps?|meows?|s?f[tx]ps?|tftp|wss?|tcp|udp|smb|ldaps?|rmi|stratum\+tcp)(?:${COLON}(?:\\?\/\\?\/|\[\/\/\])|\[:\/\/\])`;
const HOST = `${LABEL}(?:${DOT}${LABEL}){1,40}`;
const MAILBOX_NAME = String.raw`[\w][\w%+\-]{0,63}(?:(?:\.|\[\.\])[\w%+\-]{1,63}){0,5}`;

const NETWORK_VALUE = new RegExp(
  String.raw`(?:(?<![${LETTER}])|(?<=%2F%2F))(?:(${SCHEME})(?:[\w.%\-]{1,64}(?::[^\s@/]{0,64})?@)?(?:${HOST}|\[[0-9a-f:.]{2,45}\]|\d{8,10})|(?<![\w][%+\-])(?:(${MAILBOX_NAME}${AT})?(${HOST})))`,
  'gi',
);
const PORT = new RegExp(String.raw`${COLON}\d{1,5}(?![\w.]\w|\w)`, 'y');
const PATH =
  /(?:\\?\/|\[\/\]|\?(?=\w))(?:(?!\]\(|[,;]\[?h[tx]{2}ps?[:[]|(?:;|&&)(?:\.\/|(?:chmod|cd|rm|(?:ba)?sh|curl|wget|busybox|echo|start)\s))[^\s|<>"`“”‘’…\u3000-\u303f\uff00-\uffef])*/iy;
const PATH_IN_A_CELL = new RegExp(PATH.source.replace('[^', '[^,'), PATH.flags);
const IPV6 = new RegExp(
  String.raw`(?<![\w:])(?:[0-9a-f]{1,4}|(?=::))(?:${COLON}[0-9a-f]{0,4}){2,8}(?:\.\d{1,3}){0,3}(?![\w])`,
  'gi',
);
const HASH = /(?<![a-z0-9])(?:[0-9a-f]{32,128}(?![a-z0-9])|\d{1,8}:[a-z0-9/+]{16,64}:[a-z0-9/+]{6,64})/gi;
const SIGN_OF_A_HASH = /[a-z0-9/+]{16}/i;
const CVE = /(?<![\p{L}\p{N}])cve[ _\p{Pd}\u2212\u00a0]{0,3}\d{4}[\s_\p{Pd}\u2212]{1,3}\d{4,19}(?!\d)/giu;

/** Every network value has one of these in its first or second word. */
const SIGN_OF_A_HOST = /\.[^\s.]|[[({] ?(?:\.|dot|at|@)| dot |:\/\/|@/gi;
const JSON_VALUE = /": ?"[^"\\]*(?:\\.[^"\\]*)*/g;
const CLOSERS: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };
const NAMES_ANOTHER_DIGEST =
  /\b(?:commit|revision|guid|uuid|token|session|request.?id|trace.?id|api.?key|key|ja3s?|imphash)(?: id| is| was)?["']?[\s:="']{1,3}$/i;

function around(text: string, start: number, end: number): Surroundings {
  return { before: text.slice(Math.max(0, start - 32), start), after: text.slice(end, end + 20) };
}

export function findCves(text: string): ValueMention[] {
  return [...text.matchAll(CVE)].flatMap(({ 0: written, index }) => {
    const entity = readCve(written.replace(/^cve(?=\d)/i, 'CVE-'));
    return entity ? [{ start: index, end: index + written.length, entity }] : [];
  });
}

/** Addresses, domains, URLs, hashes and mailboxes, defanged or not, in the order of the text. */
export function findObservables(text: string): ValueMention<Observable>[] {
  const plain = withoutEscapedBreaks(text);
  return withoutOverlaps([...findNetworkValues(plain), ...findIpv6(plain), ...findHashes(plain)]);
}

/** Blanks `\n` and `\t` in the values of a JSON alert, keeping offsets. In a Windows path they begin a name. */
function withoutEscapedBreaks(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(JSON_VALUE, (value) =>
    /\b[A-Z]:\\\w/.test(value) ? value : value.replace(/\\./g, (escape) => (/[nrt"]/.test(escape) ? '  ' : escape)),
  );
}

/** In the order of the text; of two that overlap, the one that starts first, then the longer. */
export function withoutOverlaps<Found extends Span>(spans: Found[]): Found[] {
  let reached = 0;
  return spans
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => start >= reached && (reached = end) > 0);
}

function findNetworkValues(text: string): ValueMention<Observable>[] {
  const found: ValueMention<Observable>[] = [];
  let lastVersionEnd = -Infinity;
  NETWORK_VALUE.lastIndex = 0;
  for (let match = nextNetworkValue(text); match; match = nextNetworkValue(text)) {
    const [written, scheme, mailbox] = match;
    const start = match.index;
    const hostEnd = start + written.length;
    if (scheme === undefined && mailbox === undefined) {
      const addresses = addressesIn(text, start, hostEnd);
      if (addresses) {
        found.push(...addresses);
        continue;
      }
    }
    const head = readHead(text, start, hostEnd);
    if (!head) continue;
    const plain = text.slice(start, head.end);
    if (scheme === undefined && !/[[\](){} ]/.test(plain)) {
      const surroundings = around(text, start, head.end);
      if (head.entity.type === 'domain' && !readsAsDomain(plain, surroundings)) continue;
      const followsVersion =
        start - lastVersionEnd < 12 && /^(?:,|,? (?:and|or|to|through|-)|) ?$/.test(text.slice(lastVersionEnd, start));
      if (head.entity.type === 'ip' && (followsVersion || readsAsVersion(plain, surroundings))) {
        lastVersionEnd = head.end;
        continue;
      }
    }
    if (head.entity.type === 'email' || head.end < hostEnd) {
      found.push(head);
      continue;
    }
    const { mention, consumed } = withPortAndPath(text, head, scheme !== undefined);
    if (mention) found.push(mention);
    NETWORK_VALUE.lastIndex = consumed;
  }
  return found;
}

/** Skips the prose before the next sign of a host, over which the full pattern would be slow. */
function nextNetworkValue(text: string): RegExpExecArray | null {
  const from = NETWORK_VALUE.lastIndex;
  SIGN_OF_A_HOST.lastIndex = from;
  const sign = SIGN_OF_A_HOST.exec(text);
  if (!sign) return null;
  let start = sign.index - 2;
  while (start > from && text.charCodeAt(start) > 32) start--;
  NETWORK_VALUE.lastIndex = Math.max(from, start);
  return NETWORK_VALUE.exec(text);
}

/** Addresses run together with something else: `192.0.2.1-192.0.2.9`, or tcpdump's `192.0.2.1.443`. */
function addressesIn(text: string, start: number, end: number): ValueMention<Observable>[] | undefined {
  if (end - start > 31 || text.charCodeAt(start) > 57) return undefined;
  const [, first, second] =
    /^(\d{2,3}(?:\.\d{1,3}){3})(?:-(\d{1,3}(?:\.\d{1,3}){3})|\.\d{2,5})$/.exec(text.slice(start, end)) ?? [];
  if (first === undefined || readsAsVersion(first, around(text, start, end))) return undefined;
  const spans = [{ start, end: start + first.length }, ...(second ? [{ start: end - second.length, end }] : [])];
  return spans.flatMap((span) => mentionAt(text, span.start, span.end) ?? []);
}

function mentionAt(text: string, start: number, end: number): ValueMention<Observable> | undefined {
  const entity = readObservable(text.slice(start, end).replaceAll('&amp;', '&'));
  return entity && { start, end, entity };
}

/** The value up to the end of its host, less the first word of a next sentence that runs on from it. */
function readHead(text: string, start: number, end: number): ValueMention<Observable> | undefined {
  const written = text.slice(start, end);
  const [, name, ending = ''] = /^(\w+) (?:dot|\(\.\)) (\w+)$/i.exec(written) ?? [];
  const isProse =
    name !== undefined && (isStopWord(name) || (isOrdinaryWord(name) && isOrdinaryWord(ending) && ending !== 'net'));
  if (isProse || isStopWord(ending)) return undefined;
  const runOn = /(?<=\.(?:[a-z]{2,6}|\d{1,3})|\][a-z\d]{1,6})(?:\.[A-Z][a-z]+|[-_]+|--\w+)$/.exec(written);
  return (runOn && mentionAt(text, start, start + runOn.index)) ?? mentionAt(text, start, end);
}

function withPortAndPath(
  text: string,
  head: ValueMention<Observable>,
  hasScheme: boolean,
): { mention?: ValueMention<Observable>; consumed: number } {
  PORT.lastIndex = head.end;
  const portEnd = PORT.test(text) ? PORT.lastIndex : head.end;
  // A URL that begins a cell of a CSV row ends with that cell.
  const pattern = text.charAt(head.start - 1) === ',' ? PATH_IN_A_CELL : PATH;
  pattern.lastIndex = portEnd;
  const path = pattern.exec(text)?.[0] ?? '';
  const end = portEnd + lengthWithoutPunctuation(path);
  if (!hasScheme) {
    const rest = text.slice(portEnd, end);
    // A range is not an address, but firewalls also write a port, and people a second value, after a slash.
    if (head.entity.type === 'ip' && isNetwork(head.entity.name, rest)) return { consumed: end };
    const isNoPath = rest.length < 2 || (head.entity.type === 'ip' && /^\/[\d.]+(?:\(.*)?$/.test(refang(rest)));
    if (isNoPath) return { mention: head, consumed: portEnd };
  }
  return { mention: mentionAt(text, head.start, end) ?? head, consumed: portEnd + path.length };
}

/** `192.0.2.128/25` is a network, where `192.0.2.7/24` is a host in one. */
function isNetwork(address: string, rest: string): boolean {
  if (!/^\/\d{1,2}$/.test(rest)) return false;
  const range = readAddressRange(address + rest);
  return address.endsWith('.0') || (range?.first === addressNumber(address) && range.last > range.first);
}

/** How much of a path is left without the sentence's punctuation and brackets that were opened before it. */
function lengthWithoutPunctuation(path: string): number {
  const open: string[] = [];
  let length = 0;
  for (let at = 0; at < path.length; at++) {
    const character = path.charAt(at);
    if ('([{'.includes(character)) open.push(character);
    else if (character in CLOSERS && open.pop() === undefined) break;
    if (!`.,;:!?'*|\\([{`.includes(character)) length = at + 1;
  }
  return length;
}

function findIpv6(text: string): ValueMention<Observable>[] {
  if (!/:[0-9a-f\]]{0,5}\[?:/i.test(text)) return [];
  return [...text.matchAll(IPV6)].flatMap(({ 0: written, index }) => {
    const value = /[^:]:$/.test(written) ? written.slice(0, -1) : written;
    // `Add::Face` and `a[1::2]` are code.
    if (!/[0-9a-f]{3}/i.test(value) || !/\d/.test(value)) return [];
    return mentionAt(text, index, index + value.length) ?? [];
  });
}

function findHashes(text: string): ValueMention<Observable>[] {
  if (!SIGN_OF_A_HASH.test(text)) return [];
  return [...text.matchAll(HASH)].flatMap(({ 0: written, index }) => {
    if (!/[a-z]/i.test(written) || !/\d/.test(written)) return [];
    if (NAMES_ANOTHER_DIGEST.test(text.slice(Math.max(0, index - 24), index))) return [];
    return mentionAt(text, index, index + written.length) ?? [];
  });
}
