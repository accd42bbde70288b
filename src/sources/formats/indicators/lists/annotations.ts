import { latestOf } from '../../../../domain/index.js';
import { type DateOrder, readTime } from '../../reading/times.js';
import { DOES_NOT_CLEAR, standingOfVerdicts } from './standing.js';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const DAY = String.raw`20\d\d[-/]\d\d[-/]\d\d|\d\d?[-/.]\d\d?[-/.]20\d\d|\d\d?[ -]${MONTH}[ -]20\d\d|${MONTH} \d\d?, 20\d\d`;
const DATE = new RegExp(String.raw`(?<![^\s(#])(?:${DAY})(?![^\sT),;:])`, 'gi');
/** In a clause with one of these, a date doesn't say when the value was last seen. */
const NO_SIGHTING =
  /(?<![a-z])(?:expir|regist|creat|compil|review|(?<!(?:active|seen|online|live) )(?:until|till)|valid(?!at)|(?<!(?:sinkholed|offline|inactive|dead|down) )since)/i;
const LABELLED_AFTER = /^\W*(?:expiry|expiration|registration|registered|creation)(?: date)?\W*$/i;
const STILL_SEEN = /(?:[-–]|\b(?:to|until)) ?present(?![\w.-]{2})|[\s(]ongoing(?![\w.-]{2})/i;
const LONGEST_CLAUSE = 80;
/** As a log has it before each value. */
export const OPENING_TIME = new RegExp(String.raw`^(?:${DAY})(?:[T ]\d\d:[\d:.+Z-]{2,20}(?: UTC)?)?(?::| -)?\s+`, 'i');

const CELL_BREAK = /\s\s|\t|\s[-–#;|]|[()]/;
const AFTER_THE_VALUE = /^\S+\s+(?:(?:IN\s+)?CNAME\s+)?(\S+)$/;

/** The latest date beside a value. Of one that reads two ways the earlier counts, so that nothing old passes for fresh. */
export function dateOnLine(line: string, order: DateOrder | undefined): string | undefined {
  if (!/\s/.test(line) || !/20\d\d/.test(line) || STILL_SEEN.test(line)) return undefined;
  const dates = [...line.matchAll(DATE)].filter(({ 0: date, index }) => isSighting(line, index, index + date.length));
  const orders = order ? [order] : (['day first', 'month first'] as const);
  return latestOf(dates.map(([date]) => orders.map((each) => readTime(date, each)).sort()[0]));
}

function isSighting(line: string, start: number, end: number): boolean {
  const clause =
    line
      .slice(Math.max(start - LONGEST_CLAUSE, 0), start)
      .split(/[,;|#]|\((?=.)/)
      .at(-1) ?? '';
  // A value's own words, as in `register-now.example`, label nothing.
  const words = clause.split(/\s+/).filter((word) => !/[./].*\w/.test(word));
  return !NO_SIGHTING.test(words.join(' ')) && !LABELLED_AFTER.test(line.slice(end, end + LONGEST_CLAUSE));
}

/** Whether a word or a column beside the value says that it is no threat: `FP`, `(victim)`, `allowed`. */
export function clearsItsValue(text: string, remark = ''): boolean {
  if (standingOfVerdicts([AFTER_THE_VALUE.exec(text)?.[1] ?? ''])) return true;
  const cells = /\s/.test(text) ? text.split(CELL_BREAK, 20).slice(1) : [];
  const verdicts = [...cells.map((cell) => cell.trim()), remark];
  const clears = (cell: string): boolean => standingOfVerdicts([cell]) !== undefined;
  return verdicts.some(clears) && verdicts.every((cell) => clears(cell) || !DOES_NOT_CLEAR.test(cell));
}
