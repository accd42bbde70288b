import { readObservable } from '../../domain/index.js';

/** A text with every address, domain, URL and mailbox in it written so that no terminal makes a link of it. */
export function defangAll(text: string): string {
  return text.replace(/[^\s"'`(<,;]*[.@:][^\s"'`<>,;]*[^\s"'`)>,;.:?!]/g, (word) => {
    const type = word.includes('://') ? 'url' : readObservable(word)?.type;
    if (!type || type === 'hash') return word;
    const defanged = word
      .replace(/\bhttp(s?):/gi, 'hxxp$1:')
      .replace(/\bftp:/gi, 'fxp:')
      .replace(/(?<!\[)[.@]/g, '[$&]');
    return defanged === word && type === 'ip' ? word.replace(':', '[:]') : defanged;
  });
}
