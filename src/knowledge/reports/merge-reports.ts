import { compareText, DAY_MS, groupBy } from '../../domain/index.js';
import type { Pause } from '../snapshot/view.js';
import { type CopyInPart, Report } from './report.js';
import type { ReportKind } from './report-record.js';

/** Which copy speaks for a report: those with a UUID of their own first, so that it stays the report's id. */
const KIND_RANK: Readonly<Record<ReportKind, number>> = { event: 0, report: 1, article: 2, citation: 3, listing: 4 };
/** Indexes date a report by when they came across it. */
const SAME_RELEASE_MS = 45 * DAY_MS;
const NO_OTHERS: readonly CopyInPart[] = [];

/** Joins the copies that are one report: by UUID, by address, or by title and date. Newest first. */
export async function mergeReports(copies: readonly CopyInPart[], pause: Pause): Promise<Report[]> {
  const groups = new Map<CopyInPart, CopyInPart[]>();
  const join = (same: readonly CopyInPart[]): void => {
    const joined = [...new Set(same.map((member) => groups.get(member) ?? member))].flat().sort(byFullness);
    for (const member of joined) groups.set(member, joined);
  };

  for (const same of await sharing(copies, ({ copy }) => copy.uuid, pause)) join(same);
  for (const same of await sharing(copies, ({ copy }) => copy.card.addressCode, pause)) {
    if (isOneWork(same)) join(same);
  }
  for (const same of await sharing(copies, ({ copy }) => copy.card.titleCode, pause)) {
    for (const release of releasesOf(same)) join(release);
  }

  const reports: Report[] = [];
  for (const member of copies) {
    const group = groups.get(member);
    if (group && group[0] !== member) continue;
    reports.push(new Report(member.copy, member.part, group?.slice(1) ?? NO_OTHERS));
    if (reports.length % 1024 === 0) await pause();
  }
  const sorted = await newestFirst(reports, pause);
  sorted.forEach((report, position) => (report.position = position));
  return sorted;
}

/** Sorted a day at a time, so that no one sort holds the thread. */
async function newestFirst(reports: readonly Report[], pause: Pause): Promise<Report[]> {
  const byDay = groupBy(reports, ({ day }) => day ?? 0);
  const days = [...byDay].sort(([a], [b]) => b - a).map(([, ofDay]) => ofDay);
  for (const ofDay of days) {
    ofDay.sort((a, b) => (b.time ?? 0) - (a.time ?? 0) || compareText(a.copy.uuid, b.copy.uuid));
    await pause();
  }
  return days.flat();
}

/** The sets of two or more copies that have a key in common. */
async function sharing<Key>(
  copies: readonly CopyInPart[],
  keyOf: (copy: CopyInPart) => Key | undefined,
  pause: Pause,
): Promise<Iterable<CopyInPart[]>> {
  const first = new Map<Key, CopyInPart>();
  const shared = new Map<Key, CopyInPart[]>();
  for (const [position, copy] of copies.entries()) {
    const key = keyOf(copy);
    if (key === undefined) continue;
    const earlier = first.get(key);
    if (!earlier) first.set(key, copy);
    else if (!shared.get(key)?.push(copy)) shared.set(key, [earlier, copy]);
    if (position % 1024 === 0) await pause();
  }
  return shared.values();
}

/** A source that gives one address to several of its own items doesn't mean it as their identity. */
function isOneWork(same: readonly CopyInPart[]): boolean {
  const uuidBySource = new Map<string, string>();
  return same.every(({ copy, part }) => {
    const uuid = uuidBySource.get(part.source.name) ?? copy.uuid;
    uuidBySource.set(part.source.name, uuid);
    return uuid === copy.uuid;
  });
}

/** Of copies with one title, the sets that are one release. A source that repeats a title runs a series. */
function releasesOf(same: readonly CopyInPart[]): CopyInPart[][] {
  const timeOf = ({ copy }: CopyInPart): number => copy.card.publishedAt ?? NaN;
  const span = isOneWork(same) ? SAME_RELEASE_MS : DAY_MS - 1;
  const releases: CopyInPart[][] = [];
  let began = -Infinity;
  for (const copy of same.filter((member) => !Number.isNaN(timeOf(member))).sort((a, b) => timeOf(a) - timeOf(b))) {
    if (timeOf(copy) - began > span) {
      began = timeOf(copy);
      releases.push([]);
    }
    releases.at(-1)?.push(copy);
  }
  // Catalogues do list one work twice, at two addresses.
  const published = ({ copy }: CopyInPart): boolean => copy.card.kind !== 'citation' && copy.card.kind !== 'listing';
  return releases.filter((release) => release.length > 1 && isOneWork(release.filter(published)));
}

function byFullness(a: CopyInPart, b: CopyInPart): number {
  return (
    KIND_RANK[a.copy.card.kind] - KIND_RANK[b.copy.card.kind] ||
    Number(!a.copy.card.publisher) - Number(!b.copy.card.publisher) ||
    compareText(a.part.source.name, b.part.source.name) ||
    compareText(a.copy.uuid, b.copy.uuid) ||
    compareText(a.part.name, b.part.name)
  );
}
