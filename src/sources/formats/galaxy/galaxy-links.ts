import { type Identity, readCountry, readSectors } from '../../../domain/index.js';
import { linkRecord, type LinkRecord, type Predicate, type SourceRecord } from '../../../knowledge/index.js';
import { asObjects, asText, asTexts } from '../reading/json-values.js';
import type { GalaxyValue } from './galaxy-entries.js';

const ORIGIN_FIELDS = ['country', 'cfr-suspected-state-sponsor'];
const VICTIM_FIELDS = ['cfr-suspected-victims', 'suspected-victims'];
const SECTOR_FIELDS = ['cfr-target-category', 'targeted-sector', 'target-category'];

/** An actor's origin and targets, from its meta fields. */
export function profileLinks({ key, name, meta }: GalaxyValue): SourceRecord[] {
  const links = new Map<string, SourceRecord>();
  const add = (
    predicate: Predicate,
    fields: string[],
    read: (text: string) => Identity | Identity[] | undefined,
  ): void => {
    for (const field of fields) {
      for (const written of asTexts(meta[field])) {
        for (const target of [read(written) ?? []].flat()) {
          const linkKey = `${key}:${predicate}:${target.id}`;
          const description = `The galaxy's entry for ${name} lists "${written}" under ${field}.`;
          const to = { type: target.type, name: target.name };
          if (!links.has(linkKey))
            links.set(linkKey, linkRecord(linkKey, { from: { key }, predicate, to, description }));
        }
      }
    }
  };
  add('originates_from', ORIGIN_FIELDS, readCountry);
  add('targets', VICTIM_FIELDS, readCountry);
  add('targets', SECTOR_FIELDS, readSectors);
  return [...links.values()];
}

const USES = new Set(['uses', 'deploys', 'delivers']);
const USED_BY = new Set(['used-by', 'is-deployed-by', 'delivered-by']);
const DOUBTFUL = /likelihood-probability="(almost-no-chance|very-unlikely|unlikely|roughly-even-chance)"/;

/** A value's `related` list. The other end is a galaxy UUID, or for ATT&CK's techniques the UUID of their STIX id. */
export function relatedLinks({ key, name }: GalaxyValue, related: unknown): SourceRecord[] {
  return asObjects(related).flatMap((relation) => {
    const other = asText(relation['dest-uuid']);
    const type = asText(relation.type);
    if (!other || !type || asTexts(relation.tags).some((tag) => DOUBTFUL.test(tag))) return [];
    const [from, to] = USED_BY.has(type) ? [other, key] : [key, other];
    const predicate = USES.has(type) || USED_BY.has(type) ? 'uses' : type === 'targets' ? 'targets' : 'related_to';
    const link: LinkRecord = {
      from: { key: from },
      predicate,
      to: { key: to },
      // Most "similar" links were made by matching names, which is how unrelated things come to be confused.
      inferred: type === 'similar' || undefined,
      description: `The galaxy's entry for ${name} has the relation "${type}".`,
    };
    return [linkRecord(`${key}:${type}:${other}`, link)];
  });
}
