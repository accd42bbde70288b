import { setImmediate } from 'node:timers/promises';
import { addTo } from '../../domain/index.js';
import type { EncodedRecord } from './encode-row.js';
import type { RecordTable } from './record-table.js';
import type { RecordRepository, RowAddress } from './record.repository.js';
import { RowBatch } from './row-batch.js';

const BATCH_ROWS = 4000;
const BATCH_CHARACTERS = 1_500_000;

/** Gathers changes from any number of parts into short batches, and writes them while the next is being parsed. */
export class RowBuffer {
  /** Counts batches, so that a writer can tell whether a row of its own is still waiting here. */
  batch = 0;
  /** Rows written so far, by table. */
  readonly written = new Map<string, number>();
  private superseded = new Map<string, RowAddress[]>();
  private inserted = new Map<RecordTable, RowBatch>();
  private rows = 0;
  private characters = 0;
  /** Oldest first. */
  private readonly writing: Promise<void>[] = [];
  private lastSuperseded = false;

  constructor(
    private readonly repository: RecordRepository,
    /** The version that changes are marked with. Change it only when drained. */
    public version: number,
    private readonly mostUnderWay: number,
  ) {}

  get full(): boolean {
    return this.rows >= BATCH_ROWS || this.characters >= BATCH_CHARACTERS;
  }

  supersede(table: string, row: RowAddress): void {
    addTo(this.superseded, table, row);
    this.rows++;
  }

  insert(table: RecordTable, row: EncodedRecord): void {
    let batch = this.inserted.get(table);
    if (!batch) this.inserted.set(table, (batch = new RowBatch()));
    batch.add(row);
    this.rows++;
    this.characters += row.size;
  }

  /** Starts writing what has gathered. */
  async send(): Promise<void> {
    // Inserts may land in any order, but not before or after their turn with a batch that supersedes rows.
    const supersedes = this.superseded.size > 0;
    await this.waitUntilAtMost(supersedes || this.lastSuperseded ? 0 : this.mostUnderWay - 1);
    this.lastSuperseded = supersedes;
    const writing = this.write(this.superseded, this.inserted);
    // A failure surfaces at a later send or drain.
    writing.catch(() => undefined);
    this.writing.push(writing);
    this.superseded = new Map();
    this.inserted = new Map();
    this.rows = this.characters = 0;
    this.batch++;
    // The statement leaves only when the event loop turns.
    await setImmediate();
  }

  async drain(): Promise<void> {
    await this.send();
    await this.waitUntilAtMost(0);
  }

  /** Waits for the batches under way, and drops the rest. */
  async abandon(): Promise<void> {
    await Promise.allSettled(this.writing);
  }

  /** A batch that failed stays first, so every later call fails too. */
  private async waitUntilAtMost(batches: number): Promise<void> {
    while (this.writing.length > batches) {
      await this.writing[0];
      void this.writing.shift();
    }
  }

  private async write(superseded: Map<string, RowAddress[]>, inserted: Map<RecordTable, RowBatch>): Promise<void> {
    for (const [table, rows] of superseded) await this.repository.supersede(table, this.version, rows);
    for (const [table, rows] of inserted) {
      await this.repository.insert(table, this.version, rows);
      this.written.set(table.name, (this.written.get(table.name) ?? 0) + rows.size);
    }
  }
}
