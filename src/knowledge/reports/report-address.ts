const MAX_ADDRESS_LENGTH = 2000;
const ARCHIVED = /^https?:\/\/web\.archive\.org\/web\/\w+\/(?=https?:)/i;
const TRACKING = /^(?:utm_|hl$|ref$|source$|fbclid$|gclid$|gi$)/i;

/** A link that is safe to hand to a reader: no other scheme than the web's. */
export function webAddress(link: string | undefined): string | undefined {
  const trimmed = link?.trim() ?? '';
  const isWeb = /^https?:\/\//i.test(trimmed) && trimmed.length <= MAX_ADDRESS_LENGTH && URL.canParse(trimmed);
  if (!isWeb) return undefined;
  return /^[!-~]+$/.test(trimmed) ? trimmed : new URL(trimmed).href;
}

/** What two links to one page have in common. A site's front page is no one report's address. */
export function addressKey(address: string): string | undefined {
  const url = URL.parse(address.replace(ARCHIVED, '').replace(/^(https?:\/)(?!\/)/i, '$1/'));
  if (!url) return undefined;
  const query = [...url.searchParams].filter(([name]) => !TRACKING.test(name));
  const page = url.pathname.replace(/\/$/, '') + (query.length ? `?${new URLSearchParams(query).toString()}` : '');
  return page ? url.hostname.replace(/^www\./, '') + page : undefined;
}
