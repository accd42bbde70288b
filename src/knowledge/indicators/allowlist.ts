import {
  addressNumber,
  type AddressRange,
  parentDomains,
  readAddress,
  readAddressRange,
  readDomain,
  readObservable,
  refang,
} from '../../domain/index.js';
import type { Indicator } from './listing.js';

export interface AllowlistEntry {
  /** A value in its normal spelling, a CIDR range, or `*.domain`. */
  readonly value: string;
  readonly reason: string;
  readonly expiresAt: Date | null;
  /** By the evaluation clock. */
  readonly createdAt: Date;
}

/** The normal spelling of something that can be allowed. */
export function readAllowlistValue(text: string): string | undefined {
  const value = refang(text);
  if (value.startsWith('*.')) {
    const domain = readDomain(value.slice('*.'.length));
    return domain && `*.${domain}`;
  }
  const [, written = '', prefix] = /^([^/]+)\/(\d+)$/.exec(value) ?? [];
  const address = readAddress(written);
  if (address === undefined) return readObservable(value)?.name;
  const range = readAddressRange(`${address}/${prefix}`);
  return range && (range.first === range.last ? address : `${address}/${Number(prefix)}`);
}

/** What the operator holds to be benign, whatever lists it. */
export class Allowlist {
  private readonly byValue: ReadonlyMap<string, AllowlistEntry>;
  private readonly ranges: readonly (AddressRange & { readonly entry: AllowlistEntry })[];

  constructor(readonly entries: readonly AllowlistEntry[]) {
    this.byValue = new Map(entries.map((entry) => [entry.value, entry]));
    this.ranges = entries.flatMap((entry) => {
      const range = entry.value.includes('/') ? readAddressRange(entry.value) : undefined;
      return range ? [{ ...range, entry }] : [];
    });
  }

  /** The entry in force at a time that covers a value. `*.domain` covers the domain itself too. */
  entryFor({ type, name }: Pick<Indicator, 'type' | 'name'>, now: number): AllowlistEntry | undefined {
    if (this.entries.length === 0) return undefined;
    const covering = [this.byValue.get(name)];
    if (type === 'domain')
      covering.push(...[name, ...parentDomains(name)].map((domain) => this.byValue.get(`*.${domain}`)));
    if (type === 'ip' && this.ranges.length > 0) {
      const position = addressNumber(name);
      for (const { first, last, entry } of this.ranges) if (first <= position && position <= last) covering.push(entry);
    }
    return covering.find((entry) => entry && isInForce(entry, now));
  }
}

/** Replies judge by the start of their day, when an entry that was made already expired would still seem in force. */
export function isInForce({ expiresAt, createdAt }: AllowlistEntry, now: number): boolean {
  return expiresAt === null || expiresAt.getTime() > Math.max(now, createdAt.getTime());
}
