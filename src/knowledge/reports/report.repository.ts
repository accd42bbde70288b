import type { Queryable } from '../../platform/index.js';
import { readRecords, type StoredRow } from '../store/read-records.js';
import { REPORTS, type ReportRow } from './report-record.js';

type Pages<Column extends keyof ReportRow> = AsyncGenerator<(StoredRow & Pick<ReportRow, Column>)[]>;

/** Texts longer than this many bytes are read a few at a time, so that no page is large. */
const LONG_TEXT = 4000;

/** Reads the reports of one knowledge version. `since` is an earlier version whose rows are already held. */
export class ReportRepository {
  constructor(
    private readonly database: Queryable,
    private readonly version: number,
  ) {}

  added(partIds: readonly number[], since: number): Pages<'card' | 'details' | 'terms'> {
    return this.read(partIds, ['card', 'details', 'terms'], `from_version > ${since}`, 2000);
  }

  kept(partIds: readonly number[], since: number): Pages<never> {
    return this.read(partIds, [], `from_version <= ${since}`, 8000);
  }

  async *texts(partIds: readonly number[], since: number): Pages<'text'> {
    yield* this.read(partIds, ['text'], `from_version > ${since} AND octet_length(text) <= ${LONG_TEXT}`, 2000);
    yield* this.read(partIds, ['text'], `from_version > ${since} AND octet_length(text) > ${LONG_TEXT}`, 50);
  }

  private read<Column extends keyof ReportRow>(
    partIds: readonly number[],
    columns: Column[],
    where: string,
    pageSize: number,
  ): Pages<Column> {
    return readRecords(this.database, REPORTS, {
      version: this.version,
      partIds,
      columns,
      where,
      pageSize,
    }) as Pages<Column>;
  }
}
