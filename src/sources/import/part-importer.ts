import { latestOf, tlpLevel } from '../../domain/index.js';
import {
  noChanges,
  type PartDescription,
  type PartWriter,
  type Source,
  type SourceRecord,
  type WriteSession,
} from '../../knowledge/index.js';
import { UnreadableInput } from '../files/input-file.js';
import type { ParsedPart, ParsedRow } from '../formats/format.js';
import { type ReportBuilder, SkipTally } from './import-report.js';

export interface PartOrigin {
  readonly source: Source;
  readonly format: string;
  readonly path: string;
}

interface OpenPart {
  readonly writer: PartWriter;
  readonly description: PartDescription;
  readonly isMember: boolean;
}

/** Lands each parsed part whole, or not at all. */
export class PartImporter {
  rows = 0;
  /** Parts that further files of this import may add to. */
  private readonly open = new Map<string, OpenPart>();
  private readonly snapshotPaths = new Map<string, string>();

  constructor(
    private readonly session: WriteSession,
    private readonly report: ReportBuilder,
    private readonly now: Date,
    private readonly onRows: () => void,
  ) {}

  async import(part: ParsedPart, origin: PartOrigin): Promise<void> {
    const { source, path } = origin;
    const id = `${source.name}\n${part.name}`;
    const stored = this.open.get(id)?.description ?? this.session.part(source.name, part.name);
    const changes = noChanges();
    if ((part.revision ?? Infinity) < (stored?.revision ?? 0)) {
      this.report.warn(`${path}: left out, since a later revision of it is already held`);
      return this.report.count(source.name, changes, path);
    }

    const skips = new SkipTally();
    const keepNewer = part.mode === 'window';
    const description = this.describe(part, origin, stored);
    if (isWhole(part.rows) && part.mode !== 'snapshot') {
      // Nothing is left to undo past this check, so thousands of small files can share one writer.
      const records = this.admit(part.rows, source, skips);
      refuseIfMostlyMalformed(countOf(records), skips);
      const writer = this.open.get(id)?.writer ?? (await this.session.openPart(source.name, part.name));
      this.open.set(id, { writer, description, isMember: part.mode === 'member' });
      writer.beginFile();
      await writer.write(records, keepNewer, changes);
    } else {
      this.close(id);
      const writer = await this.session.openPart(source.name, part.name);
      try {
        writer.beginFile();
        let admitted = 0;
        for await (const batch of isWhole(part.rows) ? [part.rows] : part.rows) {
          const records = this.admit(batch, source, skips);
          admitted += countOf(records);
          await writer.write(records, keepNewer, changes);
        }
        refuseIfMostlyMalformed(admitted, skips);
      } catch (error) {
        await this.session.undoPart(writer);
        throw error;
      }
      if (part.mode === 'snapshot') {
        await writer.withdrawAbsent(changes);
        const earlier = this.snapshotPaths.get(id);
        if (earlier !== undefined)
          this.report.warn(`${path}: replaces ${earlier}, since both are "${part.name}" of ${source.name}`);
        this.snapshotPaths.set(id, path);
      }
      this.session.savePart(writer, description);
    }
    this.report.count(source.name, changes, path, skips);
  }

  /** Ends the import. Members withdraw what they lack only if no file that may have been one of them failed. */
  async finish(everyFileWasReadable: boolean): Promise<void> {
    for (const [id, { writer, description, isMember }] of this.open) {
      if (isMember && everyFileWasReadable) {
        const changes = noChanges();
        await writer.withdrawAbsent(changes);
        this.report.count(description.source, changes);
      }
      this.close(id);
    }
  }

  private close(id: string): void {
    const open = this.open.get(id);
    if (open) this.session.savePart(open.writer, open.description);
    this.open.delete(id);
  }

  private describe(
    part: ParsedPart,
    { source, format }: PartOrigin,
    stored: PartDescription | undefined,
  ): PartDescription {
    const datedAt = part.datedAt ?? (part.undated ? this.now.toISOString() : undefined);
    return {
      source: source.name,
      name: part.name,
      format,
      licence: part.licence,
      revision: part.revision,
      details: part.details ?? {},
      datedAt: part.mode === 'window' ? latestOf([datedAt, stored?.datedAt]) : datedAt,
    };
  }

  private admit(rows: readonly ParsedRow[], source: Source, skips: SkipTally): SourceRecord[] {
    const records: SourceRecord[] = [];
    for (const row of rows) {
      if ('skipped' in row) skips.add(row);
      else if (row.tlp && tlpLevel(row.tlp) > tlpLevel(source.maxTlp)) {
        const skipped = `marked TLP:${row.tlp.toUpperCase()}, above the source's limit (--max-tlp)`;
        if (!row.companion) skips.add({ skipped });
      } else records.push(row);
    }
    this.rows += rows.length;
    this.onRows();
    return records;
  }
}

function isWhole(rows: ParsedPart['rows']): rows is readonly ParsedRow[] {
  return Array.isArray(rows);
}

function countOf(records: readonly SourceRecord[]): number {
  return records.reduce((count, { companion }) => (companion ? count : count + 1), 0);
}

function refuseIfMostlyMalformed(records: number, skips: SkipTally): void {
  if (skips.malformed <= records) return;
  const [commonest] = [...skips.reasons.values()].sort((a, b) => b.count - a.count);
  const example = commonest?.examples[0] === undefined ? '' : ` (${commonest.examples[0]})`;
  throw new UnreadableInput(
    `${skips.malformed} of ${skips.malformed + records} rows could not be read: ${commonest?.reason}${example}`,
  );
}
