import { Injectable } from '@nestjs/common';
import { dayOf, OBSERVABLE_TYPES, toScore } from '../../domain/index.js';
import {
  allowlistEvidenceId,
  INDICATOR_EVIDENCE_TYPES,
  warningEvidenceId,
  type Dossier,
  feedEligibility,
  graphOf,
  indicatorIndexOf,
  Indicators,
  type Inquiry,
  type Listing,
  listingEvidenceId,
  overallState,
  reputationListsOf,
  shownName,
  weightOf,
} from '../../knowledge/index.js';
import type { AssessmentTask, Assessor } from '../assessor.js';
import type { EvidenceRef, ScoreComponent, Urgency, Verdict } from '../verdict.js';
import { actionOf, actionsOf, caveatsOf, type IocAction } from './advice.js';
import { enrich } from './enrichment.js';
import { type Disposition, judge, type Judgement } from './judgement.js';

/** Each disposition's band of ranking scores, so that no suspicious value outranks a malicious one. */
const BANDS: Readonly<Record<Disposition, { readonly floor: number; readonly width: number }>> = {
  malicious: { floor: 0.65, width: 0.27 },
  suspicious: { floor: 0.3, width: 0.25 },
  unknown: { floor: 0.1, width: 0.1 },
  benign: { floor: 0, width: 0 },
};

const URGENCY: Readonly<Record<IocAction, Urgency>> = {
  block: 'immediate',
  investigate: 'this_week',
  monitor: 'monitor',
  allow: 'none',
};
const CONFIDENCE_CEILING: Readonly<Record<Disposition, number>> = {
  malicious: 0.92,
  suspicious: 0.6,
  unknown: 0.2,
  benign: 1,
};
/** How much of a listing's weight carries over to a value that it doesn't name. */
const INDIRECT_SHARE = 0.75;
const POINT = 0.01;
const MOST_LISTINGS_CITED = 50;

@Injectable()
export class IocAssessor implements Assessor {
  readonly subjectTypes = OBSERVABLE_TYPES;

  constructor(private readonly indicators: Indicators) {}

  async assess({ subject, period, listLimit }: AssessmentTask, inquiry: Inquiry): Promise<Verdict> {
    const dossier = await this.indicators.dossier(subject, inquiry);
    const { listings, reputation, evaluation } = dossier;
    const index = indicatorIndexOf(inquiry);
    const lists = reputationListsOf(inquiry.knowledge);
    const judgement = judge(dossier);
    const { disposition, ground, basis, tie } = judgement;

    const accusing =
      disposition === 'benign'
        ? []
        : [...new Set([...basis, ...listings])].filter(({ standing }) => standing === undefined);
    const enrichment = enrich(accusing, index, graphOf(inquiry));
    const support = supportOf(judgement, dossier);
    const action = actionOf(judgement, dossier.subject.type);
    const feed = feedEligibility(
      listings.filter(({ indicator }) => indicator.id === subject.id),
      lists,
      evaluation,
    );
    const sources = [...new Set(listings.map(({ part }) => part.source.name))].sort();
    const inPeriod = listings.some((listing) => overlaps(listing, period));
    const hasPeriod = Number.isFinite(period.start) || Number.isFinite(period.end);
    const cited = new Map(
      [...basis, ...listings, ...dossier.neighbours.map(({ listing }) => listing)]
        .slice(0, MOST_LISTINGS_CITED)
        .map((listing) => [listing, refTo(listing)]),
    );
    const refsTo = (some: readonly Listing[]): EvidenceRef[] => some.flatMap((listing) => cited.get(listing) ?? []);
    const vouching = vouchingRefs(dossier);

    const band = BANDS[disposition];
    const components: ScoreComponent[] = [
      {
        name: ground,
        value: band.floor,
        evidence: disposition === 'benign' ? [...vouching, ...refsTo(basis)] : refsTo(basis),
      },
      { name: 'listing_strength', value: toScore(band.width * support), evidence: refsTo(basis) },
      { name: 'enrichment', value: toScore(enrichment.boost * POINT), evidence: refsTo(accusing) },
    ];
    const { attributions, techniques, industries } = enrichment;
    const stated = highest(basis.map(({ confidence }) => confidence));
    const matched = basis[0] ?? listings[0];
    const isMatched = listings.length > 0 || tie !== undefined;
    return {
      components: components.filter(({ value }, position) => position === 0 || value > 0),
      urgency: URGENCY[action],
      confidence: toScore(confidenceOf(judgement, dossier, support) + enrichment.boost * POINT),
      actionType: action,
      signals: {
        disposition,
        indicator_type: subject.type,
        sources,
        listing_count: listings.length,
        source_confidence: stated === undefined ? null : toScore(stated * POINT),
        last_seen: isoTime(highest(listings.map(({ seenAt }) => seenAt))),
        last_listed: isoTime(listings[0]?.freshAt),
        warning_lists: reputation.warnings.map(({ list, effect }) => ({ name: list.name, class: effect })),
        listed_in_time_range: hasPeriod ? inPeriod : undefined,
      },
      rationaleCodes: [
        ...new Set([
          ground,
          ...(sources.length > 1 ? ['several_sources'] : []),
          ...(reputation.shared ? [`shared_${reputation.shared}`] : []),
          ...(attributions.length > 0 ? ['attributed'] : []),
        ]),
      ],
      actions: actionsOf(action, dossier, attributions),
      caveats: [
        ...caveatsOf(dossier, judgement),
        ...(hasPeriod && listings.length > 0 && !inPeriod ? ['No listing falls within the time range asked for.'] : []),
      ],
      evidence: [...vouching, ...cited.values()],
      metadata: {
        ioc_lookup_status: isMatched ? 'applied' : 'no_match',
        ioc_state: overallState(dossier) ?? 'unlisted',
        matched_on: tie ?? (!matched ? 'none' : matched.indicator.id === subject.id ? 'exact' : 'same_file'),
        matched_value: matched ? shownName(matched.indicator.name, inquiry) : null,
        sources_checked: index.sources,
        feed_eligible: feed.eligible,
        feed_ineligible_reason: feed.eligible ? undefined : feed.reason,
        ioc_enriched: enrichment.boost > 0,
        ioc_enrichment_boost: enrichment.boost,
        attributions: attributions.slice(0, listLimit),
        attributed_entity_ids: enrichment.attributedIds.slice(0, listLimit),
        ioc_mitre_techniques: techniques.slice(0, listLimit),
        target_industries: industries.slice(0, listLimit),
      },
      truncated: [attributions, techniques, industries].some(({ length }) => length > listLimit),
      needs: ['warninglists', ...(index.sources.length === 0 ? ['indicators'] : isMatched ? sources : index.sources)],
      debug: { enrichment_boost_breakdown: enrichment.breakdown, listing_support: support },
    };
  }
}

/** 0..1. Each source counts once, by its weightiest listing. */
function supportOf({ basis, tie }: Judgement, { evaluation }: Dossier): number {
  const bySource = new Map<string, number>();
  for (const listing of basis) {
    const { name } = listing.part.source;
    bySource.set(name, Math.max(bySource.get(name) ?? 0, weightOf(listing, evaluation)));
  }
  const doubt = [...bySource.values()].reduce((left, weight) => left * (1 - weight), 1);
  return toScore((1 - doubt) * (tie ? INDIRECT_SHARE : 1));
}

function confidenceOf({ disposition, basis }: Judgement, { reputation, listings }: Dossier, support: number): number {
  if (disposition !== 'benign' || basis.length > 0) return Math.min(support, CONFIDENCE_CEILING[disposition]);
  if (reputation.allowed || reputation.local) return 1;
  return (reputation.benign === 'known' ? 0.9 : 0.75) - (listings.length > 0 ? 0.15 : 0);
}

function overlaps({ freshAt, details }: Listing, { start, end }: AssessmentTask['period']): boolean {
  return dayOf(details.first_seen ?? freshAt) <= end && dayOf(freshAt) >= start;
}

function refTo(listing: Listing): EvidenceRef {
  return { id: listingEvidenceId(listing), type: INDICATOR_EVIDENCE_TYPES.listing };
}

function vouchingRefs({ reputation: { allowed, warnings } }: Dossier): EvidenceRef[] {
  const ordered = warnings.toSorted((a, b) => Number(b.effect === 'benign') - Number(a.effect === 'benign'));
  return [
    ...(allowed ? [{ id: allowlistEvidenceId(allowed), type: INDICATOR_EVIDENCE_TYPES.allowlist }] : []),
    ...ordered.map((warning) => ({ id: warningEvidenceId(warning), type: INDICATOR_EVIDENCE_TYPES.warninglist })),
  ];
}

function highest(values: readonly (number | undefined)[]): number | undefined {
  return values.reduce((most, value) => (most === undefined || (value ?? -Infinity) > most ? value : most), undefined);
}

function isoTime(time: number | undefined): string | null {
  return time === undefined ? null : new Date(time).toISOString();
}
