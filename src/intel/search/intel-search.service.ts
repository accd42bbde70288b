import { Injectable } from '@nestjs/common';
import { Indicators, type Inquiry, KnowledgeService, libraryOf } from '../../knowledge/index.js';
import { withinBudget } from '../../platform/index.js';
import type { IntelSearchReply, IntelSearchRequest } from './intel-search.dto.js';
import { rankReports } from './rank-reports.js';
import { readQuery } from './read-query.js';
import { capsuleOf } from './report-capsule.js';
import { SourceFilter } from './source-filter.js';

@Injectable()
export class IntelSearchService {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly indicators: Indicators,
  ) {}

  async search(request: IntelSearchRequest, inquiry: Inquiry): Promise<IntelSearchReply> {
    const library = libraryOf(inquiry);
    const today = inquiry.day;
    const limit = withinBudget(request.max_results, request.agent_context);
    const filter = request.source_filters?.length ? new SourceFilter(request.source_filters, library.shelf) : undefined;
    const query = await readQuery(request.query, this.indicators, inquiry);
    const { hits, outsideWindow } = rankReports(query, library.shelf, {
      today,
      firstDay: today - request.time_window_days,
      limit,
      filter,
    });
    const items = hits
      .slice(0, limit)
      .map((hit) => capsuleOf(hit, filter?.copyOf(hit.report) ?? hit.report, { query, library, today }));
    return {
      status: items.length ? 'ok' : 'no_results',
      query: request.query,
      max_results: limit,
      items,
      metadata: {
        ...this.knowledge.metadata(inquiry, library.all.length ? [] : ['rss|report']),
        time_window_days: request.time_window_days,
        matches_outside_window: outsideWindow,
        query_entities: query.entities.map(({ id }) => id),
        truncated: hits.length > limit || items.some(({ entities_omitted }) => entities_omitted),
      },
    };
  }
}
