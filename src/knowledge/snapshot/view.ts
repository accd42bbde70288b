import type { Queryable } from '../../platform/index.js';
import type { Knowledge } from './knowledge.js';

/** Something compiled from the stored records and held in memory, such as the graph or the warning lists. */
export interface View<Value> {
  readonly name: string;
  /** It is rebuilt when one of these tables, a view that it uses, or a source's settings change; else reused. */
  readonly tables: readonly string[];
  readonly uses?: readonly View<unknown>[];
  build(context: ViewContext<Value>): Promise<Value>;
}

interface ViewContext<Value> {
  readonly database: Queryable;
  /** The snapshot under construction: its parts and the views in `uses` are ready. A view must not keep it. */
  readonly knowledge: Knowledge;
  /** Its value in another snapshot, older or newer, from which unchanged pieces may be shared. Never mutate it. */
  readonly previous: Value | undefined;
  /** Lets waiting requests run if this build has held the thread for a while. Await it in every long loop. */
  readonly pause: Pause;
}

export type Pause = () => Promise<void> | undefined;
