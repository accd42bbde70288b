import ipaddr from 'ipaddr.js';

const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const PLAIN_IPV4 = new RegExp(`^(?:${OCTET}\\.){3}${OCTET}$`);
const PADDED_IPV4 = /^\d{1,3}(?:\.\d{1,3}){3}$/;
const LIKE_IPV6 = /^[0-9a-f]{0,4}:[0-9a-f:.]{1,43}$/i;

/** The normal spelling of an IPv4 or IPv6 address. */
export function readAddress(text: string): string | undefined {
  if (PLAIN_IPV4.test(text)) return text;
  // Logs and spreadsheets pad with zeros to align columns; they never mean octal.
  if (PADDED_IPV4.test(text)) {
    const unpadded = text.split('.').map(Number).join('.');
    return PLAIN_IPV4.test(unpadded) ? unpadded : undefined;
  }
  const shortest = LIKE_IPV6.test(text) ? URL.parse(`http://[${text}]`)?.hostname.slice(1, -1) : undefined;
  return shortest?.startsWith('::ffff:') ? ipaddr.process(shortest).toString() : shortest;
}

/** Both families on one number line: IPv4 sits where IPv6 maps it. */
const IPV4_BASE = 0xffff_0000_0000n;

/** The position of an address, given in its normal spelling. */
export function addressNumber(address: string): bigint {
  if (!address.includes(':')) {
    return IPV4_BASE + BigInt(address.split('.').reduce((sum, octet) => sum * 256 + Number(octet), 0));
  }
  return ipaddr.IPv6.parse(address).parts.reduce((sum, part) => (sum << 16n) + BigInt(part), 0n);
}

export interface AddressRange {
  readonly first: bigint;
  readonly last: bigint;
}

/** Reads a CIDR range, or one address as a range of one. */
export function readAddressRange(text: string): AddressRange | undefined {
  const [, written = '', prefix] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const address = readAddress(written);
  if (address === undefined) return undefined;
  const width = written.includes(':') ? 128 : 32;
  const freeBits = width - Number(prefix ?? width);
  if (freeBits < 0) return undefined;
  const mask = (1n << BigInt(freeBits)) - 1n;
  const position = addressNumber(address);
  return { first: position & ~mask, last: position | mask };
}

const LOCAL_RANGES = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '224.0.0.0/3',
  '::/127',
  'fc00::/7',
  'fe80::/10',
  'ff00::/8',
].flatMap((range) => readAddressRange(range) ?? []);

/** Private, loopback, link-local or multicast: no one host on the internet. Documentation ranges are not local. */
export function isLocalAddress(address: string): boolean {
  const position = addressNumber(address);
  return LOCAL_RANGES.some(({ first, last }) => first <= position && position <= last);
}
