import { encodeRecord, isCompanion } from './encode-row.js';
import type { SourceRecord } from './record-table.js';
import type { RecordRepository } from './record.repository.js';
import type { RowBuffer } from './row-buffer.js';

export interface Changes {
  added: number;
  changed: number;
  withdrawn: number;
  unchanged: number;
  /** A key that the same file had already given. */
  repeated: number;
  /** Older than the revision stored. */
  outdated: number;
}

export function noChanges(): Changes {
  return { added: 0, changed: 0, withdrawn: 0, unchanged: 0, repeated: 0, outdated: 0 };
}

/** Whether a record of one revision must leave the stored one in place. */
export type OutdatedRule = (revision: number, storedRevision: number) => boolean;

interface KeyState {
  digest: number;
  revision: number;
  /** The last file that gave this key; 0 if none has in this import. */
  file: number;
  /** The batch that its newest row went into; -1 if it was stored before. */
  batch: number;
}

/** Compares incoming records with a part's live rows, and writes only the differences. */
export class PartWriter {
  readonly changedTables = new Set<string>();
  private readonly tables = new Map<string, Map<string, KeyState>>();
  private file = 0;

  private constructor(
    readonly partId: number,
    private readonly buffer: RowBuffer,
    public openedIn = buffer.version,
  ) {}

  static async open(
    partId: number,
    storedTables: readonly string[],
    repository: RecordRepository,
    buffer: RowBuffer,
  ): Promise<PartWriter> {
    const writer = new PartWriter(partId, buffer);
    for (const table of storedTables) {
      const keys = writer.keysOf(table);
      for await (const page of repository.liveRows(table, partId)) {
        for (const { key, digest, revision } of page) keys.set(key, { digest, revision, file: 0, batch: -1 });
      }
    }
    return writer;
  }

  get counts(): Record<string, number> {
    return Object.fromEntries(
      [...this.tables].filter(([, keys]) => keys.size > 0).map(([table, keys]) => [table, keys.size]),
    );
  }

  beginFile(): void {
    this.file++;
  }

  async write(records: readonly SourceRecord[], isOutdated: OutdatedRule, changes: Changes): Promise<void> {
    const { partId, buffer, file } = this;
    for (const source of records) {
      const record = encodeRecord(source, partId);
      const keys = this.keysOf(source.table.name);
      const stored = keys.get(record.key);
      const count = source.companion ? 0 : 1;
      if (stored?.file === file) {
        changes.repeated += count;
      } else if (stored && (stored.digest === record.digest || isOutdated(record.revision, stored.revision))) {
        stored.file = file;
        changes[stored.digest === record.digest ? 'unchanged' : 'outdated'] += count;
      } else {
        // A batch supersedes before it inserts, so it can't supersede a row of its own.
        if (stored?.batch === buffer.batch) await buffer.send();
        if (stored) buffer.supersede(source.table.name, { partId, key: record.key });
        buffer.insert(source.table, record);
        keys.set(record.key, { digest: record.digest, revision: record.revision, file, batch: buffer.batch });
        this.changedTables.add(source.table.name);
        changes[source.withdrawn ? 'withdrawn' : stored ? 'changed' : 'added'] += count;
        if (buffer.full) await buffer.send();
      }
    }
  }

  /** Withdraws every record that no file has given since this writer was opened. */
  async withdrawAbsent(changes: Changes): Promise<void> {
    for (const [table, keys] of this.tables) {
      for (const [key, { file, digest }] of keys) {
        if (file > 0) continue;
        this.buffer.supersede(table, { partId: this.partId, key });
        keys.delete(key);
        this.changedTables.add(table);
        if (!isCompanion(digest)) changes.withdrawn++;
        if (this.buffer.full) await this.buffer.send();
      }
    }
  }

  private keysOf(table: string): Map<string, KeyState> {
    let keys = this.tables.get(table);
    if (!keys) this.tables.set(table, (keys = new Map<string, KeyState>()));
    return keys;
  }
}
