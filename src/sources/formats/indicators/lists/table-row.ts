import {
  isLocalAddress,
  markingIn,
  type Observable,
  readObservable,
  readTlp,
  refang,
  strictestTlp,
} from '../../../../domain/index.js';
import { label, listingRecord, type Standing, type Statement } from '../../../../knowledge/index.js';
import type { ParsedRow } from '../../format.js';
import { asWebAddress, textOf } from '../../reading/json-values.js';
import type { TimeReader } from '../dated-rows.js';
import { columnName } from '../../reading/table.js';
import {
  confidenceOf,
  detailsOf,
  flagOf,
  notAnIndicator,
  otherHashes,
  readWithPort,
  remarkOf,
  tagsOf,
  spansAddresses,
} from '../values.js';
import { readPattern } from '../stix/pattern.js';
import { clearsItsValue } from './annotations.js';
import type { Layout } from './columns.js';
import type { Role } from './headings.js';
import { saysHarmless, standingOfVerdicts } from './standing.js';
import { readListValue } from './text-lines.js';

/** Types whose values can look like a domain or a hash: `update.zip`, a certificate's thumbprint. */
const OTHER_TYPE =
  /file_?(?:name|path)|^(?:name|path|description|title|reference|link|version|text|comment)$|attachment|subject|mutex|^reg|process|command|service|(?:imp|pe|authenti|rich_?|v)hash|ja[34]|jarm|cert|serial|fingerprint|user_?agent|yara|cve|wallet|btc|package/;

const TECHNIQUE_ID = /\bT\d{4}(?:\.\d{3})?/;
const NO_END = /^(?:never|no(?: expiry)?|permanent|indefinite(?:ly)?|0|9999-.*)$/i;
const MOST_VALUES_IN_A_CELL = 1000;

/** The listings of one row of a list with columns. */
export function tableRowRecords(
  cells: readonly string[],
  table: Layout,
  time: TimeReader,
  event: string | undefined,
  isUnderHarmless: boolean,
): ParsedRow[] {
  if (table.areApart) {
    return table.values
      .filter((index) => textOf(cells[index]))
      .flatMap((index) =>
        tableRowRecords(cells, { ...table, values: [index], areApart: false }, time, event, isUnderHarmless),
      );
  }
  const cell = (role: Role): string | undefined => cellAt(cells, table.roles[role]);
  const written = writtenValues(cells, table);
  const type = columnName(cell('type') ?? '');
  if (OTHER_TYPE.test(type)) return [{ skipped: 'a kind of value that is not kept', example: type.slice(0, 60) }];
  const link = written.find((text) => isReference(text, written));
  const values = written
    .filter((text) => text !== link)
    .flatMap((text) => valuesInCell(text, text === cellAt(cells, table.origin) ? undefined : cell('port')))
    .filter((value) => type !== 'file' || value.type !== 'domain');
  if (values.length === 0) return [notAnIndicator(written[0])];

  const marking = cell('tlp');
  const tlp = marking === undefined ? undefined : readTlp(marking);
  if (marking !== undefined && !tlp)
    return [{ skipped: 'unreadable TLP marking', malformed: true, example: marking.slice(0, 60) }];
  const tags = tagsOf(cell('tags'));
  const firstSeen = time(cell('firstSeen'));
  const named = (['malware', 'actor', 'campaign', 'technique'] as const).flatMap((role) =>
    tagsOf(cell(role))
      .filter((name) => !/^unknown/i.test(name))
      .map((name) => label(role, (role === 'technique' && TECHNIQUE_ID.exec(name)?.[0]) || name)),
  );
  const statement: Statement = {
    standing:
      standingOfVerdicts(table.verdicts.map((index) => cells[index] ?? '')) ??
      standingOfFlags(cell) ??
      (isUnderHarmless ? 'context' : undefined),
    confidence: confidenceOf(cell('confidence'), table.hasShares),
    seenAt: time(cell('lastSeen')) ?? firstSeen,
    listedAt: time(cell('listed')),
    validUntil: NO_END.test(cell('validUntil') ?? '') ? undefined : time(cell('validUntil')),
    labels: [...named, ...tags.map((tag) => label('tag', tag))],
    reference: asWebAddress(cell('reference') ?? link),
    event,
    tlp: strictestTlp([
      tlp,
      markingIn(cells.join(' / ')),
      ...table.markings.map((index) => readTlp(cells[index] ?? '')),
    ]),
    details: detailsOf({
      threat_type: remarkOf(cell('threat')),
      comment: remarkOf(cell('comment')),
      first_seen: firstSeen,
      tags,
    }),
  };
  const hasUrl = values.some((value) => value.type === 'url');
  return values.map((value) => {
    // Beside a URL, its host and address describe it. They may serve many others.
    const describesUrl = hasUrl && (value.type === 'domain' || value.type === 'ip');
    const same_file = otherHashes(value, values);
    const own = same_file.length > 0 ? { ...statement, details: { ...statement.details, same_file } } : statement;
    const key = [
      value.id,
      value.port,
      statement.seenAt ?? statement.listedAt,
      describesUrl ? 'host' : statement.standing,
    ]
      .filter(Boolean)
      .join(' ');
    return listingRecord(value, describesUrl ? { ...own, standing: 'context' } : own, key);
  });
}

function cellAt(cells: readonly string[], index: number | undefined): string | undefined {
  return index === undefined ? undefined : textOf(cells[index]);
}

/** Of a connection's two ends, the destination is the threat, unless that is one of the reader's own machines. */
function writtenValues(cells: readonly string[], { values, origin }: Layout): string[] {
  const written = values.flatMap((index) => textOf(cells[index]) ?? []);
  const from = cellAt(cells, origin);
  if (from === undefined) return written;
  const isOurs = (text: string): boolean => {
    const value = readObservable(text);
    return value?.type === 'ip' ? isLocalAddress(value.name) : /^(?:any|all|\*|0\.0\.0\.0\/0)$/i.test(text);
  };
  return values.length === 0 || (written.length > 0 && written.every(isOurs) && !isOurs(from)) ? [from] : written;
}

/** One value, a STIX pattern, or several values and nothing else. */
function valuesInCell(text: string, port: string | undefined): readonly Observable[] {
  const value = readWithPort(text, port) ?? readListValue(text) ?? valueBeforeARemark(text, port);
  if (value) return [value];
  const pattern = /^[[(]/.test(text) ? readPattern(text) : undefined;
  if (pattern && 'groups' in pattern) return pattern.groups.flat();
  const words = spansAddresses(text) ? [] : text.split(/[\s,;|]+/, MOST_VALUES_IN_A_CELL + 1).filter(Boolean);
  const values = words.flatMap((word) => readWithPort(word, port) ?? []);
  return values.length === words.length && words.length <= MOST_VALUES_IN_A_CELL ? values : [];
}

/** `192.0.2.7 (C2)`, unless the remark is a reason not to block it. */
function valueBeforeARemark(text: string, port: string | undefined): Observable | undefined {
  const [, value, remark] = /^(\S+) \((.*)\)$/.exec(text) ?? [];
  return value && !clearsItsValue(value, remark) && !saysHarmless(remark) ? readWithPort(value, port) : undefined;
}

function standingOfFlags(cell: (role: Role) => string | undefined): Standing | undefined {
  if (flagOf(cell('revoked'))) return 'withdrawn';
  if (flagOf(cell('harmless'))) return 'benign';
  return flagOf(cell('toIds')) === false || saysHarmless(cell('comment')) ? 'context' : undefined;
}

/** A column headed `url` may say where a value was reported: then it is live beside a defanged value, or on another domain. */
function isReference(text: string, row: readonly string[]): boolean {
  if (row.length === 1 || !asWebAddress(text) || refang(text) !== text) return false;
  const host = `.${readObservable(text)?.host}`;
  return row.some((other) => {
    const value = other === text ? undefined : readObservable(other);
    return value?.type === 'domain' ? !host.endsWith(`.${value.name}`) : value && refang(other) !== other;
  });
}
