import { compareVersions } from '../versions/order.js';
import { readVersion } from '../versions/version.js';
import type { Span } from './listing.js';

export type Bounds = Omit<Span, 'status'>;

const MAX_LENGTH = 400;
const FILLER = /\b(?:all )?(?:versions?|ver\.?|releases?|firmware|software)(?![a-z])|\((?:[a-z][a-z -]+|including)\)/gi;
const EARLIER = '(?:prior|earlier|below|before|older|previous|lower)';
const V = '([^<>=]+?)';
/** The first pattern that fits gives the bounds, in the order of its groups. */
const FORMS: readonly (readonly [RegExp, ...(keyof Bounds)[]])[] = (
  [
    [`>= ?${V} ?<= ?${V}`, 'from', 'through'],
    [`>= ?${V} ?< ?${V}`, 'from', 'before'],
    [`> ?${V} ?<= ?${V}`, 'after', 'through'],
    [`> ?${V} ?< ?${V}`, 'after', 'before'],
    [`(?:<=|=<|≤|up to(?: and including)? |through ) ?${V}`, 'through'],
    [`(?:<|before |prior to |earlier than |older than |below |less than ) ?${V}`, 'before'],
    [`(?:>=|≥|since ) ?${V}`, 'from'],
    [`> ?${V}`, 'after'],
    [`==? ?${V}`, 'is'],
    [`${V} (?:and|or) (?:all )?${EARLIER}`, 'through'],
    [`${V} (?:and|or) (?:later|above|newer|higher)`, 'from'],
    [`(?:from )?${V}(?: ?<(?!=) ?| before | prior to | earlier than )${V}`, 'from', 'before'],
    [`(?:from )?${V}(?: ?<= ?| up to | to | through | thru | [-–~] )${V}`, 'from', 'through'],
  ] as const
).map(([pattern, ...bounds]) => [new RegExp(`^${pattern}$`, 'i'), ...bounds] as const);
const LIST_SEPARATOR = new RegExp(
  `[,;] ?(?:and )?| (?:and|&) (?!(?:all )?${EARLIER}|later|above|newer|higher|including)`,
  'i',
);
const DASHED = /^(v?(\d+)(?:\.\d+)+[a-z]{0,2})-(v?(\d+)((?:\.\d+)+)[a-z]{0,2})$/i;
/** Words that may stand apart in a version (`8.0 U3b`, `4.6 Patch 519`); any other makes it prose. */
const VERSION_WORD =
  /^(?:.*\d.*|patch|update|build|hotfix|hot|fix|hf|sp|su|cu|take|with|jumbo|service|pack|cumulative|beta|alpha|rc|lts|ltsr|esr|fips|ndcpp|[a-z])$/i;

/** Reads ranges written in words or signs. Undefined unless all of the text is understood. */
export function readRangeText(written: string, productWords: ReadonlySet<string>): Bounds[] | undefined {
  if (written.length > MAX_LENGTH) return undefined;
  const text = (/\(affected ([^)]+)\)/i.exec(written)?.[1] ?? written)
    .replace(FILLER, ' ')
    .replace(/\s+/g, ' ')
    .replace(/(>=? ?[^,<>]+)(?:,| and) ?(?=<)/g, '$1 ')
    .replace(/, (?=and (?:prior|earlier))/gi, ' ')
    .trim()
    .replace(/\.$/, '');
  const pieces = text.split(LIST_SEPARATOR).map((piece) => readPiece(withoutName(piece, productWords), productWords));
  if (!pieces.every((piece) => piece !== undefined)) return undefined;
  // In "5.6.7, 6.0.2 and earlier" and "before 5.6.7, 6.0.2" the words hold for every version of the list.
  const shared =
    pieces.at(-1)?.through && !pieces.at(-1)?.from ? 'through' : pieces[0]?.before && !pieces[0].from ? 'before' : 'is';
  return pieces.map((piece) => (piece.is && !text.includes('=') ? { [shared]: piece.is } : piece));
}

/** One version, without the product's name before it. Undefined for anything else. */
export function readBound(written: string, productWords: ReadonlySet<string>): string | undefined {
  const text = withoutName(written.replace(FILLER, ' ').replace(/\s+/g, ' '), productWords)
    .replace(/^[@a-z][\w@/.-]*(?:-v|@)(?=\d+\.\d)/i, '')
    .replace(/\.{2,}/g, '.');
  const words = text.split(' ');
  // "2.4 2.4.49" is a branch, then the version.
  if (words.length === 2 && words[1]?.startsWith(`${words[0]}.`)) return words[1];
  const isOneVersion = words.every(
    (word, at) =>
      VERSION_WORD.test(word) && (at === 0 || !/^\(?\d+\.\d/.test(word) || /build/i.test(words[at - 1] ?? '')),
  );
  return isOneVersion && readVersion(text) ? text : undefined;
}

function readPiece(text: string, productWords: ReadonlySet<string>): Bounds | undefined {
  for (const [pattern, ...names] of FORMS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const versions = match.slice(1).map((version) => readBound(version, productWords));
    if (versions.includes(undefined)) return undefined;
    return Object.fromEntries(names.map((name, at) => [name, versions[at]]));
  }
  const [, from, firstMajor, through, lastMajor, lastRest] = DASHED.exec(text) ?? [];
  // `13.1-49.15` is one version; `1.0-2.4.0` and `12.1-12.3` are ranges.
  const isRange = Number(lastMajor) - Number(firstMajor) <= 1 || (lastRest?.split('.').length ?? 0) > 2;
  if (from && through && isRange && compareVersions(from, through) === 'older') return { from, through };
  const is = readBound(text, productWords);
  return is === undefined ? undefined : { is };
}

function withoutName(text: string, productWords: ReadonlySet<string>): string {
  const words = text.trim().split(' ');
  const isName = (word: string): boolean => !/^\d/.test(word) && productWords.has(word.toLowerCase().replace(/:$/, ''));
  const first = words.findIndex((word) => !isName(word));
  return first < 0 ? '' : words.slice(first).join(' ');
}
