import { latestOf } from '../../domain/index.js';
import {
  type Changes,
  noChanges,
  type OutdatedRule,
  type PartDescription,
  type PartWriter,
  type Source,
  type SourceRecord,
  type WriteSession,
} from '../../knowledge/index.js';
import type { Clock } from '../../platform/index.js';
import { withoutGz } from '../files/raw-file.js';
import type { ParsedPart, ParsedRow } from '../formats/format.js';
import { Admission } from './admission.js';
import { FutureDates } from './future-dates.js';
import type { ReportBuilder } from './import-report.js';
import { type Home, Namesakes, type Placement } from './namesakes.js';

export interface PartOrigin {
  readonly source: Source;
  readonly format: string;
  /** For messages. */
  readonly path: string;
  /** Its own name, or that of the archive that holds it. */
  readonly fileName: string;
  readonly home: Home;
}

/** The members of one archive that are one part. */
interface Archive {
  readonly origin: PartOrigin;
  /** Until it is placed. */
  readonly rows: ParsedRow[];
  placement?: Placement;
}

interface OpenPart {
  readonly writer: PartWriter;
  readonly description: PartDescription;
  readonly isMember: boolean;
  /** The names of its files, or of the archives that hold them. */
  readonly fileNames: Set<string>;
}

/** Lands each parsed part whole, or not at all. */
export class PartImporter {
  rows = 0;
  /** Parts that further files of this import may add to. */
  private readonly open = new Map<string, OpenPart>();
  private readonly snapshots = new Map<string, { readonly path: string; readonly edition: number }>();
  private readonly archives = new Map<string, Archive>();
  private readonly namesakes: Namesakes;
  private readonly future: FutureDates;
  private readonly now: string;

  constructor(
    private readonly session: WriteSession,
    private readonly report: ReportBuilder,
    clock: Clock,
    private readonly onRows: () => void,
  ) {
    this.namesakes = new Namesakes(session);
    this.future = new FutureDates(clock);
    this.now = clock.now().toISOString();
  }

  /** Takes note of a member before it is imported, since only many together show what their archive replaces. */
  expect(member: ParsedPart, origin: PartOrigin): void {
    const key = archiveKey(member, origin);
    const archive = this.archives.get(key) ?? { origin, rows: [] };
    if (!archive.placement && isWhole(member.rows)) for (const row of member.rows) archive.rows.push(row);
    this.archives.set(key, archive);
  }

  /** Returns the name under which it is held. */
  async import(parsed: ParsedPart, origin: PartOrigin): Promise<string> {
    const { source, path, home } = origin;
    if (this.future.has(parsed.datedAt))
      this.report.warn(`${path}: its date, ${parsed.datedAt?.slice(0, 10)}, is in the future and is ignored`);
    const part = this.future.offPart(parsed);
    const archive = part.mode === 'member' ? this.archives.get(archiveKey(part, origin)) : undefined;
    if (archive) {
      archive.placement ??= await this.namesakes.place({ ...part, rows: archive.rows.splice(0) }, source.name, home);
      await this.land({ ...part, name: archive.placement.name }, origin);
      return archive.placement.name;
    }
    if (part.mode !== 'file') {
      await this.land(part, { ...origin, home: {} });
      // A source that the operator calls a snapshot has one file of each name.
      const withdrawn = part.mode === 'snapshot' ? await this.namesakes.removeOthers(source.name, part.name) : 0;
      this.report.count(source.name, { ...noChanges(), withdrawn });
      return part.name;
    }

    const placement = await this.namesakes.place(part, source.name, home);
    const changes = await this.land({ ...part, name: placement.name, mode: 'snapshot' }, origin);
    this.explain(placement, path, changes);
    return placement.name;
  }

  private explain({ replaces, beside }: Placement, path: string, changes: Changes): void {
    const other = (replaces ?? beside)?.path ?? 'an earlier file';
    if (beside) this.report.warn(`${path}: kept beside ${other}, with which it has little in common`);
    if (replaces && changes.withdrawn + changes.changed > 0)
      this.report.warn(`${path}: replaces ${other}, as a newer copy of it`);
  }

  private async land(part: ParsedPart, origin: PartOrigin): Promise<Changes> {
    const { source, path } = origin;
    const id = `${source.name}\n${part.name}`;
    const stored = this.open.get(id)?.description ?? this.session.part(source.name, part.name);
    const changes = noChanges();
    const edition = part.edition ?? Date.parse(part.datedAt ?? '');
    const rival = part.mode === 'snapshot' ? this.snapshots.get(id) : undefined;
    if ((part.revision ?? Infinity) < (stored?.revision ?? 0) || (rival && edition < rival.edition)) {
      this.report.warn(`${path}: left out, since a later revision of it is already held`);
      this.report.count(source.name, changes, path);
      return changes;
    }

    const admission = new Admission(source, this.future);
    const description = this.describe(part, origin, stored);
    const isOutdated = outdatedRule(part, stored);
    if (part.mode === 'snapshot') this.close(id);
    const earlier = this.open.get(id);
    const fileNames = (earlier?.fileNames ?? new Set<string>()).add(origin.fileName);
    let writer: PartWriter;
    if (isWhole(part.rows)) {
      // Nothing is left to undo past this check, so thousands of small files can share one version.
      const records = this.admit(part.rows, admission);
      admission.refuseIfMostlyMalformed();
      writer = earlier?.writer ?? (await this.session.openPart(source.name, part.name));
      writer.beginFile();
      await writer.write(records, isOutdated, changes);
    } else {
      this.close(id);
      writer = await this.session.openPart(source.name, part.name, earlier?.writer);
      try {
        writer.beginFile();
        for await (const batch of part.rows) await writer.write(this.admit(batch, admission), isOutdated, changes);
        admission.refuseIfMostlyMalformed();
      } catch (error) {
        await this.session.undoPart(writer);
        throw error;
      }
    }

    this.open.set(id, { writer, description, isMember: part.mode === 'member', fileNames });
    if (part.mode === 'snapshot') {
      await writer.withdrawAbsent(changes);
      this.close(id);
      if (rival) this.report.warn(`${path}: replaces ${rival.path}, since both are "${part.name}" of ${source.name}`);
      this.snapshots.set(id, { path, edition });
    }
    this.report.count(source.name, changes, path, admission.skips);
    return changes;
  }

  /** Ends the import. Members withdraw what they lack only if no file that may have been one of them failed. */
  async finish(failedPaths: readonly string[]): Promise<void> {
    const failedNames = new Set(failedPaths.flatMap((path) => path.split(/[\\/]/)).map(withoutGz));
    const anArchiveFailed = failedPaths.some((path) => /\.zip$/i.test(path));
    const archivesByPart = new Map(
      [...this.archives.values()].map((held) => [`${held.origin.source.name}\n${held.placement?.name}`, held]),
    );
    for (const [id, { writer, description, isMember, fileNames }] of this.open) {
      const mayLackAFile = anArchiveFailed || [...fileNames].some((name) => failedNames.has(name));
      if (isMember && mayLackAFile) {
        this.report.warn(
          `Nothing is withdrawn from "${description.name}" of ${description.source}, since a file that may belong to it was skipped`,
        );
      } else if (isMember) {
        const changes = noChanges();
        await writer.withdrawAbsent(changes);
        this.report.count(description.source, changes);
        const { origin, placement } = archivesByPart.get(id) ?? {};
        if (origin && placement) this.explain(placement, origin.home.path ?? origin.fileName, changes);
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
    { source, format, home }: PartOrigin,
    stored: PartDescription | undefined,
  ): PartDescription {
    const datedAt = part.datedAt ?? (part.undated ? this.now : undefined);
    const exportedAt = part.mode === 'window' ? latestOf([part.exportedAt, latestExportOf(stored)]) : undefined;
    return {
      source: source.name,
      name: part.name,
      format,
      licence: part.licence,
      revision: part.revision,
      details: { ...part.details, ...(exportedAt && { exportedAt }) },
      ...home,
      publisherId: stored?.publisherId ?? part.publisherId,
      markings: part.markings?.size ? { ...stored?.markings, ...Object.fromEntries(part.markings) } : stored?.markings,
      datedAt: part.mode === 'window' ? latestOf([datedAt, stored?.datedAt]) : datedAt,
    };
  }

  private admit(rows: readonly ParsedRow[], admission: Admission): SourceRecord[] {
    this.rows += rows.length;
    this.onRows();
    return admission.admit(rows);
  }
}

/** Publishers amend a row without redating it, so between equal revisions the exports' dates decide. */
function outdatedRule({ mode, exportedAt }: ParsedPart, stored: PartDescription | undefined): OutdatedRule {
  if (mode !== 'window') return () => false;
  const isOlderFile = exportedAt !== undefined && exportedAt < (latestExportOf(stored) ?? '');
  return (revision, storedRevision) => revision < storedRevision || (isOlderFile && revision === storedRevision);
}

function latestExportOf(stored: PartDescription | undefined): string | undefined {
  return stored?.details.exportedAt as string | undefined;
}

function archiveKey({ name }: ParsedPart, { source, home }: PartOrigin): string {
  return `${source.name}\n${name}\n${home.identity ?? home.path}`;
}

function isWhole(rows: ParsedPart['rows']): rows is readonly ParsedRow[] {
  return Array.isArray(rows);
}
