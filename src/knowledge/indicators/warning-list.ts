import { type AddressRange, type ObservableType, readAddressRange, readObservable } from '../../domain/index.js';
import { type Part, unnumberedPartName } from '../store/source.js';
import { RangeIndex } from './range-index.js';
import type { WarningListDetails } from './records.js';
import { WARNING_KINDS, type WarningClass, type WarningKind, warningKindOf } from './warning-classes.js';

const ATTRIBUTES_OF: Readonly<Record<ObservableType, RegExp>> = {
  ip: /\bip\b/,
  domain: /domain|hostname/,
  url: /url|uri|link/,
  hash: /md5|sha|ssdeep|hash/,
  email: /email/,
};

const MAX_TEXT_FOR_A_PATTERN = 256;

/** A list's `/pattern/flags`. Undefined if it is no regular expression, or one that could backtrack for long. */
export function readWarningPattern(entry: string): RegExp | undefined {
  const [, source = entry, flags = ''] = /^\/(.*)\/([a-z]*)$/s.exec(entry) ?? [];
  const bare = source.replace(/\\[^1-9k]|\[(?:\\.|[^\]\\])*\]|\(\?/g, 'x');
  const repeats = bare.match(/[*+]|\{\d*,/g)?.length ?? 0;
  const choices = bare.match(/\?|\)/g)?.length ?? 0;
  if (repeats > 2 || choices > 12 || /\)[*+{]|\\[1-9k]/.test(bare)) return undefined;
  try {
    return new RegExp(source, flags.includes('i') ? 'i' : '');
  } catch {
    return undefined;
  }
}

/** One warning list, compiled. */
export class WarningList {
  readonly name: string;
  readonly kind: WarningKind;
  readonly class: WarningClass;
  readonly details: WarningListDetails;
  /** Whole values in their normal spelling, each on a line. A domain written with a leading dot keeps it. */
  values = '';
  /** Every domain stands for its subdomains too, with or without a leading dot. */
  readonly coversSubdomains: boolean;
  ranges: RangeIndex | undefined;
  readonly patterns: { readonly entry: string; test(value: string): boolean }[] = [];
  private readonly unjoinedValues = new Set<string>();
  private unsortedRanges: (AddressRange & { entry: string })[] = [];

  constructor(readonly part: Part) {
    this.name = part.name;
    this.kind = warningKindOf(unnumberedPartName(part.name));
    this.class = WARNING_KINDS[this.kind];
    this.details = part.details as WarningListDetails;
    this.coversSubdomains = this.details.match !== 'string' || ['service', 'tenants', 'popular'].includes(this.kind);
  }

  add(entry: string): void {
    const { match } = this.details;
    const lowered = entry.toLowerCase();
    const range = match !== 'regex' && entry.includes('/') ? readAddressRange(entry) : undefined;
    if (range && range.first !== range.last) {
      this.unsortedRanges.push({ ...range, entry });
    } else if (match === 'regex') {
      const pattern = readWarningPattern(entry);
      this.patterns.push({ entry, test: (value) => value.length <= MAX_TEXT_FOR_A_PATTERN && !!pattern?.test(value) });
    } else if (match === 'substring' && this.class === 'context') {
      // Elsewhere a substring is read as a domain, or vendor.example.attacker.example would pass for the vendor.
      this.patterns.push({ entry, test: (value) => value.toLowerCase().includes(lowered) });
    } else {
      const dot = entry.startsWith('.') || entry.startsWith('*.') ? '.' : '';
      const written = dot ? entry.slice(entry.indexOf('.') + 1) : entry;
      this.unjoinedValues.add(dot + (readObservable(written)?.name ?? written.toLowerCase().replaceAll('\n', ' ')));
    }
  }

  /** Call once, after the last entry. */
  seal(): void {
    if (this.unsortedRanges.length > 0) this.ranges = new RangeIndex(this.unsortedRanges);
    this.unsortedRanges = [];
    this.values = [...this.unjoinedValues, ''].join('\n');
    this.unjoinedValues.clear();
  }

  hasRangeOrPattern(entry: string): boolean {
    const range = entry.includes('/') ? readAddressRange(entry) : undefined;
    return (
      this.patterns.some((pattern) => pattern.entry === entry) ||
      (!!range && this.ranges?.entryHolding(range.first) === entry)
    );
  }

  isMeantFor(type: ObservableType): boolean {
    const { attributes } = this.details;
    return attributes.length === 0 || attributes.some((attribute) => ATTRIBUTES_OF[type].test(attribute));
  }
}
