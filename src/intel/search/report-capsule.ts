import { type Day, isThreatOrCve, nameKey } from '../../domain/index.js';
import {
  claimTagsOf,
  type CopyInPart,
  outlineOf,
  Prominence,
  prominenceIn,
  publisherOf,
  type ReportLibrary,
  wideCode,
} from '../../knowledge/index.js';
import type { ReportCapsule } from './intel-search.dto.js';
import type { Hit } from './rank-reports.js';
import type { SearchQuery } from './read-query.js';

const MAX_ENTITIES = 12;
const MAX_LISTED_WORDS = 8;
const RECENT_DAYS = 30;

export interface CapsuleContext {
  readonly query: SearchQuery;
  readonly library: ReportLibrary;
  readonly today: Day;
}

/** A hit as a reply shows it, credited to one of its copies. */
export function capsuleOf(hit: Hit, credited: CopyInPart, context: CapsuleContext): ReportCapsule {
  const { report } = hit;
  const entities = context.library.entitiesOf(report);
  const asked = ({ entity }: (typeof entities)[number]): number =>
    Number(context.query.entities.some(({ id }) => id === entity.id));
  const threats = entities.filter(({ entity }) => isThreatOrCve(entity.type));
  if (threats.length > MAX_ENTITIES) threats.sort((a, b) => asked(b) - asked(a));
  const { url, abstract } = outlineOf(report, entities);
  return {
    report_id: wideCode(report.copy.uuid),
    report_uuid: report.copy.uuid,
    evidence_id: report.evidenceId,
    title: report.title,
    abstract_stub: abstract,
    source: credited.part.source.name,
    publisher: publisherOf(credited),
    url,
    published_date: report.publishedAt,
    access_level: report.restricted ? 'restricted' : 'public',
    access_hint: report.restricted ? 'Marked above TLP:CLEAR: share it only as its marking allows.' : undefined,
    canonical_entities: threats.slice(0, MAX_ENTITIES).map(({ entity, confidence }) => ({
      canonical_id: entity.id,
      canonical_name: entity.name,
      entity_type: entity.type,
      confidence,
    })),
    entities_omitted: threats.length > MAX_ENTITIES ? threats.length - MAX_ENTITIES : undefined,
    claim_tags: claimTagsOf(report, entities),
    match_reasons: reasonsFor(hit, context),
    match_score: hit.score,
  };
}

function reasonsFor({ report, met, sameTitle }: Hit, { query, today }: CapsuleContext): string[] {
  const reasons = sameTitle ? ['exact_title'] : [];
  const inTitle: string[] = [];
  const inText: string[] = [];
  query.clauses.forEach(({ written, alternatives }, position) => {
    if (!(met & (1 << position))) return;
    for (const { postings, entity, attached } of alternatives) {
      const prominence = prominenceIn(postings, report.position);
      if (prominence === undefined) continue;
      if (!entity) (prominence === Prominence.title ? inTitle : inText).push(written);
      else if (attached) reasons.push(`indicator_match: ${entity.name}`);
      else if (entity.name === written || nameKey(entity.name) === nameKey(written))
        reasons.push(`entity_match: ${entity.name}`);
      else reasons.push(`alias_match: ${written} is ${entity.name}`);
      return;
    }
  });
  if (inTitle.length) reasons.push(`title_match: ${inTitle.slice(0, MAX_LISTED_WORDS).join(', ')}`);
  if (inText.length) reasons.push(`text_match: ${inText.slice(0, MAX_LISTED_WORDS).join(', ')}`);
  if (report.day === undefined) reasons.push('undated');
  else if (today - report.day <= RECENT_DAYS) reasons.push('recent');
  return reasons;
}
