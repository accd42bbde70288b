import { Injectable } from '@nestjs/common';
import type { Day } from '../domain/index.js';
import { PageCursors, withinBudget } from '../platform/index.js';
import { KnowledgeService } from './knowledge.service.js';
import type { Inquiry } from './snapshot/inquiry.js';

/** A paged list ends here, however much more there is. */
export const MOST_PAGED_RESULTS = 500;

interface SnapshotPage {
  /** That of the first page, so that every page is cut from the same list. */
  readonly inquiry: Inquiry;
  readonly size: number;
  /** How much of the ranked list is needed to cut this page and to tell whether more follows. */
  readonly limit: number;
  cut<Item>(ranked: readonly Item[]): { items: Item[]; nextCursor: string | null; truncated: boolean };
}

@Injectable()
export class SnapshotPages {
  constructor(
    private readonly cursors: PageCursors,
    private readonly knowledge: KnowledgeService,
  ) {}

  /** `inputs` is everything but the page size that shapes the list. */
  async open(
    current: Inquiry,
    inputs: unknown,
    request: { cursor?: string; max_results: number },
  ): Promise<SnapshotPage> {
    const page = await this.cursors.open<[start: number, version: number, day: Day]>(
      current.call,
      inputs,
      request.cursor,
    );
    const [start, version, day] = page.position ?? [0, current.knowledge.version, current.day];
    const inquiry = page.position ? await this.knowledge.resume(current, version, day) : current;
    const size = withinBudget(request.max_results, current.call.agentContext);
    const end = Math.min(start + size, MOST_PAGED_RESULTS);
    return {
      inquiry,
      size,
      limit: end + 1,
      cut: (ranked) => ({
        items: ranked.slice(start, end),
        nextCursor: ranked.length > end && end < MOST_PAGED_RESULTS ? page.next([end, version, day]) : null,
        truncated: ranked.length > end && end === MOST_PAGED_RESULTS,
      }),
    };
  }
}
