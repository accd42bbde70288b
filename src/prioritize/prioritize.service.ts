import { Injectable } from '@nestjs/common';
import { dayOf } from '../domain/index.js';
import { indicatorIndexOf, type Inquiry, KnowledgeService } from '../knowledge/index.js';
import { Clock, invalidField, withinBudget } from '../platform/index.js';
import { Environment } from './environment.js';
import { readInventory } from './inventory.js';
import { landscapeOf } from './landscape.js';
import { EVIDENCE_PER_ITEM, toItem } from './present-signal.js';
import {
  CATEGORIES,
  type Category,
  type DescribedEnvironment,
  type PrioritizeReply,
  type PrioritizeRequest,
} from './prioritize.dto.js';
import { CANDIDATES_PER_CATEGORY, rankSignals, type Seen } from './rank.js';
import { relevanceOf } from './relevance.js';
import { REPORTS_PER_CANDIDATE } from './sightings.js';
import { type Signal, startOf } from './signal.js';
import { clusterSignals } from './signals/cluster-signals.js';
import { cveSignals } from './signals/cve-signals.js';
import type { Situation } from './signals/situation.js';
import { identitySignals, techniqueSignals } from './signals/technique-signals.js';
import { threatSignals } from './signals/threat-signals.js';
import { vendorSignals } from './signals/vendor-signals.js';

/** Each category's signals, and the sources without which it has few. */
const FINDERS: Record<Category, { find: (situation: Situation) => Signal[]; needs: string }> = {
  vulnerability: { find: cveSignals, needs: 'kev' },
  campaign: { find: (situation) => threatSignals('campaign', situation), needs: 'attack' },
  actor_activity: { find: (situation) => threatSignals('actor', situation), needs: 'attack' },
  malware_activity: { find: (situation) => threatSignals('malware', situation), needs: 'attack' },
  ioc_cluster: { find: clusterSignals, needs: 'indicators' },
  technique_cluster: { find: techniqueSignals, needs: 'attack' },
  identity_abuse: { find: identitySignals, needs: 'attack' },
  vendor_risk_cluster: { find: vendorSignals, needs: 'kev' },
};

@Injectable()
export class PrioritizeService {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly clock: Clock,
  ) {}

  async prioritize(request: PrioritizeRequest, inquiry: Inquiry): Promise<PrioritizeReply> {
    if (!saysAnything(request.environment))
      throw invalidField(['body', 'environment'], 'Give at least one field', 'missing');
    const categories = request.expected_categories?.length
      ? [...new Set(request.expected_categories)]
      : [...CATEGORIES];
    const environment = new Environment(request.environment);
    const landscape = landscapeOf(inquiry, request.time_window_days);
    const inventory = await readInventory(environment.listed, inquiry, landscape.window.start);
    const threats = landscape.threats.map((threat) => ({
      threat,
      relevance: relevanceOf(threat.entity, threat.reach, environment, inventory),
    }));
    const situation: Situation = { inquiry, environment, inventory, landscape, threats };
    const signals = categories.map((category) => FINDERS[category].find(situation));

    const seen: Seen = {
      ids: new Set(request.seen_signal_ids),
      until: request.seen_since === undefined ? landscape.window.start - 1 : dayOf(request.seen_since),
      isDated: request.seen_since !== undefined,
    };
    const ranked = rankSignals(signals, seen, withinBudget(request.max_items, inquiry.call.agentContext));
    const candidateCount = signals.reduce((count, { length }) => count + length, 0);
    return {
      generated_at: this.clock.now().toISOString(),
      window_start: startOf(landscape.window.start),
      window_end: startOf(landscape.window.end),
      items: ranked.map((one) => toItem(one, seen, request.include_debug)),
      meta: {
        ...this.knowledge.metadata(inquiry, needsOf(categories, request.environment, inquiry)),
        candidate_count: candidateCount,
        ranked_count: ranked.length,
        requested_categories: categories,
        implemented_categories: categories,
        unimplemented_categories: [],
        truncated: candidateCount > ranked.length,
        budget: {
          candidate_limit_per_category: CANDIDATES_PER_CATEGORY,
          candidate_limit_total: CANDIDATES_PER_CATEGORY * categories.length,
          report_ids_per_candidate: REPORTS_PER_CANDIDATE,
          supporting_reports_per_item: EVIDENCE_PER_ITEM,
        },
        unrecognised: environment.unrecognised,
      },
    };
  }
}

function saysAnything(environment: DescribedEnvironment): boolean {
  const fields = Object.values(environment) as (string | string[] | undefined)[];
  return fields.flat().some((text) => text?.trim());
}

function needsOf(categories: readonly Category[], { products }: DescribedEnvironment, inquiry: Inquiry): string[] {
  const needs = new Set(categories.map((category) => FINDERS[category].needs));
  if (indicatorIndexOf(inquiry).sources.length > 0) needs.delete('indicators');
  if (products?.length && categories.includes('vulnerability')) needs.add('cve|nvd');
  return [...needs];
}
