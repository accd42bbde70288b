import { Injectable } from '@nestjs/common';
import { readObservable, splitId, typesNamed } from '../domain/index.js';
import { type Inquiry, KnowledgeService, shownName } from '../knowledge/index.js';
import { invalidField, withinBudget } from '../platform/index.js';
import { sourcesOfType } from './describe-entity.js';
import { EntityService } from './entity.service.js';
import { type MatchOptions, matchQuery } from './matching/match-query.js';
import { answerOf, type Outcome, resolvedAs } from './matching/match.js';
import { SPELLINGS } from './matching/spellings.view.js';
import {
  type Candidate,
  type InputMode,
  MAX_QUERY_LENGTH,
  type Resolution,
  type ResolutionOptions,
  type ResolutionReply,
  type ResolutionRequest,
} from './resolution.dto.js';

const DEFAULT_OPTIONS: ResolutionOptions = { include_aliases: false, include_metadata: false, max_results: 5 };

@Injectable()
export class ResolutionService {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly entities: EntityService,
  ) {
    knowledge.register(SPELLINGS);
  }

  async resolve(request: ResolutionRequest, inquiry: Inquiry): Promise<ResolutionReply> {
    return this.reply(await this.match(request.query, typesNamed(request.expected_types), inquiry), request, inquiry);
  }

  async reply(outcome: Outcome, request: ResolutionRequest, inquiry: Inquiry): Promise<ResolutionReply> {
    const resolution = await this.present(outcome, 'query', request.resolution, inquiry);
    const { knowledge_version, degraded, degraded_reasons } = this.knowledge.metadata(
      inquiry,
      sourcesOfType(answerOf(outcome)?.type),
    );
    const truncated = resolution.candidate_count > resolution.candidates.length;
    return { input: request.query, resolution, metadata: { knowledge_version, degraded, degraded_reasons, truncated } };
  }

  /** What a query names, under the call's constraints. */
  async match(query: string, types: MatchOptions['types'], inquiry: Inquiry, field = ['query']): Promise<Outcome> {
    if (
      query.length > MAX_QUERY_LENGTH &&
      [...query].length > MAX_QUERY_LENGTH &&
      readObservable(query)?.type !== 'url'
    ) {
      throw invalidField(
        ['body', ...field],
        `Should have at most ${MAX_QUERY_LENGTH} characters, unless it is a URL`,
        'string_too_long',
      );
    }
    const { strict_mode: strict = false, min_resolution_confidence: least = 0 } =
      inquiry.call.agentContext?.constraints ?? {};
    let outcome = matchQuery(query, inquiry.knowledge, { types, strict });
    if (outcome.status === 'not_found' && splitId(query.trim())) {
      const identity = await this.entities.identify(query.trim(), inquiry);
      if (identity && (types?.has(identity.type) ?? true)) outcome = resolvedAs(identity, 'syntax');
    }
    if (outcome.candidates[0]?.type === 'syntax') outcome = await this.confirm(outcome, query, inquiry);
    const tooWeak = outcome.status === 'resolved' && (outcome.candidates[0]?.score ?? 0) < least;
    return tooWeak ? { ...outcome, status: 'ambiguous' } : outcome;
  }

  /** A well-formed value that a source holds is more than a match of syntax. */
  async confirm(outcome: Outcome, written: string, inquiry: Inquiry): Promise<Outcome> {
    const [best, ...others] = outcome.candidates;
    if (!best || !(await this.entities.isHeld(best.identity, inquiry))) return outcome;
    const { id, name } = best.identity;
    const type = [id, name].some((text) => text.toLowerCase() === written.toLowerCase()) ? 'exact' : 'normalized';
    return {
      ...outcome,
      candidates: [{ ...best, type, score: outcome.status === 'resolved' ? 1 : best.score }, ...others],
    };
  }

  async present(
    outcome: Outcome,
    inputMode: InputMode,
    options = DEFAULT_OPTIONS,
    inquiry: Inquiry,
  ): Promise<Resolution> {
    const candidates: Candidate[] = [];
    for (const { identity, type, score, matchedOn } of outcome.candidates.slice(
      0,
      withinBudget(options.max_results, inquiry.call.agentContext),
    )) {
      candidates.push({
        canonical_id: identity.id,
        canonical_name: shownName(identity.name, inquiry),
        entity_type: identity.type,
        match_type: type,
        score,
        matched_on: shownName(matchedOn, inquiry),
        aliases: options.include_aliases ? this.entities.aliasesOf(identity, inquiry) : [],
        metadata: options.include_metadata ? await this.entities.factsOf(identity, inquiry) : {},
      });
    }
    const answer = answerOf(outcome);
    return {
      status: outcome.status,
      input_mode: inputMode,
      canonical_id: answer?.id ?? null,
      canonical_name: answer ? shownName(answer.name, inquiry) : null,
      entity_type: answer?.type ?? null,
      resolution_confidence: outcome.candidates[0]?.score ?? 0,
      candidates,
      candidate_count: outcome.candidates.length,
    };
  }
}
