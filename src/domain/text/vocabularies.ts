import type { EntityType } from '../entity-types.js';
import { type Identity, readCve } from '../ids.js';
import { readCountry } from './countries.js';
import { readSector } from './sectors.js';

/** The types whose entities exist as soon as something names them, each with the reader of its names. */
export const VOCABULARIES: Partial<Record<EntityType, (name: string) => Identity | undefined>> = {
  cve: readCve,
  country: readCountry,
  sector: readSector,
};
