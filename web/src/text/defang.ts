import { parse } from 'tldts';
import { isObservableType } from '../../../src/domain/entity-types.js';

const SCHEMES: Record<string, string> = { http: 'hxxp', https: 'hxxps', ftp: 'fxp', ftps: 'fxps' };
const SCHEME = /\b(https?|ftps?)(?=:\/\/)/gi;
const WORD_WITH_DOTS = /[\p{L}\p{N}_.-]+/gu;
const IPV4 = /^\d{1,3}(\.\d{1,3}){3}$/;
const UNLISTED_SUFFIX = /\.(example|test|invalid)$/i;

const defangScheme = (text: string): string =>
  text.replace(SCHEME, (scheme) => SCHEMES[scheme.toLowerCase()] ?? scheme);
const defangHost = (host: string): string =>
  IPV4.test(host) ? host.replace(/\.(?=\d+$)/, '[.]') : host.replaceAll('.', '[.]');

function isHost(word: string): boolean {
  const { isIcann, domain } = parse(word, { validateHostname: false });
  return IPV4.test(word) || (domain !== null && (isIcann === true || UNLISTED_SUFFIX.test(word)));
}

/** Prose from a source, with whatever looks like an address, a domain or a URL made safe to paste. */
export function defangText(text: string): string {
  return defangScheme(text).replace(WORD_WITH_DOTS, (word) => {
    // The dots that end a sentence, or start an extension, are no part of a name.
    const name = /[^.](?:.*[^.])?/.exec(word)?.[0] ?? '';
    return name.includes('.') && isHost(name) ? word.replace(name, defangHost(name)) : word;
  });
}

/** An entity's name: an indicator defanged, anything else as it is. */
export function displayName(type: string, name: string): string {
  if (!isIndicator(type) || type === 'hash') return name;
  if (/^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(name)) return name.replace(/:(?=[^:]*$)/, '[:]');
  const [, before = '', host = '', rest = ''] = /^((?:[a-z]+:\/\/)?(?:[^/]*@)?)([^/:?]*)(.*)$/is.exec(name) ?? [];
  return defangText(before).replace(/@$/, '[@]') + defangHost(host) + defangText(rest);
}

export const isIndicator = (type: string): boolean => type === 'ioc' || isObservableType(type);

/** A source's page may be linked if it is on the web and on no host of the indicators on screen. */
export function safeLink(url: string | null, indicators: string[]): URL | undefined {
  if (!url || !/^https?:\/\//i.test(url) || !URL.canParse(url)) return undefined;
  const link = new URL(url);
  const siteOf = (value: string): string | null => parse(value).domain ?? parse(value).hostname;
  return indicators.some((indicator) => siteOf(indicator) === siteOf(link.href)) ? undefined : link;
}
