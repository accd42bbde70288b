import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Day, isThreatOrCve, memoised, toScore } from '../../domain/index.js';
import {
  claimTagsOf,
  copiesOf,
  type Inquiry,
  libraryOf,
  outlineOf,
  provenanceOf,
  publisherOf,
  type Report,
  type ReportedEntity,
  type ReportLibrary,
  speaksOfExploitation,
} from '../../knowledge/index.js';
import {
  ASSOCIATED_TYPE,
  byWeight,
  type Claim,
  type Evidence,
  type EvidenceFinder,
  type Finding,
} from '../evidence.js';

/** Only so many of a subject's newest reports are weighed, whatever the page size. */
const NEWEST_REPORTS = 500;
/** They are all weighed before any page is cut, so they are kept for the pages that follow. */
const KEPT_FINDINGS = 20_000;
const MAX_RELATED = 8;
/** A mention weighs at most this, and less when it is old, in passing, or beside the claim. */
const HIGHEST_SCORE = 0.6;
const WEIGHT_BY_BASIS = { title: 1, source: 0.9, text: 0.75 };
const INDIRECT_WEIGHT = 0.6;
const HALF_RECENCY_DAYS = 365;

/** Reports that mention the subject together with whatever the claim is about. A mention never states a claim. */
@Injectable()
export class ReportEvidenceFinder implements EvidenceFinder {
  readonly prefixes = ['report'];
  readonly onlyMentions = true;
  private readonly rankedIn = memoised<ReportLibrary, LRUCache<string, Finding[]>>(
    () => new LRUCache({ maxSize: KEPT_FINDINGS, sizeCalculation: ({ length }) => length + 1 }),
  );

  find(claim: Claim, inquiry: Inquiry): Finding[] {
    const library = libraryOf(inquiry);
    const { subject, type, sectorIds, limit } = claim;
    if (library.postingsOf(subject.id).length === 0) return [];
    const kept = this.rankedIn(library);
    const key = `${inquiry.day} ${subject.id} ${type} ${sectorIds && [...sectorIds].join()}`;
    let ranked = kept.get(key);
    if (!ranked) kept.set(key, (ranked = weighReports(claim, library, inquiry.day)));
    return ranked.slice(0, limit);
  }

  hydrate(id: string, inquiry: Inquiry): Evidence | undefined {
    const library = libraryOf(inquiry);
    const report = library.report(id.slice(id.indexOf('--') + 2));
    return report && { ...describe(report, library), details: detailsOf(report, library) };
  }
}

function weighReports(claim: Claim, library: ReportLibrary, today: Day): Finding[] {
  const findings: Finding[] = [];
  for (const report of library.reportsOf(claim.subject.id)) {
    const entities = library.entitiesOf(report);
    const bearing = bearingOn(claim, report, entities);
    if (bearing === 0) continue;
    const basis = entities.find(({ entity }) => entity.id === claim.subject.id)?.basis ?? 'text';
    const score = toScore(HIGHEST_SCORE * bearing * WEIGHT_BY_BASIS[basis] * (0.5 + 0.5 * recency(report, today)));
    findings.push({
      id: report.evidenceId,
      stance: 'contextual',
      score,
      describe: () => describe(report, library, claim),
    });
    if (findings.length === NEWEST_REPORTS) break;
  }
  return findings.sort(byWeight);
}

function recency({ day }: Report, today: Day): number {
  return day === undefined ? 0 : HALF_RECENCY_DAYS / (HALF_RECENCY_DAYS + Math.max(0, today - day));
}

/** 0 when a report that mentions the subject says nothing towards the claim. */
function bearingOn(claim: Claim, report: Report, entities: readonly ReportedEntity[]): number {
  const { type, subject, sectorIds } = claim;
  if (type === 'active_exploitation') {
    if (subject.type === 'cve') return speaksOfExploitation(report) ? 1 : INDIRECT_WEIGHT;
    return entities.some(({ entity }) => entity.type === 'cve') && speaksOfExploitation(report) ? 1 : 0;
  }
  if (type === 'observed_in_the_wild' || (type === 'relevance_to_environment' && !sectorIds)) return 1;
  if (entities.some((tie) => isOtherEnd(claim, tie))) return 1;
  return subject.type !== 'sector' && subject.type === ASSOCIATED_TYPE[type] ? INDIRECT_WEIGHT : 0;
}

function isOtherEnd({ type, subject, sectorIds }: Claim, { entity }: ReportedEntity): boolean {
  if (entity.id === subject.id) return false;
  if (type === 'sector_targeting' && subject.type === 'sector') return isThreatOrCve(entity.type);
  if (sectorIds && (type === 'sector_targeting' || type === 'relevance_to_environment'))
    return sectorIds.has(entity.id);
  return entity.type === ASSOCIATED_TYPE[type];
}

function describe(report: Report, library: ReportLibrary, claim?: Claim): Evidence {
  const { card, uuid } = report.copy;
  const entities = library.entitiesOf(report);
  const related = claim ? entities.filter((tie) => isOtherEnd(claim, tie)) : [];
  const { url, abstract } = outlineOf(report, entities);
  return {
    type: 'report',
    stance: 'contextual',
    title: report.title,
    summary: abstract,
    url,
    publishedAt: report.publishedAt,
    author: card.author ?? card.publisher,
    attributes: {
      report_uuid: uuid,
      report_publisher: publisherOf(report),
      claim_tags: claimTagsOf(report, entities),
      mentioned_with: related.length ? related.slice(0, MAX_RELATED).map(({ entity }) => entity.id) : undefined,
      mentioned_with_count: related.length || undefined,
    },
    provenance: provenanceOf(report.part),
    restricted: report.restricted,
  };
}

const MAX_HYDRATED_ENTITIES = 200;
const MAX_HYDRATED_COPIES = 20;

function detailsOf(report: Report, library: ReportLibrary): Record<string, unknown> {
  const entities = library.entitiesOf(report);
  return {
    entity_count: entities.length,
    entities: entities.slice(0, MAX_HYDRATED_ENTITIES).map(({ entity, basis, confidence }) => ({
      canonical_id: entity.id,
      canonical_name: entity.name,
      entity_type: entity.type,
      basis,
      confidence,
    })),
    copy_count: 1 + report.others.length,
    copies: copiesOf(report)
      .slice(0, MAX_HYDRATED_COPIES)
      .map(({ copy, part }) => ({ ...provenanceOf(part), title: copy.card.title, url: copy.readDetails().url })),
  };
}
