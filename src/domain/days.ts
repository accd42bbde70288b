export const DAY_MS = 86_400_000;

/** Whole UTC days since 1970. Replies depend on the day, never on the hour. */
export type Day = number;

export function dayOf(time: Date | string | number): Day {
  return Math.floor(new Date(time).getTime() / DAY_MS);
}

const datesByDay = new Map<Day, string>();
/** A century of days. */
const MOST_DATES_KEPT = 36_500;

/** The day as `YYYY-MM-DD`. */
export function dateOf(day: Day): string {
  let date = datesByDay.get(day);
  if (date === undefined) {
    date = new Date(day * DAY_MS).toISOString().slice(0, 10);
    if (datesByDay.size < MOST_DATES_KEPT) datesByDay.set(day, date);
  }
  return date;
}

/** The latest of some ISO 8601 UTC times. */
export function latestOf(times: Iterable<string | undefined>): string | undefined {
  let latest: string | undefined;
  for (const time of times) if (time !== undefined && (latest === undefined || time > latest)) latest = time;
  return latest;
}
