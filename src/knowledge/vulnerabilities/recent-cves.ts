import { dateOf, dayOf } from '../../domain/index.js';

export interface DatedName {
  readonly name: string;
  /** `YYYY-MM-DD` */
  readonly published: string;
}

/** The longest window in which new CVEs can be sought by product. */
export const RECENT_CVE_DAYS = 180;
export const MOST_RECENT_CVES = 60_000;
/** So many are held however old they are, which spares most look-ups a query. */
const FEWEST_HELD = 8000;
/** A mistyped date among the newest must not move the window. */
const DOUBTED = 100;

/** Of the latest CVEs, newest first, those to hold in memory. */
export function namesToHold(latest: readonly DatedName[]): string[] {
  const newest = latest[DOUBTED]?.published;
  const since = newest === undefined ? '' : dateOf(dayOf(newest) - RECENT_CVE_DAYS);
  return latest.filter(({ published }, at) => at < FEWEST_HELD || published >= since).map(({ name }) => name);
}
