import type { Day } from '../../domain/index.js';
import type { Call } from '../../platform/index.js';
import type { Knowledge } from './knowledge.js';

/** All that an answer may depend on besides its request. The items of a batch share the snapshot and the day. */
export interface Inquiry {
  readonly knowledge: Knowledge;
  readonly day: Day;
  readonly call: Call;
}
