import { readTlp, type Tlp, TLP_LEVELS } from '../tlp.js';

export const TLP_MARK =
  /(?<![a-z])(?:TLP|traffic.light.protocol)[\s:=|"*_\p{Pd}]{0,6}(RED|AMBER(?:[\s+_-]{1,3}STRICT)?|GREEN|CLEAR|WHITE)(?![a-z])/giu;

/** The strictest TLP marking written anywhere in some texts: `[TLP:AMBER] Advisory`, `iocs_TLP-RED.csv`. */
export function markingIn(...texts: readonly (string | undefined)[]): Tlp | undefined {
  const text = texts.join(' / ');
  if (text.search(TLP_MARK) < 0) return undefined;
  const marked = new Set([...text.matchAll(TLP_MARK)].map(([, level = '']) => readTlp(level)));
  return TLP_LEVELS.findLast((level) => marked.has(level));
}
