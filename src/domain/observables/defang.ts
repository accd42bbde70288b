// The console's pages use this too, so it imports nothing of Node's.
import { parse } from 'tldts';
import { isObservableType } from '../entity-types.js';

const SCHEMES: Record<string, string> = { http: 'hxxp', https: 'hxxps', ftp: 'fxp', ftps: 'fxps' };
const SCHEME = /\b(https?|ftps?)(?=:\/\/)/gi;
const WORD_WITH_DOTS = /[\p{L}\p{N}_.-]+/gu;
const IPV4 = /^\d{1,3}(\.\d{1,3}){3}$/;
const IPV6 = /(?<![\w:])(?:(?:[\da-f]{1,4}:){7}|(?:[\da-f]{1,4}:){1,6}:(?:[\da-f]{1,4}:){0,5})[\da-f]{1,4}(?![\w:])/gi;
const UNLISTED_SUFFIX = /\.(example|test|invalid|bit)$/i;

const defangScheme = (text: string): string =>
  text.replace(SCHEME, (scheme) => SCHEMES[scheme.toLowerCase()] ?? scheme);
const defangHost = (host: string): string =>
  IPV4.test(host) ? host.replace(/\.(?=\d+$)/, '[.]') : host.replaceAll('.', '[.]');

const defangLastColon = (address: string): string => address.replace(/:(?=[^:]*$)/, '[:]');

function isHost(word: string): boolean {
  const { isIcann, domain } = parse(word, { validateHostname: false });
  return IPV4.test(word) || (domain !== null && (isIcann === true || UNLISTED_SUFFIX.test(word)));
}

/** Prose from a source, with whatever looks like an address, a domain or a URL made safe to paste. */
export function defangText(text: string): string {
  return defangScheme(text)
    .replace(IPV6, defangLastColon)
    .replace(WORD_WITH_DOTS, (word) => {
      // The dots that end a sentence, or start an extension, are no part of a name.
      const name = /[^.](?:.*[^.])?/.exec(word)?.[0] ?? '';
      return name.includes('.') && isHost(name) ? word.replace(name, defangHost(name)) : word;
    });
}

/** An entity's name: an indicator defanged, anything else as it is. */
export function defangName(type: string, name: string): string {
  if (!isIndicator(type) || type === 'hash') return name;
  if (/^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(name)) return defangLastColon(name);
  const [, before = '', host = '', rest = ''] = /^((?:[a-z]+:\/\/)?(?:[^/]*@)?)([^/:?]*)(.*)$/is.exec(name) ?? [];
  return defangText(before).replace(/@$/, '[@]') + defangHost(host) + defangText(rest);
}

export const isIndicator = (type: string): boolean => type === 'ioc' || isObservableType(type);
