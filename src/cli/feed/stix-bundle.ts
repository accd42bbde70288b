import { hash, randomUUID } from 'node:crypto';
import { type HashKind, readObservable } from '../../domain/index.js';
import type { Upsert } from '../../ioc-feed/index.js';
import type { Output } from './outputs.js';

const HASH_KEYS: Record<HashKind, string> = {
  md5: 'MD5',
  sha1: "'SHA-1'",
  sha224: "'SHA-224'",
  sha256: "'SHA-256'",
  sha384: "'SHA-384'",
  sha512: "'SHA-512'",
  ssdeep: 'SSDEEP',
};
const VALUE_PATHS = { domain: 'domain-name:value', url: 'url:value', email: 'email-addr:value' };

/** STIX wants one `created` for all versions of an object, and the feed says only when each last changed. */
const CREATED = '1970-01-01T00:00:00.000Z';

/** A STIX 2.1 bundle of indicators. An empty one may not have `objects`. */
export function stixBundle(): Output {
  let isEmpty = true;
  return {
    name: 'indicators.stix.json',
    head: `{"type":"bundle","id":"bundle--${randomUUID()}"`,
    body(indicators) {
      const lead = isEmpty ? ',"objects":[\n' : ',\n';
      isEmpty = false;
      return lead + indicators.map((indicator) => JSON.stringify(stixIndicator(indicator))).join(',\n');
    },
    tail: () => (isEmpty ? '}\n' : '\n]}\n'),
  };
}

function stixIndicator(indicator: Upsert): object {
  const { id, value, confidence, changed_at, freshness_at } = indicator;
  return {
    type: 'indicator',
    spec_version: '2.1',
    id: `indicator--${uuidOf(id)}`,
    created: CREATED,
    modified: changed_at,
    name: value,
    indicator_types: ['malicious-activity'],
    pattern: `[${objectPathOf(indicator)} = '${value.replace(/['\\]/g, '\\$&')}']`,
    pattern_type: 'stix',
    valid_from: freshness_at,
    confidence: confidence === undefined ? undefined : Math.round(confidence),
    external_references: [{ source_name: 'threat-investigation-service', external_id: id }],
  };
}

function objectPathOf({ type, value }: Upsert): string {
  if (type === 'ip') return value.includes(':') ? 'ipv6-addr:value' : 'ipv4-addr:value';
  if (type === 'hash') return `file:hashes.${HASH_KEYS[readObservable(value)?.hashKind ?? 'ssdeep']}`;
  return VALUE_PATHS[type];
}

/** In the version 4 form that STIX asks for, but the same at every pull, so that a SIEM updates rather than adds. */
function uuidOf(id: string): string {
  return hash('sha256', id).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}
