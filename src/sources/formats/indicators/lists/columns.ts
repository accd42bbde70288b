import { readObservable } from '../../../../domain/index.js';
import type { InputFile } from '../../../files/input-file.js';
import { DELIMITERS, findTable, headLines, isComment, splitLine, type Table } from '../reading/table.js';
import { readTime } from '../reading/times.js';
import { readListValue } from './text-lines.js';

/** The names under which publishers head each kind of column. The first kind that matches a name has it. */
const HEADINGS = {
  value: /^(?:(?:indicator|ioc|observable|artifact)s?(?:_value)?|value|data|indicators?_of_compromise)$/,
  typedValue:
    /^(?:(?:dst|dest|destination|src|source|c2|malicious|phishing|remote)_)?(?:ip(?:v[46])?(?:_?addr(?:ess)?)?|address|domain(?:_?name)?|host(?:_?name)?|fqdn|url|uri|e_?mail(?:_address)?|sender|(?:file_)?hash|(?:md5|sha_?(?:1|256|512))(?:_hash)?)(?:e?s)?$/,
  type: /^(?:(?:indicator|ioc|entity|observable|artifact|value)_?)?(?:type|kind)$/,
  port: /^(?:(?:dst|dest|destination|c2)_)?port$/,
  confidence: /^confidence(?:_level|_score)?$/,
  lastSeen: /^last_?(?:seen|observed|online|active)(?:_\w+)?$/,
  firstSeen: /^(?:first_?(?:seen|observed)|detected|detection_date|observed|seen)(?:_\w+)?$/,
  validUntil: /^(?:valid_(?:until|to)|expir(?:es|y|ation))(?:_\w+)?$/,
  listed:
    /^(?:date_?(?:added|time)?|time_?stamp|(?:added|created|published|reported|listed|updated|modified)(?:_(?:at|on|date))?|valid_from)(?:_utc)?$/,
  malware: /^(?:malware(?:_family|_name)?|family)$/,
  actor: /^(?:(?:threat_)?actor|intrusion_set|adversary|attribution)$/,
  campaign: /^campaign$/,
  tags: /^(?:tags?|labels?)$/,
  threat: /^(?:classification|verdict|disposition|category|threat(?:_type)?)$/,
  status: /^(?:(?:ioc_|indicator_)?(?:status|state)|action|role|reputation|assessment)$/,
  revoked: /^(?:is_)?(?:revoked|withdrawn|deleted)$/,
  harmless: /^(?:is_)?(?:benign|false_positive|(?:allow|white)_?listed)$/,
  comment: /^(?:description|comments?|notes?|context|details?)$/,
  reference: /^(?:references?|source|link|tweet|report)(?:_url|_link)?$/,
  tlp: /^(?:tlp(?:_\w+)?|traffic_light_protocol)$/,
  toIds: /^(?:to_ids|(?:is_)?malicious|block)$/,
} as const;

export type Role = keyof typeof HEADINGS;

export interface ListTable extends Table {
  /** The columns that hold indicators. */
  readonly values: readonly number[];
  readonly roles: Readonly<Partial<Record<Role, number>>>;
  /** The columns that may say that a value is no threat. */
  readonly verdicts: readonly number[];
}

const ROLES = Object.keys(HEADINGS) as Role[];
const SAMPLED_LINES = 200;
const TYPE_WORD =
  /^(?:ip(?:v[46])?|ip-(?:src|dst)|domain|hostname|url|md5|sha-?\d+|hash|email|file_?name|file_?path|mutex|regkey)$/i;

/** How a list's columns are laid out, by its header or else by what they hold. Undefined for plain text. */
export function listTableOf(file: InputFile): ListTable | undefined {
  const lines = headLines(file).slice(0, SAMPLED_LINES);
  return withHeader(file, lines) ?? withoutHeader(lines);
}

function roleOf(column: string): Role | undefined {
  return ROLES.find((role) => HEADINGS[role].test(column));
}

function withHeader(file: InputFile, lines: readonly string[]): ListTable | undefined {
  const table = findTable(
    file,
    (columns, line) =>
      columns.length > 1 &&
      columns.some((column) => roleOf(column) === 'value' || roleOf(column) === 'typedValue') &&
      !line.split(/[,;|\t"]/).some((cell) => readListValue(cell)),
  );
  if (!table) return undefined;
  const named = table.columns.map(roleOf);
  const having = (role: Role): number[] => named.flatMap((name, index) => (name === role ? index : []));
  const values = having('value').length > 0 ? having('value') : having('typedValue');
  const below = lines.slice(table.skip).filter((line) => line.trim() && !isComment(line));
  // A sentence or comment with commas in it can look like a header, but then no rows follow it.
  const rows = below.map((line) => splitLine(line, table.delimiter));
  const fits = rows.some((cells) => cells.length > 1 && values.some((index) => readListValue(cells[index] ?? '')));
  if (!fits && (below.length > 0 || isComment(lines[table.skip - 1] ?? ''))) return undefined;
  const roles = Object.fromEntries(
    ROLES.flatMap((role) => (named.includes(role) ? [[role, named.indexOf(role)]] : [])),
  );
  return { ...table, values, roles, verdicts: [...having('threat'), ...having('status')] };
}

function withoutHeader(lines: readonly string[]): ListTable | undefined {
  const data = lines.filter((line) => /[^\s,;|"]/.test(line) && !isComment(line));
  for (const delimiter of DELIMITERS) {
    const split = data.map((line) => splitLine(line, delimiter));
    const width = split[split.length >> 1]?.length ?? 0;
    const rows = split.filter((cells) => cells.length === width);
    if (width < 2 || rows.length < 0.6 * data.length) continue;

    const columns = Array.from({ length: width }, (_, index) =>
      rows.map((cells) => cells[index] ?? '').filter(Boolean),
    );
    const mostly = (test: (cell: string) => unknown): number[] =>
      columns.flatMap((cells, index) =>
        cells.length > 0 && cells.filter(test).length >= cells.length / 2 ? index : [],
      );
    const holding = mostly(readListValue);
    const isLink = (cell: string): boolean => /^https?:\/\/[^[\s]+$/.test(cell);
    const links = holding.filter((index) => columns[index]?.every(isLink));
    const others = holding.filter((index) => !links.includes(index));
    if (holding.length === 0 || others.length === width || (rows.length === 1 && holding.length === width)) continue;

    // Beside a column of indicators, one of live links says where they were reported.
    const values = others.length > 0 ? others.slice(0, 1) : links.slice(0, 1);
    const hashes = others.filter((index) => columns[index]?.every((cell) => readObservable(cell)?.type === 'hash'));
    const roles = {
      reference: links.find((index) => !values.includes(index)),
      listed: mostly((cell) => /\d[-/. ]\w/.test(cell) && readTime(cell, 'day first'))[0],
      type: mostly((cell) => TYPE_WORD.test(cell))[0],
      tags: mostly((cell) => cell.startsWith('#'))[0],
    };
    const verdicts = [...columns.keys()];
    return { delimiter, columns: [], skip: 0, values: [...new Set([...values, ...hashes])], roles, verdicts };
  }
  return undefined;
}
