import { compare, type VersionScheme } from '../versions/order.js';
import { refines, sharedParts, type Version } from '../versions/version.js';
import type { Span } from './listing.js';

/** A span whose bounds could be read. */
export interface Range {
  readonly span: Span;
  /** As replies show it. */
  readonly text: string;
  readonly low: Version | undefined;
  readonly high: Version | undefined;
}

/** `edge`: a finer version than the last one that the range names, such as 7.4.2 against "through 7.4". */
type Place = 'below' | 'inside' | 'edge' | 'above' | 'incomparable';

const NONE: Range[] = [];

/** A listing's ranges, sorted by where a version stands to each. Most of the lists stay empty. */
export class Placement {
  /** Affected ranges that hold it. */
  holding = NONE;
  /** Unaffected ranges that hold it. */
  clearing = NONE;
  /** Ranges of unknown status that hold it. */
  unassessed = NONE;
  /** Affected ranges whose last version it refines. */
  bordering = NONE;
  /** Affected ranges that end before it, then single fixed versions that it has reached. */
  passed = NONE;
  ahead = NONE;
  incomparable = NONE;

  constructor(version: Version, ranges: readonly Range[], scheme: VersionScheme | undefined) {
    let fixes = NONE;
    let refinedFixes = NONE;
    for (const range of ranges) {
      const place = placeOf(version, range, scheme);
      const { status, is } = range.span;
      if (place === 'below') this.ahead = withRange(this.ahead, range);
      else if (place === 'incomparable') this.incomparable = withRange(this.incomparable, range);
      else if (place === 'inside') {
        if (status === 'affected') this.holding = withRange(this.holding, range);
        else if (status === 'unaffected') this.clearing = withRange(this.clearing, range);
        else this.unassessed = withRange(this.unassessed, range);
      } else if (status === 'affected') {
        if (place === 'above') this.passed = withRange(this.passed, range);
        else this.bordering = withRange(this.bordering, range);
      } else if (status === 'unaffected' && is) {
        if (place === 'above') fixes = withRange(fixes, range);
        else refinedFixes = withRange(refinedFixes, range);
      }
    }
    if (fixes !== NONE || refinedFixes !== NONE) this.passed = this.passed.concat(fixes, refinedFixes);
  }
}

function withRange(list: Range[], range: Range): Range[] {
  if (list === NONE) return [range];
  list.push(range);
  return list;
}

function placeOf(version: Version, { span, low, high }: Range, scheme?: VersionScheme): Place {
  const toLow = low ? compare(version, low, scheme) : 'newer';
  if (toLow === 'older' || (toLow === 'same' && span.after)) return 'below';
  const toHigh = high === low && low ? toLow : high ? compare(version, high, scheme) : 'older';
  if (toHigh === 'newer') return !span.before && !scheme && high && refines(version, high) ? 'edge' : 'above';
  if (toHigh === 'same' && span.before) return 'above';
  return toLow === 'incomparable' || toHigh === 'incomparable' ? 'incomparable' : 'inside';
}

export function startsAfter(range: Range, other: Range): boolean {
  return range.low !== undefined && (!other.low || compare(range.low, other.low) === 'newer');
}

/** The range with the bound most like the version; of equals, the one whose bound is nearest to it. */
export function nearestOf(version: Version, ranges: readonly Range[]): Range | undefined {
  if (ranges.length < 2) return ranges.at(0);
  let best: { range: Range; bound?: Version; shared: number } | undefined;
  for (const range of ranges) {
    const bound = range.high ?? range.low;
    const shared = bound ? sharedParts(version, bound) : -1;
    const isBetween =
      bound && best?.bound && shared === best.shared && compare(best.bound, bound) === compare(bound, version);
    if (!best || shared > best.shared || isBetween) best = { range, bound, shared };
  }
  return best?.range;
}
