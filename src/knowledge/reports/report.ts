import { type Day, DAY_MS, type Identity } from '../../domain/index.js';
import type { Part } from '../store/source.js';
import { type ReportCard, type ReportDetails, reportEvidenceId } from './report-record.js';

/** One source's record of a report. Its terms and details lie in a buffer shared with its neighbours, off the heap. */
export class ReportCopy {
  constructor(
    readonly uuid: string,
    readonly partId: number,
    readonly tlp: number,
    readonly card: ReportCard,
    private readonly bytes: Buffer,
    private readonly termsStart: number,
    private readonly detailsStart: number,
    private readonly end: number,
  ) {}

  /** Term codes, each with its prominence. */
  get terms(): Uint32Array {
    return new Uint32Array(this.bytes.buffer, this.termsStart, (this.detailsStart - this.termsStart) / 4);
  }

  readDetails(): ReportDetails {
    return JSON.parse(this.bytes.toString('utf8', this.detailsStart, this.end)) as ReportDetails;
  }
}

export interface CopyInPart {
  readonly copy: ReportCopy;
  readonly part: Part;
}

/** One report, however many sources hold it. It speaks through its fullest copy. */
export class Report implements CopyInPart {
  /** When it was published, in epoch milliseconds. */
  readonly time: number | undefined;
  readonly day: Day | undefined;
  /** Its place among all reports of this snapshot, newest first and the undated last. Never show it. */
  position = 0;

  constructor(
    readonly copy: ReportCopy,
    readonly part: Part,
    /** Other sources' records of it. */
    readonly others: readonly CopyInPart[],
  ) {
    this.time = copy.card.publishedAt ?? others.find((other) => other.copy.card.publishedAt)?.copy.card.publishedAt;
    this.day = this.time === undefined ? undefined : Math.floor(this.time / DAY_MS);
  }

  get evidenceId(): string {
    return reportEvidenceId(this.copy.uuid);
  }

  get title(): string {
    return this.copy.card.title;
  }

  /** ISO 8601. */
  get publishedAt(): string | undefined {
    return this.time === undefined ? undefined : new Date(this.time).toISOString();
  }

  get restricted(): boolean {
    return this.copy.tlp > 0 || this.others.some(({ copy }) => copy.tlp > 0);
  }
}

/** An entity that a report is tied to. */
export interface ReportedEntity {
  readonly entity: Identity;
  /** title, text: named there. source: the report's source ties the two, as when ATT&CK cites it for a group. */
  readonly basis: 'title' | 'source' | 'text';
  readonly confidence: number;
  /** A value of `Prominence`. */
  readonly prominence: number;
}

export function copiesOf(report: Report): readonly CopyInPart[] {
  return [report, ...report.others];
}

export function publisherOf({ copy, part }: CopyInPart): string {
  return copy.card.publisher ?? part.source.publisher;
}

/** The names by which a copy's source and publisher go. A citation's author is often the organisation behind it. */
export function creditsOf({ copy: { card }, part: { source } }: CopyInPart): string[] {
  const credits = [source.name, source.publisher, card.publisher, card.kind === 'citation' ? card.author : undefined];
  return credits.filter((credit) => credit !== undefined);
}
