import { asTime } from '../json-values.js';

export type DateOrder = 'day first' | 'month first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR_FIRST = /^([12]\d{3})[-/.]?(\d\d?)[-/.]?(\d\d?)(?!\d)/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)/;
const DAY_THEN_MONTH = /^(?:[a-z]+,? )?(\d\d?)(?:st|nd|rd|th|\.)?[ -]([a-z]{3})[a-z]*\.?,?[ -](\d{4}|\d\d)(?!\d)/i;
const MONTH_THEN_DAY = /^(?:[a-z]+,? )?([a-z]{3})[a-z]*\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})/i;
const ZONED_TIME = /\d:\d\d.*(?:[+-]\d\d:?\d\d|GMT|UTC?|Z|[ECMP][SD]T)$/;

export function monthNumber(name: string): number {
  return MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
}

/** Midnight UTC of a day that exists, in ISO 8601. */
export function calendarDay(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year < 100 ? year + (year < 70 ? 2000 : 1900) : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString() : undefined;
}

/** The order that a date such as 25/03/2026 proves. */
export function provenOrder(text: string): DateOrder | undefined {
  const [, first, separator, second] = YEAR_LAST.exec(text.trim()) ?? [];
  if (Number(second) > 12) return 'month first';
  return Number(first) > 12 || separator === '.' ? 'day first' : undefined;
}

/** A date as feeds and people write it, in ISO 8601. 01/02/2026 is read only when the order is known. */
export function readWrittenDate(written: string | undefined, order?: DateOrder): string | undefined {
  const text = written?.trim() ?? '';
  const exact =
    asTime(text) ?? (ZONED_TIME.test(text) && /[a-z]{3} /i.test(text) ? new Date(text).toJSON() : undefined);
  if (exact) return exact;
  let parts = YEAR_LAST.exec(text);
  if (parts) {
    const [first, second, year] = [Number(parts[1]), Number(parts[3]), Number(parts[4])];
    const known = provenOrder(text) ?? order ?? (first === second ? 'day first' : undefined);
    return known && (known === 'day first' ? calendarDay(year, second, first) : calendarDay(year, first, second));
  }
  if ((parts = YEAR_FIRST.exec(text))) return calendarDay(Number(parts[1]), Number(parts[2]), Number(parts[3]));
  if ((parts = DAY_THEN_MONTH.exec(text)))
    return calendarDay(Number(parts[3]), monthNumber(parts[2] ?? ''), Number(parts[1]));
  if ((parts = MONTH_THEN_DAY.exec(text)))
    return calendarDay(Number(parts[3]), monthNumber(parts[1] ?? ''), Number(parts[2]));
  return undefined;
}
