import { Injectable } from '@nestjs/common';
import { concatenated, isObservableType, latestOf, nameKey, typesNamed } from '../domain/index.js';
import { sectorIdsOf } from '../evidence/index.js';
import {
  graphOf,
  type Inquiry,
  KnowledgeService,
  libraryOf,
  MOST_PAGED_RESULTS,
  shownName,
  SnapshotPages,
} from '../knowledge/index.js';
import { shownSubject, sourcesAbout, SubjectService } from '../resolution/index.js';
import { DetectionFinder } from './finders/detection.finder.js';
import { GraphRelationshipFinder } from './finders/graph.finder.js';
import { IndicatorRelationshipFinder } from './finders/indicator.finder.js';
import { planPivot } from './plan-pivot.js';
import { favourSectors, takeTypesInTurn } from './rank-related.js';
import { type Pivot, type Related, relatedTypeOf, type RelationshipFinder } from './related.js';
import type { RelationshipItem, RelationshipsReply, RelationshipsRequest } from './relationships.dto.js';

const LISTED_EVIDENCE = 6;
/** Keeps a page of ten URLs under 64 KB. */
const LONGEST_ITEM_NAME = 2048;

@Injectable()
export class RelationshipsService {
  private readonly finders: readonly RelationshipFinder[];

  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly subjects: SubjectService,
    private readonly pages: SnapshotPages,
    private readonly detection: DetectionFinder,
    graph: GraphRelationshipFinder,
    indicators: IndicatorRelationshipFinder,
  ) {
    this.finders = [graph, indicators];
  }

  async find(request: RelationshipsRequest, current: Inquiry): Promise<RelationshipsReply> {
    const {
      subject: given,
      query,
      expected_types,
      relationship_types,
      predicates,
      direction,
      include_inactive,
      context,
    } = request;
    const platform = nameKey(request.platform ?? '') || undefined;
    const inputs = [
      'relationships',
      given ?? [query, expected_types],
      relationship_types,
      predicates,
      direction,
      platform,
      include_inactive,
      context?.sector,
    ];
    const page = await this.pages.open(current, inputs, request);
    const { inquiry } = page;
    const [graph, library] = [graphOf(inquiry), libraryOf(inquiry)];
    const { subject, resolution } = await this.subjects.require(request, inquiry);

    const { types, chainTypes } = planPivot(subject.type, relationship_types, predicates);
    const sectorIds = sectorIdsOf(context?.sector, inquiry);
    const observables = relationship_types?.includes('ioc') ? undefined : typesNamed(relationship_types);
    const pivot: Pivot = {
      subject,
      types: new Set(types),
      predicates: predicates?.length ? new Set(predicates) : undefined,
      direction: direction === 'both' ? undefined : direction,
      platform,
      includeInactive: include_inactive,
      // Whatever is ranked or sifted again below must not depend on how much one page needs.
      limit: sectorIds || (observables && types.includes('ioc')) ? MOST_PAGED_RESULTS + 1 : page.limit,
    };
    let found = concatenated(await Promise.all(this.finders.map(async (finder) => finder.find(pivot, inquiry))));
    if (chainTypes.length > 0) found.push(...this.detection.find({ ...pivot, types: new Set(chainTypes) }, inquiry));
    if (observables)
      found = found.filter(({ target }) => !isObservableType(target.type) || observables.has(target.type));
    if (sectorIds) found = favourSectors(found, sectorIds, graph);

    const { items, nextCursor, truncated } = page.cut(takeTypesInTurn(found, types));
    return {
      status: items.length > 0 ? 'ok' : 'no_relationships',
      input_mode: resolution.input_mode,
      resolution,
      subject: shownSubject(subject, inquiry),
      relationship_types: types,
      max_results: page.size,
      items: items.map((related) =>
        toItem(related, inquiry, library.lastReportedTogether(subject.id, related.target.id)),
      ),
      next_cursor: nextCursor,
      metadata: { ...this.knowledge.metadata(inquiry, sourcesAbout(subject.type, inquiry)), truncated },
    };
  }
}

function toItem(related: Related, inquiry: Inquiry, lastReported: string | undefined): RelationshipItem {
  const [target, evidenceIds] = [related.target, related.evidenceIds()];
  const type = relatedTypeOf(target.type);
  return {
    canonical_id: target.id,
    canonical_name: shownName(target.name, { longestName: inquiry.longestName ?? LONGEST_ITEM_NAME }),
    target_entity_type: type,
    relationship_type: type,
    evidence_count: evidenceIds.length,
    score: related.score,
    last_seen: latestOf([related.lastSeen, lastReported]),
    metadata: {
      predicate: related.predicate,
      direction: related.direction,
      evidence_ids: evidenceIds.slice(0, LISTED_EVIDENCE),
      path: related.path,
      indicator_type: type === 'ioc' ? target.type : undefined,
      external_id: graphOf(inquiry).entity(target.id)?.externalIds[0],
      ...related.metadata,
    },
  };
}
