import { ApiError } from '../errors.js';
import type { Call } from './call.js';

/** The work's result, or a 504 once the call's `latency_budget_ms` has passed. */
export function withinLatencyBudget<Result>(call: Call, work: Result | Promise<Result>): Result | Promise<Result> {
  const budget = call.agentContext?.constraints?.latency_budget_ms;
  return budget === undefined ? work : race(work, call.startedAt + budget, budget);
}

async function race<Result>(work: Result | Promise<Result>, deadline: number, budget: number): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.max(0, deadline - performance.now()));
  });
  const finished = await Promise.race([Promise.all([work]), expiry]).finally(() => clearTimeout(timer));
  // Work that never yields outlasts its timer unnoticed.
  if (finished && performance.now() <= deadline) return finished[0];
  throw new ApiError('latency_budget_exceeded', `The answer took longer than the budget of ${budget} ms.`);
}
