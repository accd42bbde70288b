import { parse } from 'tldts';

/** A source's page may be linked if it is on the web and on no host of the indicators on screen. */
export function safeLink(url: string | null, indicators: string[]): URL | undefined {
  if (!url || !/^https?:\/\//i.test(url) || !URL.canParse(url)) return undefined;
  const link = new URL(url);
  const siteOf = (value: string): string | null => parse(value).domain ?? parse(value).hostname;
  return indicators.some((indicator) => siteOf(indicator) === siteOf(link.href)) ? undefined : link;
}
