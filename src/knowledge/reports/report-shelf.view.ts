import { dayOf } from '../../domain/index.js';
import type { View } from '../snapshot/view.js';
import { mergeReports } from './merge-reports.js';
import { type CopyInPart, copiesOf, type Report } from './report.js';
import { REPORT_COPIES } from './report-copies.view.js';
import { TermIndex } from './term-index.js';

/** In `windowDays`, for a report that no window can be said to exclude. */
export const ANY_DAY = 0x7fff_ffff;

/** The merged reports and their words: all that doesn't depend on the graph. The arrays go by position. */
export interface ReportShelf {
  readonly reports: readonly Report[];
  /** How many of them have a date. */
  readonly datedCount: number;
  /** Under the UUID of each of its copies. */
  readonly byUuid: ReadonlyMap<string, Report>;
  readonly terms: TermIndex;
  readonly windowDays: Int32Array;
  readonly titleLengths: Uint16Array;
}

export const REPORT_SHELF: View<ReportShelf> = {
  name: 'report shelf',
  tables: [],
  uses: [REPORT_COPIES],
  async build({ knowledge, pause }) {
    const admitted: CopyInPart[] = [];
    for (const copies of knowledge.view(REPORT_COPIES).byPart.values()) {
      for (const copy of copies.values()) {
        const part = knowledge.partOf({ part_id: copy.partId, tlp: copy.tlp });
        if (part) admitted.push({ copy, part });
      }
    }
    const reports = await mergeReports(admitted, pause);
    const byUuid = new Map<string, Report>();
    for (const report of reports) {
      for (const { copy } of copiesOf(report)) byUuid.set(copy.uuid, report);
      if (report.position % 1024 === 0) await pause();
    }
    return {
      reports,
      datedCount: reports.findLastIndex(({ day }) => day !== undefined) + 1,
      byUuid,
      terms: await TermIndex.of(reports, pause),
      windowDays: Int32Array.from(
        reports,
        ({ day, copy: { card } }) => day ?? (card.existedAt ? dayOf(card.existedAt) : ANY_DAY),
      ),
      titleLengths: Uint16Array.from(reports, ({ title }) => title.length),
    };
  },
};
