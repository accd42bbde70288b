import { ApiFailure, post, randomId, token } from '../../api/client.js';
import { refreshProfile } from '../../api/session.js';
import type { Investigation, Resolution, Subject } from '../../api/types.js';
import { Store } from '../../store.js';
import { displayName } from '../../text/defang.js';
import { shorten } from '../../text/format.js';

/** One question and its answer. There is no investigation where the question named nothing, or several things. */
export interface Stop {
  stepId: string;
  label: string;
  resolution: Resolution;
  investigation?: Investigation;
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

async function ask(request: object): Promise<Pick<Stop, 'resolution' | 'investigation'>> {
  try {
    const investigation = await post<Investigation>('/v2/console/investigations', request);
    return { resolution: investigation.resolution, investigation };
  } catch (error) {
    if (!(error instanceof ApiFailure && error.envelope.resolution)) throw error;
    return { resolution: error.envelope.resolution as Resolution };
  }
}

async function extend({ runId, stops, shown, stepsTaken }: Trail, label: string, question: object): Promise<void> {
  const [stepId, asker] = [String(stepsTaken + 1), token.value];
  const answer = await ask({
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
  const { entity_type: type, canonical_name: name } = answer.resolution;
  const stop = { stepId, label: type && name ? displayName(type, name) : label, ...answer };
  trail.set({ runId, stops: [...stops.slice(0, shown + 1), stop], shown: shown + 1, stepsTaken: stepsTaken + 1 });
  refreshProfile();
}

export function startTrail(query: string): Promise<void> {
  return extend({ runId: `console-${randomId()}`, stops: [], shown: -1, stepsTaken: 0 }, query, { query });
}

export type Target = Omit<Subject, 'entity_type'> & { entity_type: string };

export function follow(from: Trail, { canonical_id, canonical_name, entity_type }: Target): Promise<void> {
  return extend(from, canonical_name, { subject: { canonical_id, canonical_name, entity_type } });
}
