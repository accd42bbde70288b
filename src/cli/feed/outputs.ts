import { join } from 'node:path';
import Papa from 'papaparse';
import { OBSERVABLE_TYPES } from '../../domain/index.js';
import type { Upsert } from '../../ioc-feed/index.js';
import { replaceFiles } from './durable-files.js';
import { stixBundle } from './stix-bundle.js';

export type Format = 'list' | 'csv' | 'stix';
export type IndicatorTest = (indicator: Upsert) => boolean;

/** A file that is written as the indicators stream past. */
export interface Output {
  readonly name: string;
  readonly head?: string;
  body(indicators: readonly Upsert[]): string;
  tail?(): string;
}

const CSV_COLUMNS = [
  'id',
  'type',
  'value',
  'confidence',
  'freshness_at',
  'freshness_basis',
  'last_seen',
  'changed_at',
] satisfies (keyof Upsert)[];

/** A spreadsheet whose separator is a semicolon or tab starts a cell after each of those too, quoted or not. */
const FORMULA_AFTER_SEPARATOR = /(?<=[;\t\r\n])(?=["\s]{0,20}[=+\-@])/g;

const OUTPUTS: Record<Format, () => Output[]> = {
  list: () =>
    OBSERVABLE_TYPES.map((type) => ({
      name: `${type}.txt`,
      body: (indicators) =>
        indicators.map((indicator) => (indicator.type === type ? `${onOneLine(indicator.value)}\n` : '')).join(''),
    })),
  csv: () => [{ name: 'indicators.csv', head: `${CSV_COLUMNS.join(',')}\r\n`, body: csvRows }],
  stix: () => [stixBundle()],
};

export async function writeOutputs(
  batches: AsyncIterable<Upsert[]>,
  folder: string,
  formats: readonly Format[],
  isExcluded: IndicatorTest = () => false,
): Promise<{ written: number; excluded: number }> {
  const outputs = [...new Set(formats)].flatMap((format) => OUTPUTS[format]());
  const counts = { written: 0, excluded: 0 };
  const paths = outputs.map(({ name }) => join(folder, name));
  await replaceFiles(paths, async (appends) => {
    const appendToEach = async (textOf: (output: Output) => string | undefined): Promise<void> => {
      for (const [at, output] of outputs.entries()) await appends[at]?.(textOf(output) ?? '');
    };
    await appendToEach(({ head }) => head);
    for await (const batch of batches) {
      const kept = batch.filter((indicator) => !isExcluded(indicator));
      counts.written += kept.length;
      counts.excluded += batch.length - kept.length;
      if (kept.length > 0) await appendToEach((output) => output.body(kept));
    }
    await appendToEach((output) => output.tail?.());
  });
  return counts;
}

/** A line break in a value would add an entry of the source's choosing to a blocklist. */
function onOneLine(value: string): string {
  return value.replace(/[\p{Cc}\u2028\u2029]/gu, encodeURIComponent);
}

function csvRows(indicators: readonly Upsert[]): string {
  const rows = indicators.map((indicator) =>
    CSV_COLUMNS.map((column) => String(indicator[column] ?? '').replace(FORMULA_AFTER_SEPARATOR, "'")),
  );
  return `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
