import { type EntityType, memoised } from '../../../domain/index.js';
import { asObjects, asText, asWebAddress, type JsonObject } from '../reading/json-values.js';

export const ENTITY_TYPE_OF: ReadonlyMap<unknown, EntityType> = new Map([
  ['intrusion-set', 'actor'],
  ['campaign', 'campaign'],
  ['malware', 'malware'],
  ['tool', 'malware'],
  ['attack-pattern', 'technique'],
  ['course-of-action', 'mitigation'],
  ['x-mitre-tactic', 'tactic'],
  ['x-mitre-detection-strategy', 'detection_strategy'],
  ['x-mitre-analytic', 'analytic'],
  ['x-mitre-data-component', 'data_component'],
  ['x-mitre-data-source', 'data_source'],
]);

const ATTACK_SOURCE_NAME = /^mitre-(mobile-|ics-)?attack$/;
/** An entity's id may be made of it, and must fit in an index. */
const LONGEST_ID = 60;

export interface AttackReference {
  readonly externalId: string | undefined;
  readonly url: string | undefined;
}

/** The reference that gives an object its ATT&CK id and page. */
export const attackReference = memoised((object: JsonObject): AttackReference => {
  const reference = asObjects(object.external_references).find(({ source_name }) =>
    ATTACK_SOURCE_NAME.test(asText(source_name) ?? ''),
  );
  return { externalId: asText(reference?.external_id)?.slice(0, LONGEST_ID), url: asWebAddress(reference?.url) };
});

export function isRetired(object: JsonObject): boolean {
  return object.revoked === true || object.x_mitre_deprecated === true;
}

/** ATT&CK's Markdown as plain text, without its citation marks. */
export function plainText(markdown: unknown): string | undefined {
  return asText(
    asText(markdown)
      ?.replace(/ ?\(Citation: [^()]*(?:\([^()]*\)[^()]*)*\)/g, '')
      .replace(/\[([^[\]]*)\]\(https?:[^()\s]*\)/g, '$1')
      .replace(/<\/?code>/g, '`'),
  );
}
