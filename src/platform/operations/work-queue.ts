import { overloaded } from './visit.js';

const PLACES = 512;
const LONGEST_WAIT_MS = 10_000;

interface Waiting {
  readonly places: number;
  readonly since: number;
  readonly resolve: () => void;
  readonly reject: (error: Error) => void;
}

/** Answers in the making take far more memory than requests, so only so many are worked on and the rest wait in turn. */
export class WorkQueue {
  private free = PLACES;
  private readonly waiting: Waiting[] = [];

  /** Refuses with a 503 if its turn comes too late. */
  async run(places: number, work: () => unknown): Promise<unknown> {
    if (this.waiting.length === 0 && places <= this.free) this.free -= places;
    else
      await new Promise<void>((resolve, reject) =>
        this.waiting.push({ places, since: performance.now(), resolve, reject }),
      );
    try {
      return await work();
    } finally {
      this.leave(places);
    }
  }

  private leave(places: number): void {
    this.free += places;
    for (let next = this.waiting[0]; next; next = this.waiting[0]) {
      if (performance.now() - next.since > LONGEST_WAIT_MS) next.reject(overloaded());
      else if (next.places > this.free) return;
      else {
        this.free -= next.places;
        // In a later turn, or work that never waits would keep finished replies from leaving.
        setImmediate(next.resolve);
      }
      this.waiting.shift();
    }
  }
}
