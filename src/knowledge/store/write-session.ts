import { isDeepStrictEqual } from 'node:util';
import { compareText } from '../../domain/index.js';
import type { Database, Lease, Queryable } from '../../platform/index.js';
import { isCompanion } from './encode-row.js';
import { type Manifest, PARTS, SETTINGS, type StoredPart } from './manifest.js';
import { noChanges, PartWriter } from './part-writer.js';
import { RecordRepository } from './record.repository.js';
import { RowBuffer } from './row-buffer.js';
import type { Source } from './source.js';
import { VersionRepository } from './version.repository.js';

export type PartDescription = Omit<StoredPart, 'id' | 'counts' | 'changedIn'>;
export type RecordKey = { readonly table: string; readonly key: string };
type Amendment = (transaction: Queryable, version: number) => Promise<unknown>;

/** With fewer new rows than this, the planner's statistics are left alone. */
const ANALYZE_FROM_ROWS = 2000;
/**
 * So that the next batch is at hand while this thread is too busy to see that one has ended. On the embedded database
 * requests would have to wait behind them all.
 */
const BATCHES_UNDER_WAY = 5;

/** The changes that will become the next knowledge version. Readers see none of them until all are committed. */
export class WriteSession {
  private readonly sourcesByName: Map<string, Source>;
  private readonly parts: Map<string, StoredPart>;
  private readonly changedParts = new Map<number, StoredPart>();
  private readonly removedPartIds: number[] = [];
  private readonly changedTables = new Set<string>();
  private readonly amendments: Amendment[] = [];
  private readonly records: RecordRepository;
  private readonly buffer: RowBuffer;
  private sourceAdded = false;

  constructor(
    private readonly database: Database,
    private readonly lease: Lease,
    private readonly base: Manifest,
    private lastPartId: number,
  ) {
    this.sourcesByName = new Map(base.sources.map((source) => [source.name, source]));
    this.parts = new Map(base.parts.map((part) => [partKey(part.source, part.name), part]));
    this.records = new RecordRepository(database, lease);
    this.buffer = new RowBuffer(this.records, base.version + 1, database.embedded ? 1 : BATCHES_UNDER_WAY);
  }

  get sources(): ReadonlyMap<string, Source> {
    return this.sourcesByName;
  }

  putSource(source: Source): void {
    const stored = this.sourcesByName.get(source.name);
    if (!stored) this.sourceAdded = true;
    else if (!isDeepStrictEqual(stored, source)) this.changedTables.add(SETTINGS);
    this.sourcesByName.set(source.name, source);
  }

  /** Withdraws all its records too. */
  async removeSource(name: string): Promise<void> {
    for (const part of this.partsOf(name)) await this.removePart(part);
    if (this.sourcesByName.delete(name)) this.changedTables.add(SETTINGS);
  }

  part(source: string, name: string): StoredPart | undefined {
    return this.parts.get(partKey(source, name));
  }

  get allParts(): StoredPart[] {
    return [...this.parts.values()];
  }

  partsOf(source: string): StoredPart[] {
    return this.allParts.filter((part) => part.source === source);
  }

  /** The keys of the records that a part had before this session, companions apart. */
  async keysOf({ id, counts }: StoredPart): Promise<RecordKey[]> {
    const keys: RecordKey[] = [];
    for (const table of Object.keys(counts)) {
      for await (const page of this.records.liveRows(table, id))
        for (const { key, digest } of page) if (!isCompanion(digest)) keys.push({ table, key });
    }
    return keys;
  }

  /** Returns how many records that withdraws. */
  async removePart(part: StoredPart): Promise<number> {
    const writer = await this.openPart(part.source, part.name);
    const changes = noChanges();
    await writer.withdrawAbsent(changes);
    for (const table of [PARTS, ...writer.changedTables]) this.changedTables.add(table);
    this.parts.delete(partKey(part.source, part.name));
    this.changedParts.delete(part.id);
    this.removedPartIds.push(part.id);
    return changes.withdrawn;
  }

  /** What the writer then writes is to be either saved or undone. A saved writer can be opened again to go on. */
  async openPart(source: string, name: string, saved?: PartWriter): Promise<PartWriter> {
    const stored = this.part(source, name);
    if (stored && this.changedParts.has(stored.id)) {
      // A version of its own lets this write be undone without the one before it.
      await this.buffer.drain();
      this.buffer.version++;
    }
    if (saved) return Object.assign(saved, { openedIn: this.buffer.version });
    return PartWriter.open(
      stored?.id ?? ++this.lastPartId,
      Object.keys(stored?.counts ?? {}),
      this.records,
      this.buffer,
    );
  }

  savePart(writer: PartWriter, description: PartDescription): void {
    const stored = this.part(description.source, description.name);
    const changedIn = stored && writer.changedTables.size === 0 ? stored.changedIn : this.buffer.version;
    // Through JSON, so that it compares with what was read back from the database.
    const part = JSON.parse(
      JSON.stringify({ ...description, id: writer.partId, counts: writer.counts, changedIn }),
    ) as StoredPart;
    if (isDeepStrictEqual(stored, part)) return;
    for (const table of [PARTS, ...writer.changedTables]) this.changedTables.add(table);
    this.parts.set(partKey(part.source, part.name), part);
    this.changedParts.set(part.id, part);
  }

  async undoPart(writer: PartWriter): Promise<void> {
    await this.buffer.drain();
    await new VersionRepository(this.database).undoAbove(writer.openedIn - 1, this.lease, writer.partId);
  }

  /** Changes a table that keeps its own versions, in the transaction that makes the new version current. */
  amend(table: string, work: Amendment): void {
    this.changedTables.add(table);
    this.amendments.push(work);
  }

  /** Writes what is still buffered. Returns the version to come, or undefined if nothing has changed. */
  async prepare(): Promise<Manifest | undefined> {
    await this.buffer.drain();
    if (this.changedTables.size === 0 && !this.sourceAdded) return undefined;
    for (const [table, rows] of this.buffer.written) if (rows >= ANALYZE_FROM_ROWS) await this.records.analyze(table);
    const { version } = this.buffer;
    return {
      version,
      sources: [...this.sourcesByName.values()].sort((a, b) => compareText(a.name, b.name)),
      parts: this.allParts,
      tableVersions: {
        ...this.base.tableVersions,
        ...Object.fromEntries([...this.changedTables].map((table) => [table, version])),
      },
    };
  }

  async commit(manifest: Manifest): Promise<void> {
    await this.database.transaction(async (transaction) => {
      await this.lease.renew(transaction);
      for (const amendment of this.amendments) await amendment(transaction, manifest.version);
      const versions = new VersionRepository(transaction);
      await versions.makeCurrent(manifest, [...this.changedParts.values()], this.removedPartIds);
      await versions.noteLastPartId(this.lastPartId);
    });
  }

  abandon(): Promise<void> {
    return this.buffer.abandon();
  }
}

function partKey(source: string, name: string): string {
  return `${source}\n${name}`;
}
