import { SyncFailure } from '../sync-failure.js';
import type { PageOutline } from './read-json.js';

/** A server that filters after it pages can send some pages with nothing in them. */
const MOST_EMPTY_IN_A_ROW = 20;

/** Ends paging that would never end by itself. */
export class LoopGuard {
  pages = 0;
  private emptyInARow = 0;
  private readonly seen = new Set<string>();

  constructor(private readonly mostPages: number) {}

  beforeRequest(url: URL): void {
    if (++this.pages > this.mostPages)
      throw new SyncFailure(`paging does not end: stopped after ${this.mostPages} pages`);
    this.refuseIfSeen(url.href);
  }

  afterPage({ count, digest }: PageOutline): void {
    this.emptyInARow = count === 0 ? this.emptyInARow + 1 : 0;
    if (this.emptyInARow > MOST_EMPTY_IN_A_ROW) throw new SyncFailure('paging does not end: page after page is empty');
    if (count > 0) this.refuseIfSeen(digest);
  }

  private refuseIfSeen(mark: string): void {
    if (this.seen.has(mark)) throw new SyncFailure('paging is in a loop: the publisher repeats a page');
    this.seen.add(mark);
  }
}

/** Leaves the URL's own query as it is written: NVD refuses `hasKev=`. */
export function withQuery(base: string | URL, parameters: Record<string, string | number | undefined>): URL {
  const url = new URL(base);
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const own = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !given.some(([name]) => pair.startsWith(`${name}=`)));
  url.search = [...own, ...given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`)].join('&');
  return url;
}
