const MAY_BE_DEFANGED = /[[\](){}\\ ]|[^ -~]|^(?!https?:\/\/)[a-z*_]{3,6}:?\/\/|^https?:\/(?!\/)/i;

const bracketed = (inside: string): RegExp => new RegExp(` ?[[({] ?(?:${inside}) ?[\\])}] ?`, 'gi');

const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/\p{Cf}/gu, ''],
  [bracketed('\\.|dot'), '.'],
  [bracketed('@|at'), '@'],
  [/[[({](:\/\/|:|\/\/?)[\])}]/g, '$1'],
  [/\\{1,4}([./])/g, '$1'],
  [/^\[(h[tx]{2}ps?)\]/i, '$1'],
  [/^(?:h(?:xx|tx|xt|\*\*|__|\[tt\]|\[xx\])p|hxxx|meow)(s?)(?::\/\/?|\/\/)/i, 'http$1://'],
  [/^(https?)(?::\/(?!\/)|\/\/)/i, '$1://'],
  [/^fxp(s?):\/\//i, 'ftp$1://'],
];

/** Half a pair of brackets, or a spelt-out dot, is only taken for defanging within the host. */
const HOST_PART = /^(?:[a-z]+:\/\/)?[^/?#]*/i;
const DOT_IN_HOST = /(?<=[a-z0-9])(?:\[\.|\.\]| dot )(?=[a-z0-9])/gi;

const MAX_NESTING = 4;

/** Undoes the ways in which one value is made unclickable. `hxxp` changes only as a scheme, never inside a name. */
export function refang(text: string): string {
  let value = text.trim();
  for (let depth = 0; depth < MAX_NESTING && MAY_BE_DEFANGED.test(value); depth++) {
    const before = value;
    for (const [pattern, replacement] of REWRITES) value = value.replace(pattern, replacement);
    value = value.replace(HOST_PART, (host) => host.replace(DOT_IN_HOST, '.')).trim();
    if (value === before) break;
  }
  return value;
}
