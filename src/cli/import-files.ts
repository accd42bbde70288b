import { SingleBar } from 'cli-progress';
import { readTlp, TLP_LEVELS } from '../domain/index.js';
import { KnowledgeWriter, ReplicaRepository, TRUST_LEVELS } from '../knowledge/index.js';
import { withPlatform } from '../platform/index.js';
import { FORMAT_NAMES, Importer, type ImportOptions, type ImportReport, SOURCE_NAME } from '../sources/index.js';
import { describeImport } from './describe-import.js';
import { printable, printableJson } from './printable.js';

export interface ImportFlags {
  source?: string;
  format?: string;
  confidence?: string;
  trust?: string;
  inFeed?: boolean;
  maxTlp?: string;
  json?: boolean;
}

/** Returns the exit code. */
export async function importFiles(paths: readonly string[], flags: ImportFlags): Promise<number> {
  const options = optionsOf(flags);
  // Drawn only on a terminal.
  const progress = new SingleBar({
    format: '{value} rows from {files} files, {duration_formatted}  {path}',
    clearOnComplete: true,
    linewrap: null,
  });
  return withPlatform(async ({ database, clock }) => {
    progress.start(Infinity, 0, { files: 0, path: '' });
    const report = await new Importer(new KnowledgeWriter(database), clock)
      .import(paths, {
        ...options,
        onProgress: ({ rows, files, path }) => progress.update(rows, { files, path: printable(path) }),
      })
      .finally(() => progress.stop());
    if (report.files_read > 0) await new ReplicaRepository(database).untilServed();
    // Before the database closes, since the embedded one waits for every process that joined meanwhile.
    console.log(flags.json ? printableJson(report) : describeImport(report));
    return exitCodeOf(report);
  });
}

function exitCodeOf({ files_read, skipped_files }: ImportReport): number {
  if (files_read === 0) return 1;
  return skipped_files.length > 0 ? 2 : 0;
}

function optionsOf({ source, format, confidence, trust, inFeed, maxTlp }: ImportFlags): ImportOptions {
  const among =
    <Value extends string>(values: readonly Value[]) =>
    (text: string) =>
      values.find((value) => value === text.toLowerCase());
  return {
    source: read('--source', source, 'up to 64 letters, digits, dots, underscores and single hyphens', (text) =>
      SOURCE_NAME.test(text) ? text : undefined,
    ),
    format: read('--format', format, `one of: ${FORMAT_NAMES.join(', ')}`, among(FORMAT_NAMES)),
    settings: {
      confidence: read('--confidence', confidence, 'a number from 0 to 100', (text) =>
        /^\d+(\.\d+)?$/.test(text) && +text <= 100 ? +text : undefined,
      ),
      trust: read('--trust', trust, `one of: ${TRUST_LEVELS.join(', ')}`, among(TRUST_LEVELS)),
      maxTlp: read('--max-tlp', maxTlp, `one of: ${TLP_LEVELS.join(', ')}`, readTlp),
      inFeed,
    },
  };
}

function read<Value>(
  flag: string,
  text: string | undefined,
  expected: string,
  parse: (text: string) => Value | undefined,
): Value | undefined {
  const value = text === undefined ? undefined : parse(text);
  if (text !== undefined && value === undefined) throw new Error(`${flag} must be ${expected}`);
  return value;
}
