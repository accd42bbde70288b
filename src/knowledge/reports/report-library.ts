import {
  addTo,
  compareText,
  type Identity,
  isObservableType,
  splitId,
  termCode,
  toScore,
  VOCABULARIES,
} from '../../domain/index.js';
import type { Graph } from '../graph/graph.js';
import { GRAPH } from '../graph/graph.view.js';
import type { Reference } from '../graph/records.js';
import type { Knowledge } from '../snapshot/knowledge.js';
import type { Pause, View } from '../snapshot/view.js';
import { NO_POSTINGS, type Postings, prominenceIn } from './postings.js';
import { copiesOf, type Report, type ReportedEntity } from './report.js';
import { REPORT_NAMES, type ReportNames } from './report-names.view.js';
import { uuidOf } from './report-record.js';
import { REPORT_SHELF, type ReportShelf } from './report-shelf.view.js';
import { Prominence } from './report-terms.js';

const STIX_TYPE = /^(?:report|grouping)--/;
const SOURCE_CONFIDENCE = 0.9;
const VALUE_CONFIDENCE = { cve: 1, other: 0.8 };

/** The reports of one snapshot, tied to its entities. */
export class ReportLibrary {
  private readonly postingsByEntity = new Map<string, Postings>();
  private readonly reportsByEntity = new Map<string, readonly Report[]>();
  private readonly entitiesByReport: (readonly ReportedEntity[])[] = [];
  /** Reports tie the same few thousand entities in the same few ways, so the ties are shared. */
  private readonly ties = new Map<string, ReportedEntity[]>();

  private constructor(
    readonly shelf: ReportShelf,
    private readonly names: ReportNames,
    private readonly graph: Graph,
  ) {}

  static async of(shelf: ReportShelf, names: ReportNames, graph: Graph, pause: Pause): Promise<ReportLibrary> {
    const library = new ReportLibrary(shelf, names, graph);
    const lists = new Map<string, number[]>();
    for (const report of shelf.reports) {
      const ties = library.tiesOf(report);
      library.entitiesByReport.push(ties);
      for (const { entity, prominence } of ties) addTo(lists, entity.id, (report.position << 2) | prominence);
      if (report.position % 64 === 0) await pause();
    }
    for (const [id, list] of lists) library.postingsByEntity.set(id, Uint32Array.from(list));
    return library;
  }

  /** Newest first, the undated last. */
  get all(): readonly Report[] {
    return this.shelf.reports;
  }

  /** By the UUID of any of its copies. */
  report(uuid: string): Report | undefined {
    return this.shelf.byUuid.get(uuid.toLowerCase());
  }

  /** The reports that mention an entity of any type, newest first, the undated last. */
  reportsOf(entityId: string): readonly Report[] {
    const listed = this.reportsByEntity.get(entityId);
    if (listed) return listed;
    const postings = this.postingsOf(entityId);
    if (!postings.length) return [];
    const reports = Array.from(postings, (posting) => this.all[posting >>> 2]).filter((report) => report !== undefined);
    if (this.postingsByEntity.has(entityId)) {
      this.reportsByEntity.set(entityId, reports);
      return reports;
    }
    // Two terms may share a code, and a URL is also indexed under its host.
    return reports.filter((report) =>
      copiesOf(report).some(({ copy }) => copy.readDetails().observables.includes(entityId)),
    );
  }

  /** A report's entities, the most prominent first. Observables are not among them. */
  entitiesOf(report: Report): readonly ReportedEntity[] {
    return this.entitiesByReport[report.position] ?? [];
  }

  /** When the newest report that mentions both entities was published. */
  lastReportedTogether(oneId: string, otherId: string): string | undefined {
    const [fewer = NO_POSTINGS, more = NO_POSTINGS] = [oneId, otherId]
      .map((id) => this.postingsByEntity.get(id) ?? NO_POSTINGS)
      .sort((a, b) => a.length - b.length);
    const shared = fewer.find((posting) => prominenceIn(more, posting >>> 2) !== undefined);
    return shared === undefined ? undefined : this.all[shared >>> 2]?.publishedAt;
  }

  postingsOf(entityId: string): Postings {
    const isObservable = isObservableType(entityId.slice(0, entityId.indexOf('--')));
    return isObservable
      ? this.shelf.terms.postings(termCode(entityId))
      : (this.postingsByEntity.get(entityId) ?? NO_POSTINGS);
  }

  /** The reports that describe some events. An event's key is its report's UUID, or a STIX id that ends in it. */
  postingsOfEvents(keys: readonly string[]): Postings {
    const reports = new Set(keys.flatMap((key) => this.report(uuidOf(key.replace(STIX_TYPE, ''))) ?? []));
    return Uint32Array.from(reports, ({ position }) => (position << 2) | Prominence.repeated).sort();
  }

  private tiesOf(report: Report): ReportedEntity[] {
    const ties = new Map<string, ReportedEntity>();
    const tie = (entity: Identity | undefined, prominence: number, confidence: number, bySource = false): void => {
      if (!entity) return;
      const earlier = ties.get(entity.id);
      if (earlier && earlier.prominence >= prominence && earlier.confidence >= confidence) return;
      const highest = Math.max(prominence, earlier?.prominence ?? 0);
      const basis = highest === Prominence.title ? 'title' : bySource ? 'source' : 'text';
      ties.set(
        entity.id,
        this.shared({
          entity,
          basis,
          prominence: highest,
          confidence: toScore(Math.max(confidence, earlier?.confidence ?? 0)),
        }),
      );
    };
    for (const { copy } of copiesOf(report)) {
      for (const { id, prominence, confidence } of this.names.byCopy.get(copy) ?? [])
        tie(this.graph.entity(id), prominence, confidence);
      for (const id of copy.card.topics?.split(' ') ?? []) {
        const prominence = prominenceIn(this.shelf.terms.postings(termCode(id)), report.position) ?? Prominence.stated;
        tie(this.valueOf(id), prominence, id.startsWith('cve') ? VALUE_CONFIDENCE.cve : VALUE_CONFIDENCE.other);
      }
      for (const reference of copy.card.about ?? [])
        tie(this.referredTo(reference), Prominence.repeated, SOURCE_CONFIDENCE, true);
    }
    return [...ties.values()].sort(
      (a, b) => b.prominence - a.prominence || b.confidence - a.confidence || compareText(a.entity.id, b.entity.id),
    );
  }

  private shared(tie: ReportedEntity): ReportedEntity {
    const made = this.ties.get(tie.entity.id) ?? [];
    const same = made.find(
      ({ basis, prominence, confidence }) =>
        basis === tie.basis && prominence === tie.prominence && confidence === tie.confidence,
    );
    if (!same) this.ties.set(tie.entity.id, [...made, tie]);
    return same ?? tie;
  }

  private valueOf(id: string): Identity | undefined {
    const known = this.graph.entity(id) ?? this.ties.get(id)?.[0]?.entity;
    const parts = known ? undefined : splitId(id);
    return parts ? VOCABULARIES[parts.type]?.(parts.type === 'cve' ? `CVE-${parts.slug}` : parts.slug) : known;
  }

  private referredTo(reference: Reference): Identity | undefined {
    if ('key' in reference) return this.graph.entityOfKey(reference.key);
    return (
      VOCABULARIES[reference.type]?.(reference.name) ??
      this.graph.names.entityNamed(reference.name, new Set([reference.type]))
    );
  }
}

export const REPORT_LIBRARY: View<ReportLibrary> = {
  name: 'reports',
  tables: [],
  uses: [REPORT_SHELF, REPORT_NAMES, GRAPH],
  build: ({ knowledge, pause }) =>
    ReportLibrary.of(knowledge.view(REPORT_SHELF), knowledge.view(REPORT_NAMES), knowledge.view(GRAPH), pause),
};

export function libraryOf({ knowledge }: { readonly knowledge: Knowledge }): ReportLibrary {
  return knowledge.view(REPORT_LIBRARY);
}
