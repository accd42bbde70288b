import { Injectable } from '@nestjs/common';
import { toScore } from '../../domain/index.js';
import {
  type Inquiry,
  logSourceName,
  provenanceOf,
  type Rule,
  RULE_EVIDENCE,
  RULE_EVIDENCE_TYPE,
  type RuleBook,
  ruleBookOf,
  ruleWorth,
} from '../../knowledge/index.js';
import type { Claim, ClaimType, Evidence, EvidenceFinder, Finding } from '../evidence.js';

/** That someone wrote a rule for a thing suggests that it was seen, and states nothing. */
const SUGGESTED: readonly ClaimType[] = ['observed_in_the_wild', 'active_exploitation', 'relevance_to_environment'];
const MOST_WEIGHT = 0.3;

@Injectable()
export class RuleEvidenceFinder implements EvidenceFinder {
  readonly prefixes = [RULE_EVIDENCE];

  find({ subject, type, limit }: Claim, inquiry: Inquiry): Finding[] {
    if (!SUGGESTED.includes(type) || (type === 'active_exploitation' && subject.type !== 'cve')) return [];
    const book = ruleBookOf(inquiry);
    return book
      .rulesFor(subject.id)
      .slice(0, limit)
      .map((rule) => ({
        id: rule.evidenceId,
        stance: 'contextual',
        score: toScore(MOST_WEIGHT * ruleWorth(rule.card)),
        describe: () => describeRule(rule, book),
      }));
  }

  hydrate(id: string, inquiry: Inquiry): Evidence | undefined {
    const book = ruleBookOf(inquiry);
    const rule = book.rule(id);
    return rule && describeRule(rule, book);
  }
}

function describeRule(rule: Rule, book: RuleBook): Evidence {
  const { card, part } = rule;
  return {
    type: RULE_EVIDENCE_TYPE,
    stance: 'contextual',
    title: card.title,
    summary: card.description ?? card.title,
    url: card.url,
    publishedAt: card.createdAt ?? card.modifiedAt,
    author: card.author,
    attributes: {
      rule_id: rule.key,
      author: card.author,
      level: card.level,
      status: card.status,
      log_source: logSourceName(card.logSource),
      modified_at: card.modifiedAt,
    },
    details: {
      logsource: card.logSource,
      tags: card.tags,
      entity_ids: book.subjectsOf(rule).map(({ id }) => id),
      references: card.references,
      false_positives: card.falsePositives,
      rule_text: rule.text,
    },
    provenance: { ...provenanceOf(part), licence: card.licence ?? part.licence },
    restricted: rule.restricted,
  };
}
