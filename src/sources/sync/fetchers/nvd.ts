import { DAY_MS } from '../../../domain/index.js';
import { KINDS } from '../kinds/kinds.js';
import { SyncFailure } from '../sync-failure.js';
import type { Fetcher, SyncRun } from '../sync-run.js';
import { LoopGuard, withQuery } from './paging.js';
import { outlinePage } from './read-json.js';

const LONGEST_RANGE_MS = 120 * DAY_MS;
/** A change can reach the API after the time that it is stamped with. */
const OVERLAP_MS = 15 * 60_000;
const PAGE_SIZE = 2000;
const FIRST_YEAR = 2002;
/** The yearly files are rebuilt daily. */
const YEARLY_LAG_MS = 2 * DAY_MS;

interface Checkpoint {
  /** Every change up to this time is stored, once the first load has ended. */
  readonly through: number;
  readonly loadedAt: number;
  /** Where a first load from the yearly files goes on. */
  readonly nextYear?: number;
}

/** A first load, then the records that have changed since. */
export const fetchNvd: Fetcher = async (run) => {
  const { url, clock, limits } = run.context;
  const now = clock.realMs();
  const guard = new LoopGuard(limits.pages);
  let checkpoint = run.context.checkpoint as Checkpoint | undefined;
  if (url === KINDS.nvd.url && (!checkpoint || checkpoint.nextYear)) checkpoint = await loadYears(run, now, checkpoint);

  // A record can come to match a filter such as hasKev without having changed.
  if (!checkpoint || (new URL(url).search !== '' && now - checkpoint.loadedAt > DAY_MS)) {
    await loadPages(run, guard, {});
    return run.context.keepCheckpoint({ through: now, loadedAt: now } satisfies Checkpoint);
  }
  while (checkpoint.through < now) {
    const start: number = checkpoint.through - OVERLAP_MS;
    const end = Math.min(start + LONGEST_RANGE_MS, now);
    const range = { lastModStartDate: new Date(start).toISOString(), lastModEndDate: new Date(end).toISOString() };
    await loadPages(run, guard, range);
    await run.context.keepCheckpoint((checkpoint = { ...checkpoint, through: end }));
  }
};

async function loadYears(run: SyncRun, now: number, begun: Checkpoint | undefined): Promise<Checkpoint> {
  const { nextYear = FIRST_YEAR, ...loaded } = begun ?? { through: now - YEARLY_LAG_MS, loadedAt: now };
  const lastYear = new Date(loaded.through).getUTCFullYear();
  for (let year = nextYear; year <= lastYear; year++) {
    const name = `nvdcve-2.0-${year}.json.gz`;
    await run.collect(new URL(name, 'https://nvd.nist.gov/feeds/json/cve/2.0/'), name);
    await run.storeAll();
    await run.context.keepCheckpoint(year < lastYear ? { ...loaded, nextYear: year + 1 } : loaded);
  }
  return loaded;
}

async function loadPages(run: SyncRun, guard: LoopGuard, range: Record<string, string>): Promise<void> {
  const { url: base, subscription, limits } = run.context;
  const apikey = subscription.credentials?.key;
  // It can think for a minute before it sends a full page.
  const options = { secretHeaders: { apikey }, maxBytes: limits.pageBytes, silenceMs: 4 * limits.silenceMs };
  for (let startIndex = 0, total = 1; startIndex < total;) {
    if (guard.pages > 0) await run.pause(limits.nvdPauseMs);
    const url = withQuery(base, { ...range, resultsPerPage: PAGE_SIZE, startIndex });
    guard.beforeRequest(url);
    const name = `page-${guard.pages}.json`;
    const { path } = await run.collect(url, name, options);
    const page = await outlinePage({ path, list: 'vulnerabilities' });
    if (typeof page.fields.totalResults !== 'number')
      throw new SyncFailure('the reply is in another format than that of the NVD API: it has no totalResults');
    total = page.fields.totalResults;
    if (page.count === 0 && startIndex < total)
      throw new SyncFailure(`cut off: the API counts ${total} records, but sends none after ${startIndex}`);
    if (page.count === 0) await run.discard(name);
    // Two ranges overlap, so one may well begin with the page that ended the other.
    else guard.afterPage({ ...page, digest: `${range.lastModStartDate} ${page.digest}` });
    startIndex += page.count;
    if (run.batchIsFull) await run.storeAll();
  }
  await run.storeAll();
}
