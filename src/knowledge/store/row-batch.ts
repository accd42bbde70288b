import type { EncodedRecord } from './encode-row.js';

/** New rows of one table, held by column as the statement takes them, so that no object for a row outlives its turn. */
export class RowBatch {
  readonly partIds: number[] = [];
  readonly keys: string[] = [];
  readonly digests: number[] = [];
  readonly revisions: number[] = [];
  readonly tlps: number[] = [];
  /** By position in the table. Most columns are empty for most sources, and are missing here. Each ends at its last value. */
  readonly columns: ((string | null)[] | undefined)[] = [];

  get size(): number {
    return this.keys.length;
  }

  add({ partId, key, digest, revision, tlp, values }: EncodedRecord): void {
    for (let position = 0; position < values.length; position++) {
      const value = values[position] ?? null;
      if (value === null) continue;
      const column = (this.columns[position] ??= []);
      while (column.length < this.size) column.push(null);
      column.push(value);
    }
    this.partIds.push(partId);
    this.keys.push(key);
    this.digests.push(digest);
    this.revisions.push(revision);
    this.tlps.push(tlp);
  }
}
