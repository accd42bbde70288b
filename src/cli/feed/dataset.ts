import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { FeedPage, FeedRecord, Upsert } from '../../ioc-feed/index.js';
import { renameDurably } from './durable-files.js';
import { Journal } from './journal.js';

export interface Selection {
  readonly min_confidence?: number;
  readonly max_confidence?: number;
}

interface Checkpoint {
  readonly cursor: string;
  readonly selection: Selection;
  readonly as_of: string;
  readonly has_more: boolean;
}

/** A page and the cursor that follows it are one line, so neither is ever stored without the other. */
interface StoredPage extends Checkpoint {
  readonly mode: FeedPage['mode'];
  readonly records: readonly FeedRecord[];
}

const RECORDS_A_BATCH = 1000;
/** The file is rewritten once its changes come to this share of its snapshot. */
const COMPACTED_AT_SHARE = 0.1;

/**
 * The local copy of the feed: a file with a snapshot's pages and then the pages of changes. A new snapshot grows in a
 * second file, which takes the first one's place when it is complete. Only the changes are held in memory.
 */
export class Dataset {
  private readonly current: Journal<StoredPage>;
  private readonly replacement: Journal<StoredPage>;
  private reached: { current?: Checkpoint; replacement?: Checkpoint } = {};
  private readonly changes = new Map<string, FeedRecord>();
  /** In lines and records. */
  private sizes = { snapshot: 0, incremental: 0 };

  private constructor(folder: string) {
    this.current = new Journal(join(folder, 'dataset.jsonl'));
    this.replacement = new Journal(join(folder, 'unfinished-snapshot.jsonl'));
  }

  static async open(folder: string): Promise<Dataset> {
    const dataset = new Dataset(folder);
    for await (const page of dataset.replacement.entries()) dataset.reached.replacement = checkpointOf(page);
    if (dataset.reached.replacement?.has_more === false) await dataset.swapInSnapshot();
    else await dataset.load();
    return dataset;
  }

  /** Where to go on from. */
  get checkpoint(): Checkpoint | undefined {
    return this.reached.replacement ?? this.reached.current;
  }

  /** Undefined until the first snapshot is complete. */
  get asOf(): string | undefined {
    return this.reached.current?.as_of;
  }

  async beginSnapshot(): Promise<void> {
    await rm(this.replacement.path, { force: true });
    this.reached.replacement = undefined;
  }

  async apply({ mode, records, next_cursor, as_of, has_more }: FeedPage, selection: Selection): Promise<void> {
    const page = { mode, cursor: next_cursor, selection, as_of, has_more, records };
    if (mode === 'incremental') {
      await this.current.append(page);
      this.note(page);
    } else {
      await this.replacement.append(page);
      this.reached.replacement = checkpointOf(page);
      if (!has_more) await this.swapInSnapshot();
    }
  }

  /** Every indicator once, in batches. */
  async *indicators(): AsyncGenerator<Upsert[]> {
    for await (const { mode, records } of this.current.entries()) {
      if (mode === 'snapshot') yield records.filter(({ id }) => !this.changes.has(id)).filter(isUpsert);
    }
    const changed = [...this.changes.values()].filter(isUpsert);
    for (let start = 0; start < changed.length; start += RECORDS_A_BATCH) {
      yield changed.slice(start, start + RECORDS_A_BATCH);
    }
  }

  /** Folds the changes into the snapshot, when there are enough of them to be worth it. */
  async compact(): Promise<void> {
    const checkpoint = this.reached.current;
    if (!checkpoint || this.sizes.incremental < COMPACTED_AT_SHARE * this.sizes.snapshot) return;
    await this.current.replaceWith(asSnapshot(this.indicators(), checkpoint));
    await this.load();
  }

  private async swapInSnapshot(): Promise<void> {
    await renameDurably(this.replacement.path, this.current.path);
    this.reached = {};
    await this.load();
  }

  private async load(): Promise<void> {
    this.changes.clear();
    this.sizes = { snapshot: 0, incremental: 0 };
    for await (const page of this.current.entries()) this.note(page);
  }

  private note(page: StoredPage): void {
    this.reached.current = checkpointOf(page);
    this.sizes[page.mode] += 1 + page.records.length;
    if (page.mode === 'incremental') for (const record of page.records) this.changes.set(record.id, record);
  }
}

function checkpointOf({ cursor, selection, as_of, has_more }: Checkpoint): Checkpoint {
  return { cursor, selection, as_of, has_more };
}

function isUpsert(record: FeedRecord): record is Upsert {
  return record.operation === 'upsert';
}

/** The last page keeps the cursor even of an empty dataset. */
async function* asSnapshot(batches: AsyncIterable<Upsert[]>, checkpoint: Checkpoint): AsyncGenerator<StoredPage> {
  let pending: Upsert[] = [];
  for await (const batch of batches) {
    pending.push(...batch);
    if (pending.length < RECORDS_A_BATCH) continue;
    yield { mode: 'snapshot', ...checkpoint, records: pending };
    pending = [];
  }
  yield { mode: 'snapshot', ...checkpoint, records: pending };
}
