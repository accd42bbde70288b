import { type Observable, readObservable } from '../../../../domain/index.js';
import type { Skipped } from '../../format.js';
import { notAnIndicator, spansAddresses } from '../values.js';

/** The one value that a rule blocks, or lets through. */
export type RuleReading = { readonly value: Observable; readonly allows: boolean } | Skipped;

const FILTER = /^(@@)?\|\|([^\s|^$*]+)(?:\^\|?)?(?:\$(\S*))?$/;
const OTHER_FILTER = /^(?:@@|\|\|[^\s|]+$|\|https?:|[^\s#/]*#[@?$%]{0,2}#\S|\S*\^(?:\$\S*)?$)/i;
/** Any other option narrows a filter to some pages or kinds of request, or turns it off. */
const WHOLE_SITE = /^(?:(?:all|doc(?:ument)?|important|popup|third-party|3p)(?:,|$))*$/;
const SINKHOLED =
  /^(?:(?:address|server|local)=\/([^/\s]+)\/(?:0\.0\.0\.0|127\.0\.0\.1|::|#)?$|local-zone: "([^"\s]+)" (?:always_(?:nx|ref|null)|refuse|deny))/;
const ADDRESS_RULE =
  /^(?:-[AI] \S+ -|ip6?tables |ufw |access-list |(?:\d+ )?(?:deny|permit|allow|block|pass) |add \S+ \S+$)/;
/** A rule that closes one service may well name the reader's own server. */
const NARROWS = /\s(?:!|(?:tcp|udp|icmp|port|--dports?)\b)|INPUT.* -d /;
const BLOCKS = /^add |\b(?:deny|drop|reject|block)\b/i;
const ALLOWS = /\b(?:permit|allow|accept|pass)\b|^add \S*(?:allow|white|trust)/i;

const NOT_ONE_VALUE = 'a rule that is not about one value';

/** A line of an ad-blocker's, resolver's or firewall's list. Undefined for any other line. */
export function readRule(line: string): RuleReading | undefined {
  const example = line.slice(0, 120);
  if (spansAddresses(line)) return notAnIndicator(line);
  const [, exception, filtered, options = ''] = FILTER.exec(line) ?? [];
  const [, ...zones] = SINKHOLED.exec(line) ?? [];
  const named = WHOLE_SITE.test(options) ? (filtered ?? zones.find(Boolean)) : undefined;
  const value = named && readObservable(named);
  if (value) return { value, allows: exception !== undefined };
  if (OTHER_FILTER.test(line)) return { skipped: NOT_ONE_VALUE, example };
  return ADDRESS_RULE.test(line) ? readAddressRule(line) : undefined;
}

function readAddressRule(line: string): RuleReading | undefined {
  const written = line.split(/[\s;]+/).filter((word) => /^(?:\d+\.\d+\.\d+\.\d|[0-9a-f]*:[0-9a-f]*:)/i.test(word));
  const allows = ALLOWS.test(line);
  if (written.length === 0 || (!allows && !BLOCKS.test(line))) return undefined;
  const value = readObservable(written[0] ?? '');
  if (written.length > 1 || NARROWS.test(line)) return { skipped: NOT_ONE_VALUE, example: line.slice(0, 120) };
  return value?.type === 'ip' ? { value, allows } : notAnIndicator(written[0]);
}
