import { dayOf } from '../../domain/index.js';
import type { View } from '../snapshot/view.js';
import { mergeReports } from './merge-reports.js';
import { type CopyInPart, copiesOf, creditsOf, type Report } from './report.js';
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
  /** Equal for reports of the same kind, source and credits, which any source filter treats alike. From 0 up. */
  readonly origins: Uint32Array;
  readonly originCount: number;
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
    const origins = new Uint32Array(reports.length);
    const originNumbers = new Map<string, number>();
    for (const report of reports) {
      const copies = copiesOf(report);
      for (const { copy } of copies) byUuid.set(copy.uuid, report);
      const origin = copies.map((copy) => `${copy.copy.card.kind}\n${creditsOf(copy).join('\n')}`).join('\n\n');
      if (!originNumbers.has(origin)) originNumbers.set(origin, originNumbers.size);
      origins[report.position] = originNumbers.get(origin) ?? 0;
      if (report.position % 1024 === 0) await pause();
    }
    return {
      reports,
      datedCount: reports.findLastIndex(({ day }) => day !== undefined) + 1,
      byUuid,
      origins,
      originCount: originNumbers.size,
      terms: await TermIndex.of(reports, pause),
      windowDays: Int32Array.from(
        reports,
        ({ day, copy: { card } }) => day ?? (card.existedAt ? dayOf(card.existedAt) : ANY_DAY),
      ),
      titleLengths: Uint16Array.from(reports, ({ title }) => title.length),
    };
  },
};
