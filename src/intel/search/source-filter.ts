import { nameKey, PhraseIndex } from '../../domain/index.js';
import { copiesOf, type CopyInPart, type Report, type ReportKind } from '../../knowledge/index.js';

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

  constructor(filters: readonly string[]) {
    this.kinds = filters.map(nameKey).filter((key) => KINDS.has(key));
    for (const name of filters) if (!KINDS.has(nameKey(name))) this.names.set(name, true);
  }

  /** The first of a report's copies that passes. */
  copyOf(report: Report): CopyInPart | undefined {
    if (this.passes(report)) return report;
    return report.others.length ? copiesOf(report).find((copy) => this.passes(copy)) : undefined;
  }

  private passes({ copy: { card }, part: { source } }: CopyInPart): boolean {
    if (this.kinds.some((kind) => KIND_NAMES[card.kind].includes(kind))) return true;
    // A citation's author is often the organisation that published it.
    const credits = [source.name, source.publisher, card.publisher, card.kind === 'citation' ? card.author : undefined];
    return credits.some((credit) => credit !== undefined && this.isNamed(credit));
  }

  /** Any run of whole words counts: `Talos` names `Cisco Talos Blog`, and `Microsoft` names `learn.microsoft.com`. */
  private isNamed(credit: string): boolean {
    let verdict = this.verdicts.get(credit);
    if (verdict === undefined)
      this.verdicts.set(credit, (verdict = this.names.get(credit) ?? this.names.find(credit).length > 0));
    return verdict;
  }
}
