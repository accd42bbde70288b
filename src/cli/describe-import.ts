import type { ImportReport, SourceOutcome } from '../sources/index.js';
import { printable } from './printable.js';

const LISTED_FILES = 50;

const count = (value: number): string => value.toLocaleString('en-US');

/** An import's report, for a person. */
export function describeImport({
  sources,
  skipped_files,
  warnings,
  files_read,
  knowledge_version,
}: ImportReport): string {
  const unlisted = skipped_files.length - LISTED_FILES;
  return [
    ...sources.flatMap(describeSource),
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...skipped_files.slice(0, LISTED_FILES).map(({ path, cause }) => `Skipped ${path}: ${cause}`),
    ...(unlisted > 0 ? [`Skipped ${count(unlisted)} more files; --json lists them all.`] : []),
    files_read === 0
      ? 'No file could be read, and nothing has changed.'
      : `Files: ${count(files_read)} read, ${count(skipped_files.length)} skipped. Knowledge version ${knowledge_version}.`,
  ]
    .map(printable)
    .join('\n');
}

function describeSource(source: SourceOutcome): string[] {
  const counts = (['added', 'changed', 'withdrawn', 'unchanged', 'skipped'] as const).map(
    (kind) => `${count(source[kind])} ${kind}`,
  );
  return [
    `${source.name}: ${counts.join(', ')}`,
    ...source.skipped_reasons.map(
      ({ reason, count: rows, examples }) =>
        `  ${count(rows)} skipped: ${reason}${examples.length > 0 ? ` (${examples.join('; ')})` : ''}`,
    ),
  ];
}
