import { DAY_MS } from '../../domain/index.js';
import { type Evaluation, feedEligibility, type Listing, type ReputationLists } from '../../knowledge/index.js';
import type { Upsert } from '../feed.dto.js';
import type { Change } from '../store/draft.repository.js';

const OCCURRENCE_REPUBLISHED_AFTER_MS = 7 * DAY_MS;

/** Makes the record that a value's listings earn at a cutoff, if any. */
export function upsertMaker(
  lists: ReputationLists,
  evaluation: Evaluation,
): (listings: readonly Listing[]) => Upsert | undefined {
  const changedAt = new Date(evaluation.now).toISOString();
  return (listings) => {
    const eligibility = feedEligibility(listings, lists, evaluation);
    const indicator = listings[0]?.indicator;
    if (!indicator || !eligibility.eligible) return undefined;
    const { confidence, freshnessAt, freshnessBasis, lastSeen } = eligibility;
    return {
      id: indicator.id,
      operation: 'upsert',
      changed_at: changedAt,
      type: indicator.type,
      value: indicator.name,
      confidence,
      freshness_at: new Date(freshnessAt).toISOString(),
      freshness_basis: freshnessBasis,
      last_seen: lastSeen === undefined ? undefined : new Date(lastSeen).toISOString(),
    };
  };
}

/** Any difference is published, except that merely being listed again waits a week: consumers pay for each upsert. */
function isWorthPublishing(held: Upsert, next: Upsert): boolean {
  if (held.value !== next.value || held.confidence !== next.confidence || held.last_seen !== next.last_seen)
    return true;
  if (next.freshness_basis === 'last_feed_occurrence' && next.freshness_at > held.freshness_at) {
    return Date.parse(next.changed_at) - Date.parse(held.changed_at) >= OCCURRENCE_REPUBLISHED_AFTER_MS;
  }
  return held.freshness_at !== next.freshness_at || held.freshness_basis !== next.freshness_basis;
}

/** Merges two streams of batches, both in id order, into batches of changes. It holds one batch of each at a time. */
export async function* changesBetween(
  heldBatches: AsyncIterator<Upsert[]>,
  nextBatches: AsyncIterator<Upsert[]>,
): AsyncGenerator<Change[]> {
  const [before, after] = [new Queue(heldBatches), new Queue(nextBatches)];
  for (;;) {
    await before.refill();
    await after.refill();
    if (!before.first && !after.first) return;
    const changes: Change[] = [];
    while (!before.needsRefill && !after.needsRefill) {
      const [held, next] = [before.first, after.first];
      if (held && (!next || held.id < next.id)) {
        changes.push({ id: held.id, upsert: undefined, held });
        before.shift();
      } else if (next) {
        const same = held?.id === next.id ? held : undefined;
        if (!same || isWorthPublishing(same, next)) changes.push({ id: next.id, upsert: next, held: same });
        if (same) before.shift();
        after.shift();
      }
    }
    if (changes.length > 0) yield changes;
  }
}

class Queue {
  private batch: Upsert[] = [];
  private taken = 0;
  private ended = false;

  constructor(private readonly batches: AsyncIterator<Upsert[]>) {}

  get first(): Upsert | undefined {
    return this.batch[this.taken];
  }

  get needsRefill(): boolean {
    return !this.ended && this.taken === this.batch.length;
  }

  shift(): void {
    this.taken++;
  }

  async refill(): Promise<void> {
    while (this.needsRefill) {
      const result = await this.batches.next();
      if (result.done) this.ended = true;
      else [this.batch, this.taken] = [result.value, 0];
    }
  }
}
