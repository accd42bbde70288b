import { hash } from 'node:crypto';
import type { AllowlistEntry } from './allowlist.js';
import type { WarningHit, WarningLists } from './warning-lists.js';

/** The `evidence_type` of each kind of record, by the prefix of its ids. */
export const INDICATOR_EVIDENCE_TYPES = {
  listing: 'indicator_listing',
  warninglist: 'warning_list',
  allowlist: 'allowlist',
} as const;

const FIT_FOR_A_PATH = /^[\w.:-]*[\w:-]$/;
const ENCODED = '~';

/** It carries the entry, which may be a range or a pattern. */
export function warningEvidenceId({ list, entry }: WarningHit): string {
  return `warninglist--${list.name}--${FIT_FOR_A_PATH.test(entry) ? entry : ENCODED + Buffer.from(entry).toString('base64url')}`;
}

export function warningOfEvidence(id: string, lists: WarningLists): WarningHit | undefined {
  const [, name = '', written = ''] = /^warninglist--(.+?)--(.+)$/.exec(id) ?? [];
  const entry = written.startsWith(ENCODED)
    ? Buffer.from(written.slice(ENCODED.length), 'base64url').toString()
    : written;
  const list = lists.holding(name, entry);
  return list && { list, entry };
}

export function allowlistEvidenceId({ value }: AllowlistEntry): string {
  return `allowlist--${hash('sha256', value).slice(0, 16)}`;
}
