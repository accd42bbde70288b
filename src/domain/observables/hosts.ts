import { domainToASCII } from 'node:url';
import { getDomain, parse } from 'tldts';

const LABELS = /^(?:[a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{1,62}$/;
const NOT_ASCII = /[^ -~]/;
const NEVER_IN_A_HOST = /[\s/\\?#@:%]/;
const MAX_DOMAIN_LENGTH = 253;

/** Endings outside the public suffix list that still name hosts: reserved, private, and those of other networks. */
const OTHER_ENDINGS = new Set(
  'example test invalid localhost local localdomain internal lan corp onion i2p bit bazar coin emc'.split(' '),
);

const ICANN_ONLY = { extractHostname: false, validateHostname: false, detectIp: false, mixedInputs: false };
const WITH_TENANTS = { ...ICANN_ONLY, allowPrivateDomains: true };

const knownEndings = new Set(OTHER_ENDINGS);

function isKnownEnding(ending: string): boolean {
  if (knownEndings.has(ending)) return true;
  // Some countries register only under a second level, such as co.za.
  const known = parse(`name.co.${ending}`, ICANN_ONLY).isIcann === true;
  if (known) knownEndings.add(ending);
  return known;
}

/** The normal spelling of a domain: lower case, punycode, no final dot. `setup.exe` has no real ending, so is none. */
export function readDomain(text: string): string | undefined {
  if (text.length > 2 * MAX_DOMAIN_LENGTH) return undefined;
  let name = text.toLowerCase();
  if (NOT_ASCII.test(text)) name = NEVER_IN_A_HOST.test(text) ? '' : domainToASCII(text);
  if (name.endsWith('.')) name = name.slice(0, -1);
  if (name.length > MAX_DOMAIN_LENGTH || !LABELS.test(name)) return undefined;
  return isKnownEnding(name.slice(name.lastIndexOf('.') + 1)) ? name : undefined;
}

/** The part of a domain that one party controls: `example.co.uk`, or `tenant.github.io`. A public suffix has none. */
export function registeredDomain(domain: string): string | undefined {
  return getDomain(domain, WITH_TENANTS) ?? undefined;
}

/** The public suffix list says that a company gives out such names: `tenant.github.io`. */
export function isUnderPrivateSuffix(domain: string): boolean {
  return parse(domain, WITH_TENANTS).isPrivate === true;
}

/** The domains above this one, nearest first, without the top-level domain. */
export function parentDomains(domain: string): string[] {
  const parents: string[] = [];
  const lastDot = domain.lastIndexOf('.');
  for (let dot = domain.indexOf('.'); dot < lastDot; dot = domain.indexOf('.', dot + 1)) {
    parents.push(domain.slice(dot + 1));
  }
  return parents;
}
