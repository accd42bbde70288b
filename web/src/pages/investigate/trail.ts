import { defangName, isIndicator } from '../../../../src/domain/observables/defang.js';
import { post, randomId, token } from '../../api/client.js';
import { refreshProfile } from '../../api/session.js';
import type { Investigation, Subject } from '../../api/types.js';
import { Store } from '../../store.js';
import { shorten } from '../../text/format.js';

/** One question and its answer. */
export interface Stop {
  stepId: string;
  label: string;
  investigation: Investigation;
}

/** The way from a typed question to the entity on screen, which is one run. Going back along it costs nothing. */
export interface Trail {
  runId: string;
  stops: Stop[];
  shown: number;
  /** Counts the stops of branches that were left, too. */
  stepsTaken: number;
}

/** In memory and never in the address bar, so that no link or reload spends credits. */
export const trail = new Store<Trail | undefined>(undefined);
token.subscribe(() => trail.set(undefined));

async function extend({ runId, stops, shown, stepsTaken }: Trail, label: string, question: object): Promise<void> {
  const [stepId, asker] = [String(stepsTaken + 1), token.value];
  const investigation = await post<Investigation>('/v2/console/investigations', {
    ...question,
    agent_context: {
      objective: `Investigate ${shorten(label, 200)}`,
      requested_outcome: 'A verdict with its evidence',
      workflow_stage: 'assessment',
      run_id: runId,
      step_id: stepId,
      parent_step_id: stops[shown]?.stepId,
    },
  });
  if (asker !== token.value) return;
  const { entity_type: type, canonical_name: name } = investigation.resolution;
  const stop = { stepId, label: type && name ? defangName(type, name) : label, investigation };
  trail.set({ runId, stops: [...stops.slice(0, shown + 1), stop], shown: shown + 1, stepsTaken: stepsTaken + 1 });
  refreshProfile();
}

export function startTrail(query: string): Promise<void> {
  // Should the question fail, the last verdict must not stand under it as if it were the answer.
  trail.set(undefined);
  return extend({ runId: `console-${randomId()}`, stops: [], shown: -1, stepsTaken: 0 }, query, { query });
}

export type Depth = 'standard' | 'deep';
export type Target = Omit<Subject, 'entity_type'> & { entity_type: string };

export function follow(
  from: Trail,
  { canonical_id, canonical_name, entity_type }: Target,
  depth?: Depth,
): Promise<void> {
  // The id of a URL or an email address is a digest, which leads nowhere if no source holds the value.
  const query = isIndicator(entity_type) ? canonical_name : canonical_id;
  return extend(from, canonical_name, { query, expected_types: [entity_type], options: { detail_level: depth } });
}
