import type { Changes } from '../../knowledge/index.js';
import type { Skipped } from '../formats/format.js';

const EXAMPLES = 3;
const MOST_WARNINGS = 200;

export interface SkipReason {
  reason: string;
  count: number;
  examples: string[];
}

export interface SourceOutcome {
  name: string;
  files: number;
  added: number;
  changed: number;
  withdrawn: number;
  unchanged: number;
  skipped: number;
  skipped_reasons: SkipReason[];
}

/** What an import did, as `tis import --json` prints it. */
export interface ImportReport {
  knowledge_version: number;
  files_read: number;
  sources: SourceOutcome[];
  skipped_files: { path: string; cause: string }[];
  warnings: string[];
}

/** The rows that one file left out, by cause. */
export class SkipTally {
  readonly reasons = new Map<string, SkipReason>();
  malformed = 0;

  add({ skipped: reason, example, malformed }: Skipped, count = 1): void {
    if (count === 0) return;
    const tally = this.reasons.get(reason) ?? { reason, count: 0, examples: [] };
    tally.count += count;
    if (example !== undefined && tally.examples.length < EXAMPLES) tally.examples.push(example.slice(0, 200));
    this.reasons.set(reason, tally);
    if (malformed) this.malformed += count;
  }
}

export class ReportBuilder {
  readonly report: ImportReport = { knowledge_version: 0, files_read: 0, sources: [], skipped_files: [], warnings: [] };
  private readonly lastFileBySource = new Map<string, string>();

  /** `path` is the file that the changes came from, if one did. */
  count(source: string, changes: Changes, path?: string, skips = new SkipTally()): void {
    const outcome = this.outcomeOf(source);
    if (path !== undefined && this.lastFileBySource.get(source) !== path) outcome.files++;
    if (path !== undefined) this.lastFileBySource.set(source, path);
    for (const kind of ['added', 'changed', 'withdrawn', 'unchanged'] as const) outcome[kind] += changes[kind];
    skips.add({ skipped: 'repeated in its file' }, changes.repeated);
    skips.add({ skipped: 'older than the record already held' }, changes.outdated);
    for (const { reason, count, examples } of skips.reasons.values()) {
      outcome.skipped += count;
      const known = outcome.skipped_reasons.find((other) => other.reason === reason);
      if (known)
        Object.assign(known, {
          count: known.count + count,
          examples: [...known.examples, ...examples].slice(0, EXAMPLES),
        });
      else outcome.skipped_reasons.push({ reason, count, examples });
    }
  }

  skipFile(path: string, cause: string): void {
    this.report.skipped_files.push({ path, cause });
  }

  warn(message: string): void {
    const { warnings } = this.report;
    if (warnings.length < MOST_WARNINGS) warnings.push(message);
    else warnings[MOST_WARNINGS] = 'Further warnings are left out.';
  }

  private outcomeOf(name: string): SourceOutcome {
    let outcome = this.report.sources.find((source) => source.name === name);
    if (!outcome) {
      outcome = { name, files: 0, added: 0, changed: 0, withdrawn: 0, unchanged: 0, skipped: 0, skipped_reasons: [] };
      this.report.sources.push(outcome);
    }
    return outcome;
  }
}
