import { Injectable } from '@nestjs/common';
import { KnowledgeWriter, type Source, STARTER_SOURCE, type WriteSession } from '../../knowledge/index.js';
import { Clock } from '../../platform/index.js';
import { defaultSource, sourceNameFor } from '../catalogue.js';
import { findFiles } from '../files/find-files.js';
import { type InputFile, UnreadableInput } from '../files/input-file.js';
import type { ParsedPart } from '../formats/format.js';
import { formatNamed, recogniseFormat } from '../formats/formats.js';
import type { ImportOptions } from './import-options.js';
import { type ImportReport, ReportBuilder } from './import-report.js';
import { PartImporter } from './part-importer.js';

@Injectable()
export class Importer {
  constructor(
    private readonly writer: KnowledgeWriter,
    private readonly clock: Clock,
  ) {}

  /** Reads files, folders and archives into one new knowledge version. A file that can't be read changes nothing. */
  async import(paths: readonly string[], options: ImportOptions = {}): Promise<ImportReport> {
    const builder = new ReportBuilder();
    const now = this.clock.now();
    const { version } = await this.writer.write((session) => new ImportRun(session, builder, options, now).read(paths));
    await this.writer.noteImports(
      builder.report.sources.map(({ name }) => name),
      now,
    );
    return { ...builder.report, knowledge_version: version };
  }
}

class ImportRun {
  private readonly parts: PartImporter;
  private readonly partNames = new Set<string>();
  private path = '';
  private readonly failedPaths: string[] = [];

  constructor(
    private readonly session: WriteSession,
    private readonly builder: ReportBuilder,
    private readonly options: ImportOptions,
    private readonly now: Date,
  ) {
    this.parts = new PartImporter(session, builder, now, () =>
      options.onProgress?.({ path: this.path, files: builder.report.files_read, rows: this.parts.rows }),
    );
  }

  async read(paths: readonly string[]): Promise<void> {
    await this.options.begin?.(this.session);
    for await (const found of findFiles(paths)) {
      if ('file' in found && this.options.include?.(found.file) === false) continue;
      this.path = 'file' in found ? found.file.path : found.path;
      try {
        if ('error' in found) throw found.error;
        await this.readFile(found.file, found.siblings);
      } catch (error) {
        this.builder.skipFile(this.path, causeOf(error));
        this.failedPaths.push(this.path);
      }
    }
    await this.parts.finish(this.failedPaths);
    await this.options.end?.(this.session, this.partNames, this.builder.report.skipped_files.length === 0);
    const realDataArrived = this.builder.report.sources.some(({ name, added }) => name !== STARTER_SOURCE && added > 0);
    if (realDataArrived) await this.session.removeSource(STARTER_SOURCE);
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
      now: this.now,
      warn: (message) => builder.warn(`${file.path}: ${message}`),
      hasSibling: (name) => siblings.has(name),
    });
    for (const part of parts) {
      const source = this.sourceOf(part, file);
      await this.parts.import(
        { ...part, mode: options.mode ?? part.mode },
        { source, format: format.name, path: file.path },
      );
      this.session.putSource(source);
      this.partNames.add(part.name);
    }
    builder.report.files_read++;
  }

  private sourceOf(part: ParsedPart, file: InputFile): Source {
    const { source: named, forceSource, newSource, settings = {} } = this.options;
    const name = (forceSource ? named : part.source) ?? named ?? sourceNameFor(part.publisher ?? file.folder);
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

async function whyUnrecognised(file: InputFile): Promise<string> {
  if (file.isSmall && file.head.trim() === '') return 'the file is empty';
  if (file.head.includes('\0')) return 'not text in UTF-8, or in UTF-16 with a byte-order mark';
  // Broken JSON is the more useful thing to hear of, and this throws it.
  if (file.isSmall && /^\s*(\{|\[\s*[{"])/.test(file.head)) await file.json();
  return 'not in a recognised format';
}
