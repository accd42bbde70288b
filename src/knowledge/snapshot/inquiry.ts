import { abridge, type Day, type Identity, MAX_URL_LENGTH } from '../../domain/index.js';
import type { Call } from '../../platform/index.js';
import type { Knowledge } from './knowledge.js';

/** All that an answer may depend on besides its request. The items of a batch share the snapshot and the day. */
export interface Inquiry {
  readonly knowledge: Knowledge;
  readonly day: Day;
  readonly call: Call;
  /** For the steps of an investigation: what its first step resolved. */
  readonly subject?: Identity | undefined;
  /** For the same steps, which together repeat a URL some twenty times: how much of a name they show. */
  readonly longestName?: number;
}

/** Normalising a URL can make it nine times as long as a request allows. */
export function shownName(name: string, { longestName = MAX_URL_LENGTH }: Pick<Inquiry, 'longestName'>): string {
  return name.length > longestName ? abridge(name, longestName) : name;
}
