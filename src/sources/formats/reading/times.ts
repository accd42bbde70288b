import { DAY_MS } from '../../../domain/index.js';
import { UnreadableInput } from '../../files/input-file.js';
import { textOf } from './json-values.js';

export type DateOrder = 'day first' | 'month first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)(.*)$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)(.*)$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)(?!\d)(.*)$/;
const DAY_AND_NAME = /^(?:[a-z]{3,9},? )?(\d{1,2})(?:st|nd|rd|th|\.)?[ -]([a-z]{3,9})\.?,?[ -](\d{4}|\d\d)(?!\d)(.*)$/i;
const NAME_AND_DAY = /^(?:[a-z]{3,9},? )?([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})(.*)$/i;
const TIME_OF_DAY =
  /^(?:(?:[T ,]+| at | @ )(\d{1,2})[:.]?(\d\d)(?:[:.]?(\d\d)([.,]\d+)?)? ?([ap]m)?)? ?\(?([a-z]{1,4})?\)? ?(?:([+-])(\d\d?):?(\d\d)?)?$/i;
/** Hours from UTC. RFC 822 gives the American ones to feeds. Any other name is read as UTC: hours off at most. */
const ZONES = new Map(
  Object.entries({
    ...{ z: 0, ut: 0, utc: 0, gmt: 0, bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, jst: 9, aest: 10, aedt: 11 },
    ...{ edt: -4, est: -5, cdt: -5, cst: -6, mdt: -6, mst: -7, pdt: -7, pst: -8 },
  }),
);
const EPOCH_SECONDS = /^\d{10}$/;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const YEAR_3000 = Date.UTC(3000);
const LONGEST_TIME = 60;

/** The rows and fields of a file share few times among them. */
const known = new Map<unknown, string | undefined>();
const MOST_KNOWN = 4096;

/**
 * A time as exports and spreadsheets write it, in ISO 8601. One with no zone is UTC.
 * A date such as 01/02/2026 needs the order that its file uses.
 */
export function readTime(value: unknown, order?: DateOrder): string | undefined {
  const text = textOf(value);
  if (text === undefined || text.length > LONGEST_TIME) return undefined;
  const key = order === undefined ? text : `${order}\n${text}`;
  if (known.has(key)) return known.get(key);
  const date = EPOCH_SECONDS.test(text) ? undefined : dateIn(text, order);
  if (date === 'ambiguous')
    throw new UnreadableInput(`the date ${text} could be day first or month first: write dates as YYYY-MM-DD`);
  const time = isoOf(date ? date.midnight + sinceMidnight(date.rest) : fromNumber(Number(text.replace(',', '.'))));
  if (known.size === MOST_KNOWN) known.clear();
  known.set(key, time);
  return time;
}

export function revisionAt(time: string | undefined): number | undefined {
  return time === undefined ? undefined : Date.parse(time);
}

/** The date with which some text begins, unless that is in doubt. */
export function readLeadingDate(text: string | undefined): string | undefined {
  const date = dateIn(text?.trim().slice(0, LONGEST_TIME) ?? '', undefined);
  return typeof date === 'object' ? isoOf(date.midnight + (sinceMidnight(date.rest) || 0)) : undefined;
}

/** Midnight UTC of a day that exists, in ISO 8601. The month is a number or a name. */
export function calendarDay(year: string, month = '1', day = '1'): string | undefined {
  return isoOf(midnightOf(year, month, day));
}

/** The order that a date such as 25/03/2026 shows by itself. */
export function orderShownBy(first: string | undefined, second: string | undefined): DateOrder | undefined {
  return Number(first) > 12 ? 'day first' : Number(second) > 12 ? 'month first' : undefined;
}

function isoOf(ms: number): string | undefined {
  return ms > 0 && ms < YEAR_3000 ? new Date(ms).toISOString() : undefined;
}

function fromNumber(count: number): number {
  if (count > 30_000 && count < 80_000) return SPREADSHEET_EPOCH + Math.round(count * 86_400) * 1000;
  if (count < 1e8) return NaN;
  return count < 1e11 ? count * 1000 : count < 1e14 ? count : count / 1000;
}

interface LeadingDate {
  /** NaN for a day that doesn't exist. */
  readonly midnight: number;
  readonly rest: string;
}

function dateIn(written: string, order: DateOrder | undefined): LeadingDate | 'ambiguous' | undefined {
  const text = written.replace(/\s+/g, ' ');
  const date = (year = '', month = '', day = '', rest = ''): LeadingDate => ({
    midnight: midnightOf(year, month, day),
    rest,
  });
  let match = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (match) return date(match[1], match[2], match[3], match[4]);
  if ((match = DAY_AND_NAME.exec(text))) return date(match[3], match[2], match[1], match[4]);
  if ((match = NAME_AND_DAY.exec(text))) return date(match[3], match[1], match[2], match[4]);
  if (!(match = YEAR_LAST.exec(text))) return undefined;
  const [, first, separator, second, year, rest] = match;
  const shown = orderShownBy(first, second) ?? (separator === '.' ? 'day first' : order);
  if (shown === undefined && Number(first) !== Number(second)) return 'ambiguous';
  return shown === 'month first' ? date(year, first, second, rest) : date(year, second, first, rest);
}

function midnightOf(year: string, month: string, day: string): number {
  const monthIndex = /^\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  const century = year.length > 2 ? 0 : Number(year) < 70 ? 2000 : 1900;
  const midnight = new Date(Date.UTC(century + Number(year), monthIndex, Number(day)));
  return midnight.getUTCMonth() === monthIndex && Number(year) + century >= 1900 ? midnight.getTime() : NaN;
}

/** Milliseconds from midnight UTC of the day that is written. NaN if the text is no time of day. */
function sinceMidnight(text: string): number {
  // URLhaus has masked minutes and seconds as XX.
  const clock = TIME_OF_DAY.exec(text.replaceAll(':XX', ':00'));
  if (!clock) return NaN;
  const [, hour = 0, minute = 0, second = 0, fraction = '', half, zone = 'z', sign, zoneHours = 0, zoneMinutes = 0] =
    clock;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour);
  const local =
    ((hours * 60 + Number(minute)) * 60 + Number(second)) * 1000 + Number(`${fraction.slice(1)}000`.slice(0, 3));
  const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return local > DAY_MS
    ? NaN
    : local - ((ZONES.get(zone.toLowerCase()) ?? (clock[1] ? 0 : NaN)) * 60 + offset) * 60_000;
}
