import { nameKey, PhraseIndex } from '../../domain/index.js';
import {
  copiesOf,
  type CopyInPart,
  creditsOf,
  type Report,
  type ReportKind,
  type ReportShelf,
} from '../../knowledge/index.js';

const KIND_NAMES: Readonly<Record<ReportKind, readonly string[]>> = {
  article: ['feed', 'blog'],
  event: ['feed'],
  report: ['report'],
  citation: ['report'],
  listing: ['report'],
};
const KINDS = new Set(Object.values(KIND_NAMES).flat());

/** Chooses reports by their source's name, their publisher or their kind. */
export class SourceFilter {
  private readonly kinds: readonly string[];
  private readonly names = new PhraseIndex<true>();
  private readonly verdicts = new Map<string, boolean>();

  /** 1 or -1 once known. */
  private readonly verdictByOrigin: Int8Array;

  constructor(
    filters: readonly string[],
    private readonly shelf: ReportShelf,
  ) {
    this.verdictByOrigin = new Int8Array(shelf.originCount);
    this.kinds = filters.map(nameKey).filter((key) => KINDS.has(key));
    for (const name of filters) if (!KINDS.has(nameKey(name))) this.names.set(name, true);
  }

  /** The first of a report's copies that passes. */
  copyOf(report: Report): CopyInPart | undefined {
    if (this.passes(report)) return report;
    return report.others.length ? copiesOf(report).find((copy) => this.passes(copy)) : undefined;
  }

  admits(position: number): boolean {
    const origin = this.shelf.origins[position] ?? 0;
    this.verdictByOrigin[origin] ||= this.copyOf(this.shelf.reports[position] as Report) ? 1 : -1;
    return this.verdictByOrigin[origin] === 1;
  }

  private passes(copy: CopyInPart): boolean {
    const ofKind = this.kinds.some((kind) => KIND_NAMES[copy.copy.card.kind].includes(kind));
    return ofKind || creditsOf(copy).some((credit) => this.isNamed(credit));
  }

  /** Any run of whole words counts: `Talos` names `Cisco Talos Blog`, and `Microsoft` names `learn.microsoft.com`. */
  private isNamed(credit: string): boolean {
    let verdict = this.verdicts.get(credit);
    if (verdict === undefined)
      this.verdicts.set(credit, (verdict = this.names.get(credit) ?? this.names.find(credit).length > 0));
    return verdict;
  }
}
