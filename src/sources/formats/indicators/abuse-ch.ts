import { readObservable } from '../../../domain/index.js';
import { type Label, label, listingRecord } from '../../../knowledge/index.js';
import { asWebAddress, textOf, textsOf } from '../reading/json-values.js';
import { revisionAt } from '../reading/times.js';
import { exportFormat } from './export-format.js';
import {
  confidenceOf,
  detailsOf,
  flagOf,
  notAnIndicator,
  otherHashes,
  readStatedUrl,
  readWithPort,
  remarkOf,
  tagsOf,
} from './values.js';

const tagLabels = (tags: readonly string[]): Label[] => tags.map((tag) => label('tag', tag));

function familyLabels(...names: unknown[]): Label[] {
  const stated = textsOf(names);
  return stated.length === 0 || stated.some((name) => /^unknown/i.test(name)) ? [] : [label('malware', ...stated)];
}

/** An export spans the last two days of activity, so leaving it is no retraction. */
export const threatFoxFormat = exportFormat({
  name: 'threatfox',
  signatures: [
    ['ioc_value', 'ioc_type', 'first_seen_utc'],
    ['ioc_value', 'malware_printable'],
    ['ioc', 'ioc_type', 'malware_printable'],
  ],
  plainSignatures: [
    ['ioc_value', 'ioc_type', 'threat_type'],
    ['ioc_value', 'ioc_type', 'confidence_level'],
  ],
  title: /threatfox/i,
  partOf: () => ({ name: 'iocs', mode: 'window' }),
  read(fields, time) {
    const value = textOf(fields.ioc_value ?? fields.ioc);
    const observable = value && (fields.ioc_type === 'url' ? readStatedUrl(value) : readObservable(value));
    if (!observable) return [notAnIndicator(value)];
    const id = textOf(fields.ioc_id ?? fields.id)?.replace(/\.0$/, '');
    const tags = tagsOf(fields.tags);
    const family = familyLabels(fields.malware_printable, fields.malware ?? fields.fk_malware);
    const firstSeen = time(fields.first_seen_utc, fields.first_seen);
    const seenAt = time(fields.last_seen_utc, fields.last_seen) ?? firstSeen;
    const statement = {
      confidence: confidenceOf(fields.confidence_level),
      seenAt,
      revision: revisionAt(seenAt),
      labels: family.length > 0 ? family : tagLabels(tags),
      reference: id && /^\d+$/.test(id) ? `https://threatfox.abuse.ch/ioc/${id}/` : undefined,
      details: detailsOf({
        threat_type: remarkOf(fields.threat_type),
        first_seen: firstSeen,
        compromised: flagOf(fields.is_compromised) || undefined,
        tags,
        reporter: remarkOf(fields.reporter),
        reference: asWebAddress(fields.reference),
      }),
    };
    const record = listingRecord(observable, statement, `${observable.id} ${id ?? observable.port ?? ''}`);
    return [record];
  },
});

export const urlhausFormat = exportFormat({
  name: 'urlhaus',
  signatures: [
    ['dateadded', 'url', 'url_status'],
    ['url', 'urlhaus_link'],
  ],
  title: /urlhaus/i,
  partOf: (head) =>
    /^"?#.*online URLs/im.test(head) ? { name: 'online', mode: 'snapshot' } : { name: 'recent', mode: 'window' },
  read(fields, time) {
    const value = textOf(fields.url);
    const observable = value && readStatedUrl(value);
    if (!observable) return [notAnIndicator(value)];
    const tags = tagsOf(fields.tags);
    const firstSeen = time(fields.dateadded);
    const seenAt = time(fields.last_online) ?? firstSeen;
    const record = listingRecord(observable, {
      seenAt,
      revision: revisionAt(seenAt),
      labels: tagLabels(tags),
      reference: asWebAddress(fields.urlhaus_link),
      details: detailsOf({
        threat_type: remarkOf(fields.threat),
        status: remarkOf(fields.url_status),
        first_seen: firstSeen,
        tags,
        reporter: remarkOf(fields.reporter),
      }),
    });
    return [record];
  },
});

export const malwareBazaarFormat = exportFormat({
  name: 'malwarebazaar',
  signatures: [
    ['first_seen_utc', 'sha256_hash'],
    ['sha256_hash', 'file_type_guess'],
    ['sha256_hash', 'md5_hash', 'signature', 'reporter'],
  ],
  title: /bazaar/i,
  partOf: () => ({ name: 'samples', mode: 'window' }),
  read(fields, time) {
    const hashes = textsOf([fields.sha256_hash, fields.sha1_hash, fields.md5_hash, fields.ssdeep])
      .flatMap((value) => readObservable(value) ?? [])
      .filter(({ type }) => type === 'hash');
    const [sample] = hashes;
    if (sample?.hashKind !== 'sha256') return [notAnIndicator(textOf(fields.sha256_hash))];
    const seenAt = time(fields.last_seen, fields.first_seen_utc, fields.first_seen);
    return hashes.map((hash) => {
      const statement = {
        // Different files can share a fuzzy hash, so it is nothing to block on.
        standing: hash.hashKind === 'ssdeep' ? ('context' as const) : undefined,
        seenAt,
        revision: revisionAt(seenAt),
        companion: hash !== sample,
        labels: familyLabels(fields.signature),
        reference: `https://bazaar.abuse.ch/sample/${sample.name}/`,
        details: detailsOf({
          file_name: remarkOf(fields.file_name),
          file_type: remarkOf(fields.file_type_guess ?? fields.file_type),
          reporter: remarkOf(fields.reporter),
          same_file: otherHashes(hash, hashes),
        }),
      };
      return listingRecord(hash, statement, `${sample.name} ${hash.hashKind}`);
    });
  },
});

export const feodoFormat = exportFormat({
  name: 'feodo',
  signatures: [
    ['dst_ip', 'c2_status'],
    ['dst_ip', 'dst_port', 'first_seen_utc', 'malware'],
  ],
  plainSignatures: [
    ['ip_address', 'last_online'],
    ['ip_address', 'port', 'status', 'malware'],
  ],
  title: /feodo|ipblocklist/i,
  partOf: () => ({ name: 'ipblocklist', mode: 'snapshot' }),
  read(fields, time) {
    const value = textOf(fields.ip_address ?? fields.dst_ip);
    const observable = value && readWithPort(value, fields.port ?? fields.dst_port);
    if (!observable) return [notAnIndicator(value)];
    const firstSeen = time(fields.first_seen, fields.first_seen_utc);
    return [
      listingRecord(observable, {
        seenAt: time(fields.last_online) ?? firstSeen,
        labels: familyLabels(fields.malware),
        reference: `https://feodotracker.abuse.ch/browse/host/${encodeURIComponent(observable.name)}/`,
        details: detailsOf({
          threat_type: 'botnet_cc',
          status: remarkOf(fields.status ?? fields.c2_status),
          first_seen: firstSeen,
          network: remarkOf(fields.as_name),
          country: remarkOf(fields.country),
        }),
      }),
    ];
  },
});
