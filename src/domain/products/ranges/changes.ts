import { compareVersions, isPreRelease } from '../versions/order.js';
import { readVersion } from '../versions/version.js';
import type { Applicability, Span } from './listing.js';

export interface Change {
  at: string;
  status: Applicability;
}

/**
 * Cuts a range at the versions where its status changes.
 * Fixes in a row are each for their own branch: read literally, the first would clear every later branch.
 */
export function applyChanges(range: Span, unsorted: readonly Change[]): Span[] {
  const changes = unsorted.toSorted((left, right) => (compareVersions(left.at, right.at) === 'older' ? -1 : 1));
  const last = changes.at(-1);
  if (last && range.before && isHotfix(last.at) && compareVersions(last.at, range.before) === 'older')
    changes.push({ at: range.before, status: 'unaffected' });

  const spans: Span[] = [];
  let current: Partial<Change> & Pick<Change, 'status'> = { at: range.from, status: range.status };
  let isFix = false;
  for (const next of changes) {
    const order = current.at ? compareVersions(current.at, next.at) : 'older';
    if (order === 'incomparable') return [{ status: 'affected', unreadable: changes.map(({ at }) => at).join(', ') }];
    if (order === 'older') {
      if (isFix && current.at && next.status === 'unaffected') spans.push(...betweenFixes(current.at, next.at));
      else spans.push({ status: current.status, from: current.at, before: next.at });
    }
    isFix = next.status === 'unaffected' && (isFix || current.status === 'affected');
    if (order !== 'newer') current = next;
  }
  const end = range.before ?? range.through;
  const isPastEnd = current.at && end && compareVersions(current.at, end) !== 'older' && !readVersion(end)?.wildcard;
  if (isPastEnd) return [...spans, { status: current.status, is: current.at }];
  return [...spans, { status: current.status, from: current.at, before: range.before, through: range.through }];
}

function betweenFixes(fix: string, next: string): Span[] {
  const [branch, nextBranch] = [branchOf(fix), branchOf(next)];
  if (branch === nextBranch) return [{ status: 'unaffected', from: fix, before: next }];
  // A fix in a branch's first release is on the main line, which later branches may or may not have left by then.
  const isMainLine = fix.endsWith('.0');
  const spans: Span[] = [
    { status: 'unaffected', from: fix, through: `${branch}.*` },
    { status: isHotfix(fix) ? 'affected' : 'unknown', after: `${branch}.*`, before: next },
  ];
  if (!isHotfix(fix) && !isMainLine && compareVersions(nextBranch, next) === 'older')
    spans.push({ status: 'affected', from: nextBranch, before: next });
  return spans;
}

function isHotfix(text: string): boolean {
  const version = readVersion(text);
  return version !== undefined && version.suffix.length > 0 && !isPreRelease(version);
}

/** `11.2.4` for `11.2.4-h17`; `1.26` for `1.26.2`. */
function branchOf(text: string): string {
  const { line = '', release = [] } = readVersion(text) ?? {};
  return line + (isHotfix(text) || release.length < 2 ? release : release.slice(0, -1)).join('.');
}
