import type { RecordTable } from './record-table.js';
import type { NewRow, RecordRepository, RowAddress } from './record.repository.js';

const BATCH_ROWS = 4000;
const BATCH_CHARACTERS = 1_500_000;

/** Gathers changes from any number of parts into short batches, and writes one while the next is being parsed. */
export class RowBuffer {
  /** Counts batches, so that a writer can tell whether a row of its own is still waiting here. */
  batch = 0;
  /** Rows written so far, by table. */
  readonly written = new Map<string, number>();
  private superseded = new Map<string, RowAddress[]>();
  private inserted = new Map<RecordTable, NewRow[]>();
  private rows = 0;
  private characters = 0;
  private writing: Promise<void> = Promise.resolve();

  constructor(
    private readonly repository: RecordRepository,
    /** The version that changes are marked with. Change it only when drained. */
    public version: number,
  ) {}

  get full(): boolean {
    return this.rows >= BATCH_ROWS || this.characters >= BATCH_CHARACTERS;
  }

  supersede(table: string, row: RowAddress): void {
    this.append(this.superseded, table, row);
  }

  insert(table: RecordTable, row: NewRow): void {
    this.append(this.inserted, table, row);
    this.characters += row.record.size;
  }

  /** Starts writing what has gathered, once the batch before it is written. */
  async send(): Promise<void> {
    await this.writing;
    this.writing = this.write(this.superseded, this.inserted);
    // A failure surfaces at the next send or drain.
    this.writing.catch(() => undefined);
    this.superseded = new Map();
    this.inserted = new Map();
    this.rows = this.characters = 0;
    this.batch++;
  }

  async drain(): Promise<void> {
    await this.send();
    await this.writing;
  }

  /** Waits for the batch under way, and drops the rest. */
  async abandon(): Promise<void> {
    await this.writing.catch(() => undefined);
  }

  private append<Key, Row>(rowsByTable: Map<Key, Row[]>, table: Key, row: Row): void {
    const rows = rowsByTable.get(table);
    if (rows) rows.push(row);
    else rowsByTable.set(table, [row]);
    this.rows++;
  }

  private async write(superseded: Map<string, RowAddress[]>, inserted: Map<RecordTable, NewRow[]>): Promise<void> {
    for (const [table, rows] of superseded) await this.repository.supersede(table, this.version, rows);
    for (const [table, rows] of inserted) {
      await this.repository.insert(table, this.version, rows);
      this.written.set(table.name, (this.written.get(table.name) ?? 0) + rows.length);
    }
  }
}
