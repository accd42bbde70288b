import pep440 from '@renovatebot/pep440';
import semver from 'semver';
import { readVersion, type Version } from './version.js';

export type Order = 'older' | 'same' | 'newer' | 'incomparable';
/** An ecosystem's own rules, which settle suffixes that are ambiguous elsewhere (`1.0b1`, `1.0.0-1`). */
export type VersionScheme = 'semver' | 'pep440';

/** Stages before a release, earliest first. Stages of one rank have no order among themselves. */
const STAGES = new Map<number | string | undefined, number>([
  ...['dev', 'nightly', 'canary', 'snapshot'].map((word): [string, number] => [word, 0]),
  ['alpha', 1],
  ['beta', 2],
  ['milestone', 3],
  ...['rc', 'pre', 'preview', 'ea', 'eft'].map((word): [string, number] => [word, 4]),
]);
/** Words that mark something issued after the release that they follow. */
const FOLLOW_UPS = new Set('p h u r s sp su cu fp mr take post build rev ext sr'.split(' '));
/** OpenSSL's `1.0.2z`, `1.0.2za`; VMware's `U3b`. */
const LETTER = /^z?[a-z]$/;
/** A first number from here up is a year, a date or a build, and not a major version. */
const SERIAL = 1000;

export function orderOf(difference: number): Order {
  return difference < 0 ? 'older' : difference > 0 ? 'newer' : 'same';
}

/** Where `left` stands against `right`; `incomparable` unless the order can be proved. */
export function compareVersions(left: string, right: string, scheme?: VersionScheme): Order {
  const [one, other] = [readVersion(left), readVersion(right)];
  return one && other ? compare(one, other, scheme) : 'incomparable';
}

/** A wildcard is the `same` as every version of its branch. */
export function compare(left: Version, right: Version, scheme?: VersionScheme): Order {
  if (scheme && !(isPlain(left) && isPlain(right))) {
    if (scheme === 'semver' && semver.valid(left.text) && semver.valid(right.text))
      return orderOf(semver.compare(left.text, right.text));
    if (scheme === 'pep440' && pep440.valid(left.text) && pep440.valid(right.text))
      return orderOf(pep440.compare(left.text, right.text));
  }
  if (left.line !== right.line || magnitude(left) !== magnitude(right)) return 'incomparable';

  const length = Math.max(left.release.length, right.release.length);
  for (let at = 0; at < length; at++) {
    const one = left.release[at];
    const other = right.release[at];
    if ((one === undefined && left.wildcard) || (other === undefined && right.wildcard)) return 'same';
    if (other === undefined && at === left.buildAt && right.suffix.length === 0) return 'same';
    if ((one ?? 0) === (other ?? 0)) continue;
    if (isDoubtfulAt(at, left, right) || isDoubtfulAt(at, right, left)) return 'incomparable';
    return orderOf((one ?? 0) - (other ?? 0));
  }
  return left.wildcard || right.wildcard ? 'same' : compareSuffixes(left.suffix, right.suffix);
}

export function isPreRelease(version: Version): boolean {
  return STAGES.has(version.suffix[0]);
}

function isPlain(version: Version): boolean {
  return version.suffix.length === 0 && version.dotted === version.release.length;
}

/** Tells `12.8` from `2026.1` and both from `20240403`. A lone build number is of a kind with none that has dots. */
function magnitude({ release }: Version): number {
  const first = release[0] ?? 0;
  return first < SERIAL ? 0 : first < 100 * SERIAL ? 1 : first < 10_000 * SERIAL ? 2 : 3;
}

/** `8.0 U2` may be another spelling of `8.0.2`, and the 3 of `1.2-3` need not be the third number of `1.2.1`. */
function isDoubtfulAt(at: number, version: Version, other: Version): boolean {
  if (at >= version.release.length)
    return typeof version.suffix[1] === 'number' && !isPreRelease(version) && other.suffix.length === 0;
  return at >= version.dotted && at < other.dotted && version.release.length === version.dotted + 1;
}

function compareSuffixes(left: Version['suffix'], right: Version['suffix']): Order {
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    const [one, other] = [left[at], right[at]];
    if (one === other) continue;
    if (typeof one === 'number' && typeof other === 'number') return orderOf(one - other);
    const [oneSide, otherSide] = [sideOf(left, at), sideOf(right, at)];
    if (oneSide === undefined || otherSide === undefined) return 'incomparable';
    if (oneSide !== otherSide) return orderOf(oneSide - otherSide);
    if (oneSide < 0) {
      const gap = (STAGES.get(one) ?? 0) - (STAGES.get(other) ?? 0);
      return gap === 0 ? 'incomparable' : orderOf(gap);
    }
    if (!isLetterAt(left, at) || !isLetterAt(right, at)) return 'incomparable';
    return String(one) < String(other) ? 'older' : 'newer';
  }
  return 'same';
}

/** Whether what stands at this place puts the version before (-1) or after (1) the one that ends there. */
function sideOf(suffix: Version['suffix'], at: number): number | undefined {
  const part = suffix[at];
  if (part === undefined) return 0;
  if (STAGES.has(part)) return -1;
  return typeof part === 'number' || FOLLOW_UPS.has(part) || isLetterAt(suffix, at) ? 1 : undefined;
}

function isLetterAt(suffix: Version['suffix'], at: number): boolean {
  const part = suffix[at];
  return typeof part === 'string' && at === suffix.length - 1 && LETTER.test(part);
}
