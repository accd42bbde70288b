import { type Identity, readCountry, readCve, splitId } from '../../../domain/index.js';
import type { EntryRecord } from '../../../knowledge/index.js';
import { asText, asTexts, asWebAddress, type JsonObject } from '../reading/json-values.js';
import type { ClusterKind } from './clusters.js';

export interface GalaxyValue {
  readonly key: string;
  readonly name: string;
  readonly description: string | undefined;
  readonly meta: JsonObject;
  readonly revoked: boolean;
}

const ATTACK_ID = /^[GS]\d{4}$/;
const MALPEDIA_PAGE = /^https:\/\/malpedia\.caad\.fkie\.fraunhofer\.de\/details\/(\w{1,20}\.[\w.-]{1,100})$/;
/** Malpedia tells namesakes apart by platform, as in `Akira (ELF)`. */
const PLATFORM_SUFFIX = /^(.+) \((Windows|ELF|Android|OS X|iOS|Powershell|Python|Javascript|VBScript|JAR|PHP|Perl)\)$/i;
const PLATFORM_OF_PREFIX = new Map([
  ['win', 'Windows'],
  ['ps1', 'Windows'],
  ['vbs', 'Windows'],
  ['elf', 'Linux'],
  ['osx', 'macOS'],
  ['apk', 'Android'],
  ['ios', 'iOS'],
]);

/** A value's entries by key: one, or for a branded name one per CVE, or none if it names nothing of ours. */
export function entriesOf(value: GalaxyValue, kind: ClusterKind, cluster: string): [key: string, EntryRecord][] {
  const { key, name, meta } = value;
  const synonyms = [...asTexts(meta.synonyms), ...asTexts(meta.aliases)];
  const references = asTexts(meta.refs).flatMap((reference) => asWebAddress(reference) ?? []);
  const common = {
    description: value.description,
    url: references[0],
    status: value.revoked ? 'revoked' : undefined,
  } as const;
  const coded = (identity: Identity, aliases: string[]): EntryRecord => ({
    ...common,
    type: identity.type,
    name: identity.name,
    slug: splitId(identity.id)?.slug,
    aliases,
  });

  if (kind.type === 'cve') {
    return synonyms
      .flatMap((synonym) => readCve(synonym) ?? [])
      .map((cve) => [`${key}:${cve.name}`, coded(cve, [name])]);
  }
  if (kind.type === 'country') {
    const country = [...asTexts(meta.ISO), ...asTexts(meta['iso-code']), name]
      .map((text) => readCountry(text))
      .find(Boolean);
    return country ? [[key, { ...coded(country, [name, ...synonyms]), description: undefined }]] : [];
  }

  const attackIds = synonyms.filter((synonym) => ATTACK_ID.test(synonym));
  const malpediaPage =
    cluster === 'malpedia' ? references.find((reference) => MALPEDIA_PAGE.test(reference)) : undefined;
  const malpediaId = malpediaPage?.replace(MALPEDIA_PAGE, '$1');
  // 360 writes `海莲花 - APT-C-00`, and other sources know the group by that serial number.
  const serial = cluster === '360net-threat-actor' ? /\bAPT-C-\d{1,9}$/.exec(name)?.[0] : undefined;
  const otherNames = serial ? [name, ...(/^\p{Script=Han}+/u.exec(name) ?? [])] : [];
  const entry: EntryRecord = {
    ...common,
    type: kind.type,
    name: serial ?? name,
    aliases: [...otherNames, ...synonyms.filter((synonym) => !ATTACK_ID.test(synonym))],
    // Several ATT&CK ids on one value mean that it lumps groups together, and say nothing of which one it is.
    externalId: malpediaId ?? (new Set(attackIds).size === 1 ? attackIds[0] : undefined),
    familyName: malpediaId && PLATFORM_SUFFIX.exec(name)?.[1],
    platforms: asTexts(PLATFORM_OF_PREFIX.get(malpediaId?.split('.')[0] ?? '')),
    url: malpediaPage ?? common.url,
    attributes: {
      cluster,
      category: kind.category,
      motives: kind.type === 'actor' ? [...asTexts(meta['cfr-type-of-incident']), ...asTexts(meta.motive)] : undefined,
      suspected_sponsor: asText(meta['cfr-suspected-state-sponsor']),
    },
  };
  return [[key, entry]];
}
