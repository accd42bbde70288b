import { LRUCache } from 'lru-cache';
import type { Respelling } from '../names/vocabulary.js';
import type { Opinion } from '../reasons.js';
import { compare, isPreRelease, type VersionScheme } from '../versions/order.js';
import { precisionOf, readVersion, refines, sharedParts, type Version } from '../versions/version.js';
import { describeSpan, type Listing, type Span } from './listing.js';
import { nearestOf, Placement, type Range, startsAfter } from './placement.js';

/** From this major version up, products keep one branch for each major (iOS, Firefox ESR, PostgreSQL). */
const MAJOR_IS_BRANCH = 10;
/** A number this large after the installed version's last is a build, which the installed version left out. */
const BUILD_NUMBER = 100;
const CHARACTERS_KEPT = 500_000;

/** A listing's ranges, read once, and the judgement of a version against them. */
export class VersionRanges {
  private static readonly lately = new LRUCache<string, VersionRanges>({
    maxSize: CHARACTERS_KEPT,
    sizeCalculation: (_, key) => key.length,
  });

  /** What holds whatever the version, if anything does. */
  readonly blanket: Opinion | undefined;
  private readonly ranges: Range[] = [];
  private readonly affected: readonly Range[];
  private readonly unreadable?: Span;
  private readonly bounds: Version[] = [];
  private lastJudged: Version | undefined;
  private lastOpinion: Opinion | undefined;

  /** A product's releases and editions are listed apart with the same ranges, and share one reading of them. */
  static of(listing: Listing, respell: Respelling): VersionRanges {
    const key = JSON.stringify([listing.by, listing.otherwise, listing.spans, respell.name]);
    let ranges = this.lately.get(key);
    if (!ranges) this.lately.set(key, (ranges = new VersionRanges(listing, respell)));
    return ranges;
  }

  private constructor(
    private readonly listing: Pick<Listing, 'by' | 'spans' | 'otherwise'>,
    respell: Respelling,
  ) {
    for (const span of listing.spans) {
      const texts = [span.is ?? span.from ?? span.after, span.is ?? span.before ?? span.through];
      const low = texts[0] === undefined ? undefined : readVersion(respell(texts[0]));
      const high = span.is ? low : texts[1] === undefined ? undefined : readVersion(respell(texts[1]));
      if (span.unreadable !== undefined || (texts[0] && !low) || (texts[1] && !high)) {
        if (span.status !== 'unaffected' || listing.otherwise === 'affected') this.unreadable ??= span;
        continue;
      }
      this.ranges.push({ span, text: describeSpan(span), low, high });
      for (const bound of new Set([low, high])) if (bound) this.bounds.push(bound);
    }
    this.affected = this.ranges.every(isAffected) ? this.ranges : this.ranges.filter(isAffected);
    this.blanket = this.bounds.length > 0 ? undefined : this.unboundedOpinion();
  }

  /** How many leading parts the version shares with the nearest bound. */
  closeness(version: Version): number {
    let most = 0;
    for (const bound of this.bounds) most = Math.max(most, sharedParts(version, bound));
    return most;
  }

  /** `isExact`: the version comes from a machine, so `7.2` is a release and not a branch. */
  judge(version: Version, isExact: boolean, scheme?: VersionScheme): Opinion {
    // A version object belongs to one installation, which asks again for each listing that shares these ranges.
    if (version !== this.lastJudged) {
      this.lastOpinion = this.judgeAnew(version, isExact, scheme);
      this.lastJudged = version;
    }
    return this.lastOpinion as Opinion;
  }

  private judgeAnew(version: Version, isExact: boolean, scheme?: VersionScheme): Opinion {
    const placement = new Placement(version, this.ranges, scheme);
    const opinion = this.judgeInside(version, placement, scheme) ?? this.judgeOutside(version, placement, scheme);
    if (isExact && !version.wildcard) return opinion;
    for (const range of this.ranges) {
      if (mayBeBranchOf(version, range) && splitsBranch(version, range, opinion))
        return { reason: 'imprecise_version', range: range.text, fixedIn: range.span.before };
    }
    return opinion;
  }

  private judgeInside(version: Version, placement: Placement, scheme?: VersionScheme): Opinion | undefined {
    const { holding, clearing, passed } = placement;
    const cleared = clearing.find((range) => holding.every((held) => !startsAfter(held, range)));
    if (cleared) {
      const isFix = cleared.low && !cleared.low.wildcard && compare(version, cleared.low, scheme) === 'same';
      const fixedIn = cleared.span.from ?? cleared.span.is;
      return { reason: isFix ? 'fixed_version' : 'stated_unaffected', range: cleared.text, fixedIn };
    }

    const held = nearestOf(version, holding);
    if (!held) return undefined;
    const nearest = nearestOf(version, passed);
    const isOwnFix = nearest && holding.every((range) => isBranchFix(version, nearest, range));
    if (!isOwnFix) return this.affectedBy(version, held);
    // NVD's ranges overlap only where it has run editions together.
    if (this.listing.by === 'nvd') return { reason: 'other_edition', range: held.text };
    if (!isOnBranch(version, nearest.high)) return { reason: 'version_not_assessed', range: held.text };
    return pastOpinion(version, nearest, scheme);
  }

  private judgeOutside(version: Version, placement: Placement, scheme?: VersionScheme): Opinion {
    const { unassessed, bordering, passed, ahead, incomparable } = placement;
    const nearest = nearestOf(version, passed);
    const past = nearest && isFixed(nearest) ? pastOpinion(version, nearest, scheme) : undefined;
    if (past?.reason === 'fixed_version') return past;
    const doubtful =
      unassessed.at(0) ??
      bordering.find(({ high }) => !(high && nearest?.high && refines(nearest.high, high))) ??
      (isPreRelease(version)
        ? ahead.find(({ span, low }) => span.status === 'affected' && low && refines(version, low))
        : undefined);
    if (doubtful && !(this.listing.otherwise === 'affected' && doubtful.span.is && !past))
      return { reason: 'version_not_assessed', range: doubtful.text };

    const shared = nearest?.high ? sharedParts(version, nearest.high) : 0;
    const isNearer = ({ low, high }: Range): boolean =>
      (low !== undefined && sharedParts(version, low) >= shared) ||
      (high !== undefined && sharedParts(version, high) >= shared);
    const isOnOwnBranch = nearest && isOnBranch(version, nearest.high) && !incomparable.some(isNearer);
    if (past && isOnOwnBranch && !(this.listing.otherwise === 'affected' && ahead.some(isNearer))) return past;
    if (this.unreadable) return this.unreadableOpinion();
    if (incomparable[0] && !isOnOwnBranch) return { reason: 'incomparable_version', range: incomparable[0].text };
    if (past && ahead.length === 0) return past;
    return this.byDefault(version, ahead, nearest);
  }

  /** The version is in no range and past no fix of its own. */
  private byDefault(version: Version, ahead: readonly Range[], passed: Range | undefined): Opinion {
    const { otherwise, by } = this.listing;
    const isOnLastBranch = passed && (ahead.length === 0 || isOnBranch(version, passed.high));
    if (otherwise === 'affected') {
      if (isOnLastBranch && !ahead.some(({ span }) => span.status === 'unaffected'))
        return { reason: 'version_not_assessed' };
      const fix = this.nextFix(version);
      return { reason: 'affected_by_default', range: fix ? `<${fix}` : '*', fixedIn: fix, isBlanket: !fix };
    }
    const { affected } = this;
    if (otherwise === 'unknown' || (!otherwise && affected.length === 0))
      return { reason: 'version_not_assessed', fixedIn: this.nextFix(version) };
    if (!otherwise && affected.every(({ span, low }) => span.is && !low?.wildcard)) {
      // A list of single versions proves nothing of those before or among them, and one version alone nothing at all.
      const isAmong = ahead.some(({ low }) => low && sharedParts(version, low) >= Math.min(2, low.release.length - 1));
      const isPastList = passed && (ahead.length === 0 || (isOnLastBranch && !isAmong));
      if (!isPastList || (by !== 'nvd' && affected.length < 2)) return { reason: 'version_not_assessed' };
    }
    const lowest = passed ? undefined : nearestOf(version, ahead.every(isAffected) ? ahead : ahead.filter(isAffected));
    const isOlderBranch = lowest?.low && sharedParts(version, lowest.low) < 2;
    return {
      reason: 'outside_ranges',
      range: (passed ?? lowest)?.text,
      condition: isOlderBranch ? retiredBranchCondition(version) : undefined,
    };
  }

  private affectedBy(version: Version, { span, text, low, high }: Range): Opinion {
    const fixedIn = span.before ?? this.nextFix(version);
    return { reason: 'in_affected_range', range: text, fixedIn, isBlanket: !low && !high };
  }

  private nextFix(version: Version): string | undefined {
    let next: Version | undefined;
    for (const { span, low, high } of this.ranges) {
      const fix = span.status === 'unaffected' ? low : span.status === 'affected' && span.before ? high : undefined;
      if (fix && compare(version, fix) === 'older' && (!next || compare(fix, next) === 'older')) next = fix;
    }
    return next?.text;
  }

  private unboundedOpinion(): Opinion | undefined {
    if (this.unreadable) return this.unreadableOpinion();
    const { otherwise } = this.listing;
    const statuses = new Set(this.ranges.length > 0 ? this.ranges.map(({ span }) => span.status) : [otherwise]);
    if (statuses.has('affected')) return undefined;
    return { reason: statuses.size === 1 && statuses.has('unaffected') ? 'stated_unaffected' : 'no_range' };
  }

  private unreadableOpinion(): Opinion {
    const range = this.unreadable && describeSpan(this.unreadable);
    return range ? { reason: 'unreadable_range', range } : { reason: 'no_range' };
  }
}

function mayBeBranchOf({ release }: Version, { low, high }: Range): boolean {
  return low?.release[0] === release[0] || high?.release[0] === release[0];
}

/** Whether the version may be a branch (`7.2`, `13.1`, `114`) in which the range starts or ends. */
function splitsBranch(version: Version, { span, low, high }: Range, opinion: Opinion): boolean {
  if (opinion.reason === 'fixed_version' && !version.wildcard) return false;
  const precision = precisionOf(version);
  return [low, high].some((bound) => {
    if (!bound || !refines(bound, version) || isPreRelease(bound)) return false;
    const isCleared = opinion.reason !== 'in_affected_range' && opinion.reason !== 'affected_by_default';
    const isFirstOfBranch = compare(bound, { ...version, wildcard: false }) === 'same';
    if (isCleared) return span.status === 'affected' && bound === low && (precision < 3 || version.wildcard);
    if (isFirstOfBranch || (span.is && span.status === 'affected')) return false;
    return (
      version.wildcard ||
      (precision === 1 && bound.release.length > 1) ||
      precisionOf(bound) > precision + 1 ||
      (bound.release[precision] ?? 0) >= BUILD_NUMBER ||
      (bound.release.length > precision &&
        low !== undefined &&
        low !== bound &&
        refines(low, version) &&
        !isPreRelease(low))
    );
  });
}

function retiredBranchCondition({ release }: Version): string {
  const branch = release.length > 1 ? `${release[0]}.${release[1]}` : release[0];
  return `branch ${branch}, older than any that the source lists, was assessed and is not merely retired`;
}

/** "Before 14.8.9" beside "before 15.7.9" are the fixes of two branches: the second doesn't hold 14.8.9. */
function isBranchFix(version: Version, passed: Range, holding: Range): boolean {
  if (!passed.high || (passed.span.is && passed.span.status === 'affected')) return false;
  if (passed.span.is ? startsAfter(holding, passed) : startsAfter(holding, passed) || (passed.low && !holding.low))
    return false;
  return sharedParts(version, passed.high) > (holding.high ? sharedParts(version, holding.high) : 0);
}

function isOnBranch(version: Version, bound: Version | undefined): boolean {
  if (!bound) return false;
  const isMajorBranch = bound.release.length < 3 || (bound.release[0] ?? 0) >= MAJOR_IS_BRANCH;
  return sharedParts(version, bound) >= (isMajorBranch ? 1 : 2);
}

function isAffected({ span }: Range): boolean {
  return span.status === 'affected';
}

function isFixed({ span }: Range): boolean {
  return span.status === 'unaffected' || span.before !== undefined;
}

function pastOpinion(version: Version, passed: Range, scheme?: VersionScheme): Opinion {
  const range = passed.text;
  if (!isFixed(passed) || !passed.high) return { reason: 'outside_ranges', range };
  const isFix = compare(version, passed.high, scheme) === 'same';
  return { reason: isFix ? 'fixed_version' : 'past_fix', range, fixedIn: passed.span.before ?? passed.span.is };
}
