/** A version taken apart: `11.1.2-h3` has the release 11, 1, 2 and the suffix `h`, 3. */
export interface Version {
  readonly text: string;
  /** Letters before the first number (`xcp2400`). Versions of different lines have no order. */
  readonly line: string;
  readonly release: readonly number[];
  /** How many of the release's numbers are joined by dots: 2 in `13.1-49.15`. */
  readonly dotted: number;
  /** Where a build number that was labelled as one starts in the release (`7.2.4 build 1396`). */
  readonly buildAt?: number;
  readonly suffix: readonly (number | string)[];
  /** `8.1.*` or `5.x`: a whole branch. */
  readonly wildcard: boolean;
}

const MAX_LENGTH = 100;
const COMMIT = /^(?=\d*[a-f])[\da-f]{7,40}$/;
const SHAPE = /^([a-z]{0,4}?)(?:v|r)?(\d+(?:\.\d+)*)(.*)$/;
const MORE_NUMBERS = /^(?:[-_.()+]+|[\s,_(-]*(build)[\s_.:-]*)(\d+(?:\.\d+)*)(?![\d.]*[a-z]{3})/;
/** Words that say nothing of order. */
const NEUTRAL = new Set('final ga release rtm gold stable ee ce esr lts ltsr evo fips ndcpp'.split(' '));
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/(?:with )?jumbo hotfix /g, ''],
  [/cumulative[ _]update/g, 'cu'],
  [/service[ _]pack/g, 'sp'],
  [/service[ _]update/g, 'su'],
  [/fix[ _]?pack/g, 'fp'],
  [/maintenance[ _]release/g, 'mr'],
  [/hot[ _-]?fix|(?<![a-z])hf(?![a-z])/g, 'h'],
  [/(?<![a-z])(?:patch(?:[ _]?level)?|pl)(?![a-z])/g, 'p'],
  [/update/g, 'u'],
  [/(?<=[.-])m(?=\d)/g, 'milestone'],
  [/(?<![a-z])cr(?=\d)/g, 'rc'],
  [/^(\d+\.\d+\.\d+)-0$/, '$1-dev'],
];

/** Undefined for what is no version: `latest`, a commit, a sentence. */
export function readVersion(written: string): Version | undefined {
  const text = written.trim();
  if (text.length > MAX_LENGTH) return undefined;
  let plain = text.toLowerCase().replace(/^(?:version|ver|v)[\s.]*(?=\d)/, '');
  if (COMMIT.test(plain)) return undefined;
  if (/[^\d.]/.test(plain)) for (const [pattern, spelling] of SPELLINGS) plain = plain.replace(pattern, spelling);
  const [, line = '', numbers, tail = ''] = SHAPE.exec(plain) ?? [];
  if (numbers === undefined) return undefined;

  const release = numbers.split('.').map(Number);
  const dotted = release.length;
  if (/^(?:\.[x*])+$|^\*$/.test(tail)) return { text, line, release, dotted, suffix: [], wildcard: true };

  let rest = tail;
  let buildAt: number | undefined;
  for (let more = MORE_NUMBERS.exec(rest); more; more = MORE_NUMBERS.exec(rest)) {
    if (more[1] || rest.startsWith('+')) buildAt ??= release.length;
    release.push(...(more[2] ?? '').split('.').map(Number));
    rest = rest.slice(more[0].length);
  }
  if (/[<>=&,;/]|\s\(?\d+\.\d+\.\d/.test(rest)) return undefined;
  const suffix = (rest.match(/\d+|[a-z]+/g) ?? [])
    .filter((token) => !NEUTRAL.has(token))
    .map((token) => (/^\d/.test(token) ? Number(token) : token));
  return { text, line, release, dotted, buildAt, suffix, wildcard: false };
}

/** How many leading numbers and words two versions share. The more, the likelier that they are of one branch. */
export function sharedParts(left: Version, right: Version): number {
  const length = Math.max(left.release.length, right.release.length);
  let shared = 0;
  while (shared < length && (left.release[shared] ?? 0) === (right.release[shared] ?? 0)) shared++;
  if (shared < length) return shared;
  let at = 0;
  while (at < left.suffix.length && left.suffix[at] === right.suffix[at]) at++;
  return shared + at;
}

/** Whether `longer` spells out all of `shorter` and goes on: `8.61.05` and `8.61 SP1` refine `8.61`. */
export function refines(longer: Version, shorter: Version): boolean {
  if (longer.line !== shorter.line || shorter.release.some((part, at) => part !== longer.release[at])) return false;
  if (shorter.suffix.length === 0) return longer.release.length > shorter.release.length || longer.suffix.length > 0;
  return (
    longer.release.length === shorter.release.length &&
    longer.suffix.length > shorter.suffix.length &&
    shorter.suffix.every((part, at) => part === longer.suffix[at])
  );
}

/** The count of numbers in a version, wherever they stand. */
export function precisionOf(version: Version): number {
  return version.release.length + version.suffix.filter((part) => typeof part === 'number').length;
}
