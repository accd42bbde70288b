import { Injectable } from '@nestjs/common';
import { abridge, concatenated, kindredSectors, readSectors } from '../domain/index.js';
import { graphOf, type Inquiry, KnowledgeService, SnapshotPages } from '../knowledge/index.js';
import { shownSubject, sourcesAbout, SubjectService } from '../resolution/index.js';
import type { EvidenceItem, EvidenceReply, EvidenceRequest, HydratedEvidence } from './evidence.dto.js';
import { byWeight, type Claim, type Evidence, type EvidenceFinder, type Finding } from './evidence.js';
import { CveEvidenceFinder } from './finders/cve.finder.js';
import { GraphEvidenceFinder } from './finders/graph.finder.js';
import { IndicatorEvidenceFinder } from './finders/indicator.finder.js';
import { ReportEvidenceFinder } from './finders/report.finder.js';
import { RuleEvidenceFinder } from './finders/rule.finder.js';

const LONGEST = { title: 300, listedSummary: 500, hydratedSummary: 2000 };

@Injectable()
export class EvidenceService {
  private readonly finders: readonly EvidenceFinder[];

  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly subjects: SubjectService,
    private readonly pages: SnapshotPages,
    graph: GraphEvidenceFinder,
    indicators: IndicatorEvidenceFinder,
    cves: CveEvidenceFinder,
    reports: ReportEvidenceFinder,
    rules: RuleEvidenceFinder,
  ) {
    this.finders = [graph, indicators, cves, reports, rules];
  }

  async find(request: EvidenceRequest, current: Inquiry): Promise<EvidenceReply> {
    const { subject: given, query, expected_types, claim_type, context = {} } = request;
    const page = await this.pages.open(
      current,
      ['evidence', given ?? [query, expected_types], claim_type, context.sector],
      request,
    );
    const { inquiry } = page;
    const { subject, resolution } = await this.subjects.require(request, inquiry);
    const claim: Claim = {
      subject,
      type: claim_type ?? (subject.type === 'cve' ? 'active_exploitation' : 'observed_in_the_wild'),
      sectorIds: sectorIdsOf(context.sector, inquiry),
      limit: page.limit,
    };

    const ask = async (mentions: boolean): Promise<Finding[]> => {
      const asked = this.finders.filter(({ onlyMentions = false }) => onlyMentions === mentions);
      return concatenated(await Promise.all(asked.map(async (finder) => finder.find(claim, inquiry))));
    };
    const found = await ask(false);
    if (found.filter(({ stance }) => stance !== 'contextual').length < page.limit) found.push(...(await ask(true)));
    const { items, nextCursor, truncated } = page.cut(found.sort(byWeight));
    const needs = [
      ...sourcesAbout(subject.type, inquiry),
      ...this.finders.flatMap((finder) => finder.needs?.(claim) ?? []),
    ];
    return {
      status: items.length > 0 ? 'ok' : 'no_evidence',
      input_mode: resolution.input_mode,
      resolution,
      subject: shownSubject(subject, inquiry),
      claim_type: claim.type,
      context: claim.sectorIds ? { sector: context.sector, sector_ids: [...claim.sectorIds] } : {},
      max_results: page.size,
      items: items.map(toItem),
      next_cursor: nextCursor,
      metadata: { ...this.knowledge.metadata(inquiry, needs), truncated },
    };
  }

  async hydrate(id: string, inquiry: Inquiry): Promise<HydratedEvidence> {
    const prefix = id.slice(0, Math.max(0, id.indexOf('--')));
    const evidence = await this.finders.find(({ prefixes }) => prefixes.includes(prefix))?.hydrate(id, inquiry);
    const metadata = this.knowledge.metadata(inquiry, evidence ? [evidence.provenance.source] : []);
    return {
      evidence_id: id,
      status: evidence ? 'found' : 'not_found',
      stance: evidence?.stance ?? null,
      evidence_type: evidence?.type ?? null,
      title: evidence ? abridge(evidence.title, LONGEST.title) : null,
      summary_stub: evidence ? abridge(evidence.summary, LONGEST.hydratedSummary) : null,
      author: evidence ? (evidence.author ?? evidence.provenance.publisher) : null,
      source_url: evidence?.url ?? null,
      published_date: evidence?.publishedAt ?? null,
      attributes: evidence ? { ...attributesOf(evidence), ...evidence.details } : {},
      metadata: evidence ? { ...metadata, ...evidence.provenance, ...accessOf(evidence) } : metadata,
    };
  }
}

/** The sectors that a caller's words name, then their kin. */
export function sectorIdsOf(written: string | undefined, inquiry: Inquiry): ReadonlySet<string> | undefined {
  if (!written?.trim()) return undefined;
  const graph = graphOf(inquiry);
  const named = graph.follow(written) ?? graph.names.entityNamed(written, new Set(['sector']));
  const ids = [...(named?.type === 'sector' ? [named] : []), ...readSectors(written)].map(({ id }) => id);
  return new Set([...ids, ...ids.flatMap((id) => kindredSectors(id))]);
}

function toItem(finding: Finding): EvidenceItem {
  const evidence = finding.describe();
  return {
    evidence_id: finding.id,
    evidence_type: evidence.type,
    stance: finding.stance,
    support_score: finding.score,
    title: abridge(evidence.title, LONGEST.title),
    summary_stub: abridge(evidence.summary, LONGEST.listedSummary),
    source_url: evidence.url ?? null,
    published_date: evidence.publishedAt ?? null,
    attributes: attributesOf(evidence),
  };
}

function attributesOf({ attributes, provenance, restricted }: Evidence): object {
  return {
    ...attributes,
    source: provenance.source,
    licence: provenance.licence,
    access_level: restricted ? 'restricted' : undefined,
  };
}

function accessOf({ restricted }: Evidence): object {
  return { access_level: restricted ? 'restricted' : 'public' };
}
