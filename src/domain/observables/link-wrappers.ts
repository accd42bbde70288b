const SAFE_LINKS = /(?:^|\.)safelinks\.protection\.(?:outlook\.com|office365\.us)$/;
const PROOFPOINT = /^urldefense(?:\.proofpoint)?\.(?:com|us)$/;
const RUN_LENGTHS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** The link inside a Microsoft Safe Links or Proofpoint URL Defense wrapper. */
export function wrappedLink(url: URL): string | undefined {
  if (SAFE_LINKS.test(url.hostname)) return url.searchParams.get('url') ?? undefined;
  if (!PROOFPOINT.test(url.hostname)) return undefined;
  if (url.pathname.startsWith('/v3/__')) return proofpointV3(url.href);
  const link = url.searchParams.get('u') ?? undefined;
  if (link === undefined || !url.pathname.startsWith('/v2/')) return link;
  return new URLSearchParams(`u=${link.replaceAll('-', '%').replaceAll('_', '/')}`).get('u') ?? undefined;
}

/** Version 3 leaves `*` for a character and `**X` for a run, and appends those characters in base64. */
function proofpointV3(href: string): string | undefined {
  const start = href.indexOf('/v3/__') + '/v3/__'.length;
  const end = href.lastIndexOf('__;');
  if (end < start) return undefined;
  const encoded = href.slice(end + '__;'.length).split('!', 1)[0] ?? '';
  const removed = [...Buffer.from(encoded, 'base64url').toString()];
  return href
    .slice(start, end)
    .replace(/\*(?:\*([\w-]))?/g, (_: string, run?: string) =>
      removed.splice(0, run === undefined ? 1 : RUN_LENGTHS.indexOf(run) + 2).join(''),
    );
}
