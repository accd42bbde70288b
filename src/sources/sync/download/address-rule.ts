import ipaddr from 'ipaddr.js';
import { addressNumber, readAddress, readAddressRange } from '../../../domain/index.js';

/**
 * Whether a source may be downloaded from this address of this host: it must be public, or else the host or the
 * address must be allowed. An entry is a name, an address or a CIDR range; the first two may carry a port.
 */
export function mayConnect(url: Pick<URL, 'hostname' | 'host'>, address: string, allowed: readonly string[]): boolean {
  if (allowed.includes(url.hostname) || allowed.includes(url.host)) return true;
  const normal = readAddress(address);
  if (normal === undefined) return false;
  const position = addressNumber(normal);
  const ranges = allowed.flatMap((entry) => readAddressRange(entry) ?? []);
  return isPublic(normal) || ranges.some(({ first, last }) => first <= position && position <= last);
}

function isPublic(address: string): boolean {
  const parsed = ipaddr.parse(address);
  // On a network with only IPv6, NAT64 is how every IPv4 host is reached, private ones too.
  if (parsed.range() === 'rfc6052') return isPublic(parsed.toByteArray().slice(12).join('.'));
  const isGlobal = parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3'));
  return isGlobal && parsed.range() === 'unicast';
}
