import { type EntityType, isEntityType } from './entity-types.js';

/** What every reply says of an entity, whether the graph holds it or only its syntax is known. */
export interface Identity {
  readonly id: string;
  readonly type: EntityType;
  readonly name: string;
}

export function entityId(type: EntityType, slug: string): string {
  return `${type}--${slug}`;
}

export function splitId(id: string): { type: EntityType; slug: string } | undefined {
  const separator = id.indexOf('--');
  const type = id.slice(0, separator).toLowerCase();
  return separator > 0 && isEntityType(type) ? { type, slug: id.slice(separator + 2) } : undefined;
}

const CVE_ID = /^cve[\s_\p{Pd}\u2212:]*(1999|2\d{3})[\s_\p{Pd}\u2212]+(\d{4,19})$/iu;

/** Reads a CVE id in any case, spacing or kind of dash. */
export function readCve(text: string): Identity | undefined {
  const match = CVE_ID.exec(text.normalize('NFKC').trim());
  if (!match) return undefined;
  const number = `${match[1]}-${match[2]}`;
  return { id: entityId('cve', number), type: 'cve', name: `CVE-${number}` };
}
