import { resolve } from 'node:path';
import { strictestTlp, type Tlp } from '../../domain/index.js';
import { type Source, STARTER_SOURCE, type WriteSession } from '../../knowledge/index.js';
import type { Clock } from '../../platform/index.js';
import { defaultSource, sourceNameFor } from '../catalogue.js';
import { findFiles } from '../files/find-files.js';
import { type InputFile, UnreadableInput } from '../files/input-file.js';
import { READ_AT_ONCE } from '../files/raw-file.js';
import type { Format, ParsedPart } from '../formats/format.js';
import { formatNamed, recogniseFormat, whyUnrecognised } from '../formats/formats.js';
import type { ImportOptions } from './import-options.js';
import type { ReportBuilder } from './import-report.js';
import type { Home } from './namesakes.js';
import { PartImporter, type PartOrigin } from './part-importer.js';

/** Each is held in memory until the end. */
const MOST_WAITING_FILES = 50;
/** Members are held until all show what their archive replaces. Past this, those so far must do. */
const MOST_BYTES_OF_MEMBERS = 100 * 2 ** 20;
const BYTES_BESIDE_A_MEMBER = 4096;

interface WaitingFile {
  readonly path: string;
  readonly land: () => Promise<void>;
}

/** One import: each file in turn, into one write session. */
export class ImportRun {
  private readonly parts: PartImporter;
  private readonly partNames = new Set<string>();
  private readonly markings = new Map<string, Tlp | null>();
  private readonly sourcesByPublisherId = new Map<string | undefined, string>();
  private readonly waiting: WaitingFile[] = [];
  private readonly members: WaitingFile[] = [];
  private readonly failedPaths: string[] = [];
  private bytesOfMembers = 0;
  private path = '';

  constructor(
    private readonly session: WriteSession,
    private readonly builder: ReportBuilder,
    private readonly options: ImportOptions,
    clock: Clock,
  ) {
    this.parts = new PartImporter(session, builder, clock, () =>
      options.onProgress?.({ path: this.path, files: builder.report.files_read, rows: this.parts.rows }),
    );
    for (const { source, publisherId, markings = {} } of session.allParts) {
      this.learn(Object.entries(markings));
      if (publisherId) this.sourcesByPublisherId.set(publisherId, source);
    }
  }

  async read(paths: readonly string[]): Promise<void> {
    await this.options.begin?.(this.session);
    for await (const found of findFiles(paths)) {
      if ('error' in found) await this.attempt(found.path, () => Promise.reject(found.error));
      else if (this.options.include?.(found.file) !== false)
        await this.attempt(found.file.path, () => this.readFile(found.file, found.siblings));
      if (this.bytesOfMembers > MOST_BYTES_OF_MEMBERS) await this.landMembers();
    }
    for (const { path, land } of this.waiting) await this.attempt(path, land);
    await this.landMembers();
    await this.parts.finish(this.failedPaths);
    await this.options.end?.(this.session, this.partNames, this.builder.report.skipped_files.length === 0);
    const realDataArrived = this.builder.report.sources.some(({ name, added }) => name !== STARTER_SOURCE && added > 0);
    if (realDataArrived) await this.session.removeSource(STARTER_SOURCE);
  }

  private async landMembers(): Promise<void> {
    for (const { path, land } of this.members.splice(0)) await this.attempt(path, land);
    this.bytesOfMembers = 0;
  }

  private async attempt(path: string, work: () => Promise<void>): Promise<void> {
    this.path = path;
    try {
      await work();
    } catch (error) {
      this.builder.skipFile(path, causeOf(error));
      this.failedPaths.push(path);
    }
  }

  private async readFile(file: InputFile, siblings: ReadonlySet<string>): Promise<void> {
    const { options, builder } = this;
    const format = options.format === undefined ? await recogniseFormat(file) : formatNamed(options.format);
    if (options.formats && !options.formats.includes(format?.name ?? '')) {
      const found = format ? `its format is ${format.name}` : await whyUnrecognised(file);
      throw new UnreadableInput(`${found}, where the format ${options.formats[0]} is expected`);
    }
    if (!format) return builder.skipFile(file.path, await whyUnrecognised(file));
    const parts = await format.parse(file, {
      source: options.source,
      markings: this.markings,
      warn: (message) => builder.warn(`${file.path}: ${message}`),
      hasSibling: (name) => siblings.has(name),
    });
    for (const { markings = [] } of parts) this.learn(markings);
    const land = (): Promise<void> => this.land(parts, format, file);
    const members = parts.filter(({ mode }) => mode === 'member');
    for (const member of members) this.parts.expect(member, this.originOf(member, format, file));
    if (members.length > 0) {
      this.members.push({ path: file.path, land });
      this.bytesOfMembers += BYTES_BESIDE_A_MEMBER + (file.isSmall ? file.head.length : READ_AT_ONCE);
    } else if (parts.some(({ waits }) => waits) && this.waiting.length < MOST_WAITING_FILES)
      this.waiting.push({ path: file.path, land });
    else await land();
  }

  private async land(parts: readonly ParsedPart[], format: Format, file: InputFile): Promise<void> {
    for (const part of parts) {
      const origin = this.originOf(part, format, file);
      const { source } = origin;
      const publisherId =
        part.publisher && source.name === sourceNameFor(part.publisher) ? part.publisherId : undefined;
      this.partNames.add(await this.parts.import({ ...part, publisherId, mode: this.modeOf(part, file) }, origin));
      if (publisherId) this.sourcesByPublisherId.set(publisherId, source.name);
      this.session.putSource(source);
    }
    this.builder.report.files_read++;
  }

  /** In a source that the operator calls a snapshot, the files of an archive are one snapshot, and not each the next. */
  private modeOf(part: ParsedPart, { archive }: InputFile): ParsedPart['mode'] {
    const { mode = part.mode } = this.options;
    const sharesItsPart = part.mode === 'window' || part.mode === 'member';
    return mode === 'snapshot' && archive && sharesItsPart ? 'member' : mode;
  }

  private originOf(part: ParsedPart, format: Format, file: InputFile): PartOrigin {
    const [source, fileName] = [this.sourceOf(part, file), file.archive?.name ?? file.name];
    return { source, format: format.name, path: file.path, fileName, home: this.homeOf(part, file) };
  }

  private homeOf({ identity, mode }: ParsedPart, { name, path, archive }: InputFile): Home {
    const { forceSource, isDownload, mode: chosenMode } = this.options;
    if (identity !== undefined) return { identity };
    const wholeArchive = mode === 'member' ? archive : undefined;
    if (isDownload || chosenMode === 'snapshot')
      return { identity: `received as ${wholeArchive?.name ?? archive?.member ?? name}` };
    return forceSource ? {} : { path: resolve(wholeArchive ? path.slice(0, -wholeArchive.member.length) : path) };
  }

  /** Where two files define one marking, the stricter holds. */
  private learn(markings: Iterable<readonly [string, Tlp | null]>): void {
    for (const [id, tlp] of markings)
      this.markings.set(id, strictestTlp([tlp ?? undefined, this.markings.get(id) ?? undefined]) ?? null);
  }

  private sourceOf(part: ParsedPart, file: InputFile): Source {
    const { source: named, forceSource, newSource, settings = {} } = this.options;
    // A revocation often comes without its publisher's identity, and must reach the source that holds the indicator.
    const known = part.publisher ? undefined : this.sourcesByPublisherId.get(part.publisherId);
    const name = (forceSource ? named : part.source) ?? named ?? known ?? sourceNameFor(part.publisher ?? file.folder);
    const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
    const publisher = name === named ? undefined : part.publisher?.slice(0, 200);
    return { ...(this.session.sources.get(name) ?? newSource ?? defaultSource(name, publisher)), ...given };
  }
}

/** A parser that trips over a shape it didn't expect fails its file. Anything else, such as the database, fails the import. */
function causeOf(error: unknown): string {
  if (error instanceof UnreadableInput) return error.message;
  const { name, message } = error as Error;
  if (['TypeError', 'RangeError', 'SyntaxError'].includes(name))
    return `not laid out as its format should be (${message})`;
  throw error;
}
