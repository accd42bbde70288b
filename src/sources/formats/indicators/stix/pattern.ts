import { type Observable, readObservable } from '../../../../domain/index.js';
import { notAnIndicator, readStatedUrl, readWithPort } from '../values.js';

type Node =
  | { readonly kind: 'equals'; readonly path: string; readonly values: readonly string[] }
  /** A comparison that names no single value, such as LIKE or NOT. */
  | { readonly kind: 'other'; readonly path: string }
  /** `all` holds within one observation; `sequence` needs several observations. */
  | { readonly kind: 'any' | 'all' | 'sequence'; readonly children: readonly Node[] };

/** Each group is one thing: a value, or the hashes of one file. */
export type PatternReading =
  { readonly groups: readonly (readonly Observable[])[] } | { readonly refusal: string; readonly malformed?: true };

const TOKEN =
  /\s*([a-z][\w-]*:(?:[\w.-]|'[^']*'|\[[*\d]+\])+|[thb]?'(?:[^'\\]|\\.)*'|[<>!]=|<>|[=<>[\](),]|[\w.+-]+)/isy;
const MAX_DEPTH = 32;
const MAX_PATTERN_LENGTH = 1_000_000;

const VALUE_PATH =
  /^(?:(?:ipv[46]-addr|domain-name|url|email-addr|hostname):value|network-traffic:(?:src|dst)_ref\.value|email-message:(?:from|sender)_ref\.value)$/;
const HASH_PATH = /^(?:file|artifact):hashes\.(?:md5|sha-?(?:1|224|256|384|512)|ssdeep)$/;
const PORT_PATH = /^network-traffic:(?:src|dst)_port$/;
/** Conditions that describe the value beside them and don't narrow it: a hash names its file whatever else is said. */
const DESCRIBING_PATH =
  /^(?:network-traffic:(?:(?:src|dst)_(?:ref\.type|port)|protocols.*)|file:.*|email-(?:addr|message):.*display_name)$/;

class Unreadable extends Error {}

/** The values of which any one, seen alone, satisfies a STIX pattern. */
export function readPattern(pattern: string): PatternReading {
  let root: Node;
  try {
    root = new PatternParser(pattern).parse();
  } catch (error) {
    if (error instanceof Unreadable) return { refusal: 'unreadable STIX pattern', malformed: true };
    throw error;
  }
  const groups = groupsOf(root, undefined);
  if (groups.length > 0) return { groups };
  if (!namesAValue(root)) return { refusal: 'a kind of value that is not kept' };
  if (root.kind === 'equals') return { refusal: notAnIndicator(root.values[0]).skipped };
  return { refusal: 'a pattern that needs several conditions at once' };
}

function namesAValue(node: Node): boolean {
  if ('children' in node) return node.children.some(namesAValue);
  return node.kind === 'equals' && (VALUE_PATH.test(node.path) || HASH_PATH.test(node.path));
}

function onlyDescribes(node: Node): boolean {
  return 'children' in node
    ? node.children.every(onlyDescribes)
    : DESCRIBING_PATH.test(node.path) && !namesAValue(node);
}

function groupsOf(node: Node, port: string | undefined): Observable[][] {
  if (node.kind === 'any') return node.children.flatMap((child) => groupsOf(child, port));
  if (node.kind === 'equals' && namesAValue(node)) {
    const read =
      node.path === 'url:value' ? readStatedUrl : port ? (value: string) => readWithPort(value, port) : readObservable;
    return node.values
      .map((value) => read(value))
      .filter((value) => value !== undefined)
      .map((value) => [value]);
  }
  if (node.kind !== 'all') return [];

  const conditions = node.children.flatMap((child) => (child.kind === 'all' ? child.children : child));
  const deciding = conditions.filter((child) => !onlyDescribes(child));
  const ports = conditions.flatMap((child) =>
    child.kind === 'equals' && PORT_PATH.test(child.path) ? child.values : [],
  );
  const groups = deciding.flatMap((child) => groupsOf(child, ports.length === 1 ? ports[0] : port));
  const areHashes = groups.flat().every(({ type }) => type === 'hash');
  if (!areHashes && conditions.some((child) => 'path' in child && child.path.startsWith('file:'))) return [];
  if (deciding.length === 1) return groups;
  return groups.length > 0 && deciding.every((child) => child.kind === 'equals' && HASH_PATH.test(child.path))
    ? [groups.flat()]
    : [];
}

class PatternParser {
  private readonly tokens: string[] = [];
  private at = 0;

  constructor(pattern: string) {
    if (pattern.length > MAX_PATTERN_LENGTH) throw new Unreadable();
    const text = pattern.trim();
    for (TOKEN.lastIndex = 0; TOKEN.lastIndex < text.length;) {
      const token = TOKEN.exec(text)?.[1];
      if (token === undefined) throw new Unreadable();
      this.tokens.push(token);
    }
  }

  parse(): Node {
    const root = this.expression(false, 0);
    if (this.at < this.tokens.length) throw new Unreadable();
    return root;
  }

  private expression(inObservation: boolean, depth: number): Node {
    if (depth > MAX_DEPTH) throw new Unreadable();
    const conjunction = (): Node =>
      this.joined('AND', inObservation ? 'all' : 'sequence', () => this.operand(inObservation, depth));
    return this.joined('FOLLOWEDBY', 'sequence', () => this.joined('OR', 'any', conjunction));
  }

  private joined(word: string, kind: 'any' | 'all' | 'sequence', read: () => Node): Node {
    const children: [Node, ...Node[]] = [read()];
    while (this.take(word)) children.push(read());
    return children.length === 1 ? children[0] : { kind, children };
  }

  private operand(inObservation: boolean, depth: number): Node {
    const close = this.take('(') ? ')' : !inObservation && this.take('[') ? ']' : undefined;
    if (!close && inObservation) return this.comparison();
    if (!close) throw new Unreadable();
    const node = this.expression(inObservation || close === ']', depth + 1);
    if (!this.take(close)) throw new Unreadable();
    return inObservation ? node : this.qualified(node);
  }

  private qualified(node: Node): Node {
    let repeats = false;
    for (;;) {
      if (this.take('REPEATS')) repeats = true;
      else if (this.take('START')) this.next();
      else if (!this.take('WITHIN')) return repeats ? { kind: 'sequence', children: [node] } : node;
      this.next();
      this.next();
    }
  }

  private comparison(): Node {
    const exists = this.take('EXISTS');
    const path = this.next().toLowerCase().replaceAll("'", '');
    if (!path.includes(':')) throw new Unreadable();
    if (exists) return { kind: 'other', path };
    const negated = this.take('NOT');
    const operator = this.next().toUpperCase();
    const isSet = this.take('(');
    const literals = [this.next()];
    while (isSet && this.take(',')) literals.push(this.next());
    if (isSet && !this.take(')')) throw new Unreadable();
    if (negated || (operator !== '=' && operator !== 'IN')) return { kind: 'other', path };
    return {
      kind: 'equals',
      path,
      values: literals.map((text) => text.replace(/^'(.*)'$/s, '$1').replace(/\\(['\\])/g, '$1')),
    };
  }

  private take(word: string): boolean {
    const token = this.tokens[this.at];
    const matches = token?.length === word.length && token.toUpperCase() === word;
    if (matches) this.at++;
    return matches;
  }

  private next(): string {
    const token = this.tokens[this.at++];
    if (token === undefined) throw new Unreadable();
    return token;
  }
}
