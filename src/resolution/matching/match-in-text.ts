import type { EntityType } from '../../domain/index.js';
import type { Knowledge } from '../../knowledge/index.js';
import type { Outcome } from './match.js';

export const matchInText: (
  query: string,
  knowledge: Knowledge,
  types: ReadonlySet<EntityType> | undefined,
) => Outcome | undefined = () => undefined;
