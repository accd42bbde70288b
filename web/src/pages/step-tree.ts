interface Step {
  step_id: string;
  parent_step_id: string | null;
}

export interface Branch<Item> {
  step: Item;
  children: Branch<Item>[];
}

/**
 * Callers choose the ids, so one may repeat, name a step that was never charged, or form a loop. A step therefore
 * hangs under the latest earlier step with its parent's id, and is a root if there is none.
 */
export function stepTree<Item extends Step>(steps: Item[]): Branch<Item>[] {
  const roots: Branch<Item>[] = [];
  const latest = new Map<string | null, Branch<Item>>();
  for (const step of steps) {
    const branch = { step, children: [] };
    (latest.get(step.parent_step_id)?.children ?? roots).push(branch);
    latest.set(step.step_id, branch);
  }
  return roots;
}
