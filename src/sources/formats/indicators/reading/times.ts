import { DAY_MS } from '../../../../domain/index.js';
import { type InputFile, UnreadableInput } from '../../../files/input-file.js';
import { textOf } from './values.js';

export type DateOrder = 'day first' | 'month first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)(.*)$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)()$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)(?!\d)(.*)$/;
const DAY_AND_NAME = /^(?:[a-z]{3,9},? )?(\d{1,2})(?:st|nd|rd|th|\.)?[ -]([a-z]{3,9})\.?,?[ -](\d{4}|\d\d)(?!\d)(.*)$/i;
const NAME_AND_DAY = /^(?:[a-z]{3,9},? )?([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})(.*)$/i;
const TIME_OF_DAY =
  /^(?:[T ,]+(\d{1,2}):(\d\d)(?::(\d\d)([.,]\d+)?)?\s?([ap]m)?)?\s?(?:Z|\(?(?:UTC|GMT)\)?)?\s?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const EPOCH_SECONDS = /^\d{10}$/;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const YEAR_3000 = Date.UTC(3000);

/** Neighbouring rows and fields very often have the same time. */
let last: { text?: string; order?: DateOrder | undefined; time?: string | undefined } = {};

/**
 * A time as exports and spreadsheets write it, in ISO 8601. One with no zone is UTC.
 * A date such as 01/02/2026 needs the order that its file uses.
 */
export function readTime(value: unknown, order?: DateOrder): string | undefined {
  const text = textOf(value);
  if (text === undefined || text.length > 60) return undefined;
  if (text === last.text && order === last.order) return last.time;
  const ms =
    (EPOCH_SECONDS.test(text) ? undefined : fromParts(text.replace(/\s+/g, ' '), order)) ?? fromNumber(Number(text));
  last = { text, order, time: ms > 0 && ms < YEAR_3000 ? new Date(ms).toISOString() : undefined };
  return last.time;
}

function fromNumber(count: number): number {
  if (count > 30_000 && count < 80_000) return SPREADSHEET_EPOCH + Math.round(count * 86_400) * 1000;
  if (count < 1e8) return NaN;
  return count < 1e11 ? count * 1000 : count < 1e14 ? count : count / 1000;
}

function fromParts(text: string, order: DateOrder | undefined): number | undefined {
  const [year, month, day, rest = ''] = dateParts(text, order) ?? [];
  // URLhaus has masked minutes and seconds as XX.
  const clock = TIME_OF_DAY.exec(rest.replaceAll(':XX', ':00'));
  if (year === undefined || !clock) return undefined;
  const monthIndex = /^\d/.test(month ?? '')
    ? Number(month) - 1
    : MONTHS.indexOf(month?.slice(0, 3).toLowerCase() ?? '');
  const midnight = new Date(Date.UTC(Number(year) + (year.length === 2 ? 2000 : 0), monthIndex, Number(day)));
  if (midnight.getUTCMonth() !== monthIndex) return NaN;

  const [, hour = 0, minute = 0, second = 0, fraction = '', half, sign, zoneHours = 0, zoneMinutes = 0] = clock;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour);
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const sinceMidnight =
    ((hours * 60 + Number(minute)) * 60 + Number(second) + Number(fraction.replace(',', '.'))) * 1000;
  return sinceMidnight > DAY_MS ? NaN : midnight.getTime() + Math.round(sinceMidnight) - zone * 60_000;
}

type Parts = readonly (string | undefined)[];

function dateParts(text: string, order: DateOrder | undefined): Parts | undefined {
  let match = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (match) return match.slice(1);
  if ((match = DAY_AND_NAME.exec(text))) return [match[3], match[2], match[1], match[4]];
  if ((match = NAME_AND_DAY.exec(text))) return [match[3], match[1], match[2], match[4]];
  if (!(match = YEAR_LAST.exec(text))) return undefined;
  const [, first, separator, second, year, rest] = match;
  const shown = orderShownBy(Number(first), Number(second)) ?? order ?? (separator === '.' ? 'day first' : undefined);
  if (shown === undefined && Number(first) !== Number(second)) {
    throw new UnreadableInput(`the date ${text} could be day first or month first: write dates as YYYY-MM-DD`);
  }
  return shown === 'month first' ? [year, first, second, rest] : [year, second, first, rest];
}

function orderShownBy(first: number, second: number): DateOrder | undefined {
  return first > 12 ? 'day first' : second > 12 ? 'month first' : undefined;
}

const YEAR_LAST_CELL = /(?<=^|[,;|\t"])\s?(\d{1,2})([-/])(\d{1,2})\2(?:\d{4}|\d\d)(?![\d/-])/gm;

/** The order of day and month, if the file writes the year last and its dates leave no doubt. */
export async function dateOrderOf(file: InputFile): Promise<DateOrder | undefined> {
  if (file.head.search(YEAR_LAST_CELL) < 0) return undefined;
  const shown = new Set<DateOrder | undefined>();
  for await (const lines of file.lines()) {
    for (const match of lines.join('\n').matchAll(YEAR_LAST_CELL))
      shown.add(orderShownBy(Number(match[1]), Number(match[3])));
  }
  shown.delete(undefined);
  return shown.size === 1 ? [...shown][0] : undefined;
}

const DATE_LINE =
  /^[#;!/*"\s]*(?:last[ -])?(?:updated?|modified|generated|published|created|date)(?: on| at)?\s?[:=]?\s+(.*)$/i;
const DATED_TITLE = /^[#\s]*(\d{4}-\d\d-\d\d)(?: \(\w+\))?(?::| -) /;
const LINES_ABOVE_THE_DATA = 30;

/** The date in a file's opening comments, or at the start of its title. */
export function statedDate(head: string): string | undefined {
  const lines = head.split(/\r\n?|\n/, LINES_ABOVE_THE_DATA).map((line) => line.slice(0, 200));
  const stated = lines.map((line) => readTime(DATE_LINE.exec(line)?.[1]?.replace(/[#",;\s]+$/, ''))).find(Boolean);
  return stated ?? readTime(DATED_TITLE.exec(lines.find((line) => line.trim()) ?? '')?.[1]);
}
