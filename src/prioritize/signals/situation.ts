import type { Inquiry } from '../../knowledge/index.js';
import type { Environment } from '../environment.js';
import type { Inventory } from '../inventory.js';
import type { ActiveThreat, Landscape } from '../landscape.js';
import type { Relevance } from '../relevance.js';

export interface WeighedThreat {
  readonly threat: ActiveThreat;
  readonly relevance: Relevance;
}

/** One environment in one window: what every category's signals are made from. */
export interface Situation {
  readonly inquiry: Inquiry;
  readonly environment: Environment;
  readonly inventory: Inventory;
  readonly landscape: Landscape;
  readonly threats: readonly WeighedThreat[];
}

export const NO_MATCH = 'no_environment_match: nothing ties it to the environment that you described';
