import { compareVersions } from '../versions/order.js';
import { applyChanges, type Change } from './changes.js';
import { type Applicability, describeSpan, isPlaceholder, type Span } from './listing.js';
import { readBound, readRangeText } from './range-text.js';

/** An entry of `versions` in CVE JSON 5. */
export interface CnaVersion {
  version?: string;
  status?: string;
  lessThan?: string;
  lessThanOrEqual?: string;
  versionType?: string;
  changes?: { at?: string; status?: string }[];
}

const NO_LOWER_BOUND = /^(?:0(?:\.0)*(?:-0)?|\*|all(?: versions?)?|any|(?:previous|earlier|prior) versions)$/i;
const EVERY_VERSION = /^(?:\*|all(?: versions?)?|any)$/i;
const NO_UPPER_BOUND = /^[^\d]*\*$|^[a-z][\w -]*[a-z ]\*$/i;
const COMMIT = /^[\da-f]{12,40}$/i;
const TWO_NUMBERS = /^\d+\.\d+$/;

export function readStatus(text: string | undefined): Applicability | undefined {
  const status = text?.trim().toLowerCase();
  return status === 'affected' || status === 'unaffected' || status === 'unknown' ? status : undefined;
}

/** What a CNA's version entries mean, which is often not what they say. Commits are left out: no inventory has them. */
export function readCnaSpans(written: readonly CnaVersion[], productWords: ReadonlySet<string>): Span[] {
  const entries = withWholeBounds(written.filter((entry) => !isCommitEntry(entry)));
  const spans = entries.flatMap((entry) => readEntry(entry, productWords));
  return withDoubtBelow(asSteps(pairHalves(spans)), entries).map(refuseEmpty);
}

function isCommitEntry({ version = '', lessThan, lessThanOrEqual, versionType }: CnaVersion): boolean {
  const bound = lessThan ?? lessThanOrEqual ?? version;
  return COMMIT.test(bound) && (versionType === 'git' || /[a-f]/i.test(bound));
}

/** `13.1` to `49.15` means up to build 49.15 of 13.1. */
function withWholeBounds(entries: readonly CnaVersion[]): readonly CnaVersion[] {
  const branchOf = (entry: CnaVersion): string => /^\d+\.\d+(?![.\d])/.exec(entry.version ?? '')?.[0] ?? '';
  const isCandidate = (entry: CnaVersion): boolean =>
    branchOf(entry) !== '' &&
    TWO_NUMBERS.test(entry.lessThan?.trim() ?? '') &&
    parseInt(entry.lessThan ?? '') !== parseInt(branchOf(entry));
  const hasBuildBounds = entries.some(
    (entry) =>
      isCandidate(entry) &&
      (entry.versionType === 'patch' || parseInt(entry.lessThan ?? '') > 2 * parseInt(branchOf(entry)) + 10),
  );
  if (!hasBuildBounds) return entries;
  return entries.map((entry) =>
    branchOf(entry) && TWO_NUMBERS.test(entry.lessThan?.trim() ?? '')
      ? { ...entry, version: branchOf(entry), lessThan: `${branchOf(entry)}-${entry.lessThan?.trim()}` }
      : entry,
  );
}

function readEntry(entry: CnaVersion, productWords: ReadonlySet<string>): Span[] {
  const status = readStatus(entry.status) ?? 'unknown';
  const start = entry.version?.trim() ?? '';
  const end = (entry.lessThan ?? entry.lessThanOrEqual)?.trim();
  const unreadable = [{ status, unreadable: [start, end].filter(Boolean).join(entry.lessThan ? ' < ' : ' <= ') }];
  const changes = (entry.changes ?? []).map(({ at = '', status }) => ({
    at: readBound(at, productWords),
    status: readStatus(status),
  }));
  const readable = changes.filter((change): change is Change => change.at !== undefined && change.status !== undefined);

  if (end === undefined || (isPlaceholder(end) && isPlaceholder(start))) {
    if (isPlaceholder(start) || start === '0') return unreadable.map((span) => ({ ...span, unreadable: '' }));
    if (EVERY_VERSION.test(start)) return [{ status }];
    const fix = /^fixed in ([^(]+)\(affected/i.exec(start)?.[1];
    const fixes = (fix ? (readRangeText(fix, productWords) ?? []) : []).map((bounds): Span => ({
      status: 'unaffected',
      ...bounds,
    }));
    return (
      readRangeText(start, productWords)
        ?.map((bounds): Span => ({ status, ...bounds }))
        .concat(fixes) ?? unreadable
    );
  }

  const isOpenBelow = isPlaceholder(start) || NO_LOWER_BOUND.test(start) || productWords.has(start.toLowerCase());
  const first = isOpenBelow ? undefined : readBound(start.replace(/^>= ?/, ''), productWords);
  const isOpenAbove = isPlaceholder(end) || NO_UPPER_BOUND.test(end);
  const ends = isOpenAbove
    ? [undefined]
    : end
        .replace(/^<=? ?/, '')
        .split(/, ?| and /)
        .map((last) => readBound(last, productWords));
  if ((!isOpenAbove && ends.includes(undefined)) || (!isOpenBelow && !first && isOpenAbove)) return unreadable;
  if (readable.length < changes.length && isOpenAbove) return unreadable;
  // With a start in words ("SaaS", "2019 (14.0)"), only the end's own major version is known to be meant.
  const doubt = !isOpenBelow && !first ? unreadable : [];

  return ends.flatMap((last) => {
    const isRepeated =
      first &&
      last &&
      entry.lessThan &&
      compareVersions(first, last) === 'same' &&
      !/[x*]$/i.test(first + '|' + last) &&
      !/[x*]$/i.test(first);
    const from = doubt.length > 0 ? last?.split('.')[0] : isRepeated ? undefined : first;
    const bound = entry.lessThan && !/[.][x*]$/i.test(last ?? '') ? 'before' : 'through';
    const range: Span = { status, from, [bound]: last };
    return [...(readable.length > 0 ? applyChanges(range, readable) : [range]), ...doubt];
  });
}

function isOnly(span: Span, bound: 'from' | 'end'): boolean {
  const [hasStart, hasEnd] = [Boolean(span.from ?? span.after), Boolean(span.before ?? span.through)];
  return bound === 'from' ? hasStart && !hasEnd : hasEnd && !hasStart;
}

/** Older records write one range as two entries: `8.6.0` to nothing, then nothing to `8.13.6`. */
function pairHalves(spans: Span[]): Span[] {
  const ends = new Set(spans.filter((span) => span.status === 'affected' && isOnly(span, 'end')));
  const endOf = (span: Span): string => span.before ?? span.through ?? '';
  const used = new Set<Span>();
  const paired = spans.map((span) => {
    if (span.status !== 'affected' || !isOnly(span, 'from')) return span;
    const [nearest] = [...ends]
      .filter((end) => compareVersions(span.from ?? span.after ?? '', endOf(end)) === 'older')
      .sort((left, right) => (compareVersions(endOf(left), endOf(right)) === 'older' ? -1 : 1));
    if (!nearest) return span;
    used.add(nearest);
    return { ...span, before: nearest.before, through: nearest.through };
  });
  return paired.filter((span) => !used.has(span));
}

/** A list of "from here on" entries of both statuses is a list of changes. */
function asSteps(spans: Span[]): Span[] {
  const steps = spans.filter((span) => span.from && isOnly(span, 'from'));
  if (steps.length < 2 || !steps.some((step) => step.status === 'unaffected')) return spans;
  const changes = steps.map(({ from = '', status }) => ({ at: from, status }));
  const below = steps.some((step) => step.status === 'affected') ? 'unknown' : 'affected';
  // What lies below the first step is for the other entries, or the default, to say.
  const cut = applyChanges({ status: below }, changes).filter((span) => span.unreadable ?? span.from ?? span.after);
  return [...spans.filter((span) => !steps.includes(span)), ...cut];
}

/** Where every range runs from a version through itself, the CNA may have meant "and earlier". */
function withDoubtBelow(spans: Span[], entries: readonly CnaVersion[]): Span[] {
  const affected = entries.filter((entry) => entry.status === 'affected');
  if (!affected.every((entry) => entry.version && entry.version === entry.lessThanOrEqual)) return spans;
  const doubts = spans.filter((span) => span.status === 'affected' && span.from);
  return [...spans, ...doubts.map((span): Span => ({ status: 'unknown', before: span.from }))];
}

function refuseEmpty(span: Span): Span {
  const end = span.before ?? span.through;
  const isEmpty = span.from && end && compareVersions(span.from, end) === 'newer';
  return isEmpty ? { status: span.status, unreadable: describeSpan(span) } : span;
}
