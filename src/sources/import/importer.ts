import { Injectable } from '@nestjs/common';
import { KnowledgeWriter } from '../../knowledge/index.js';
import { Clock } from '../../platform/index.js';
import type { ImportOptions } from './import-options.js';
import { type ImportReport, ReportBuilder } from './import-report.js';
import { ImportRun } from './import-run.js';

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
    const { version } = await this.writer.write((session) =>
      new ImportRun(session, builder, options, this.clock).read(paths),
    );
    await this.writer.noteImports(
      builder.report.sources.map(({ name }) => name),
      now,
    );
    return { ...builder.report, knowledge_version: version };
  }
}
