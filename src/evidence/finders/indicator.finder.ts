import { Injectable } from '@nestjs/common';
import { isObservableType, toScore } from '../../domain/index.js';
import {
  allowlistEvidenceId,
  type Dossier,
  INDICATOR_EVIDENCE_TYPES,
  indicatorIdOfEvidence,
  type IndicatorIndex,
  indicatorIndexOf,
  IndicatorMembers,
  Indicators,
  type Inquiry,
  isAttributable,
  type Listing,
  listingEvidenceId,
  reputationListsOf,
  stateOf,
  warningEvidenceId,
  warningOfEvidence,
  weightOf,
} from '../../knowledge/index.js';
import {
  ASSOCIATED_TYPE,
  type Claim,
  type Evidence,
  type EvidenceFinder,
  type Finding,
  type Stance,
} from '../evidence.js';
import { describeAllowance, describeListing, describeWarning, STANCE_OF_STATE } from './indicator-evidence.js';

const INDIRECT_SHARE = 0.5;
const WEIGHT_OF_CLASS = { benign: 0.8, shared: 0.4, context: 0.2 } as const;

/** Listings, warning lists and the allowlist, as evidence about a value or about what it belongs to. */
@Injectable()
export class IndicatorEvidenceFinder implements EvidenceFinder {
  readonly prefixes = Object.keys(INDICATOR_EVIDENCE_TYPES);

  constructor(
    private readonly indicators: Indicators,
    private readonly members: IndicatorMembers,
  ) {}

  find(claim: Claim, inquiry: Inquiry): Finding[] | Promise<Finding[]> {
    if (isObservableType(claim.subject.type)) return this.aboutValue(claim, inquiry);
    const hasIndicators =
      claim.type === 'observed_in_the_wild' && indicatorIndexOf(inquiry).families.has(claim.subject.id);
    return hasIndicators ? this.aboutFamily(claim, inquiry) : [];
  }

  async hydrate(id: string, inquiry: Inquiry): Promise<Evidence | undefined> {
    const { warningLists, allowlist } = reputationListsOf(inquiry.knowledge);
    if (id.startsWith('allowlist--')) {
      const entry = allowlist.entries.find((candidate) => allowlistEvidenceId(candidate) === id);
      return entry && describeAllowance(entry);
    }
    if (id.startsWith('warninglist--')) {
      const hit = warningOfEvidence(id, warningLists);
      return hit && describeWarning(hit);
    }
    const listings = await this.indicators.listings(indicatorIdOfEvidence(id), inquiry);
    const listing = listings.find((candidate) => listingEvidenceId(candidate) === id);
    return listing && describeListing(listing, this.indicators.evaluationOf(inquiry), inquiry);
  }

  private async aboutFamily({ subject, limit }: Claim, inquiry: Inquiry): Promise<Finding[]> {
    const members = await this.members.ofFamily(subject.id, { limit }, inquiry);
    const stance = isAttributable(subject) ? 'supports' : 'contextual';
    return members
      .slice(0, limit)
      .map(({ listing, score, evidenceIds }) => this.finding(listing, { stance, score, id: evidenceIds[0] }, inquiry));
  }

  private async aboutValue(claim: Claim, inquiry: Inquiry): Promise<Finding[]> {
    const dossier = await this.indicators.dossier(claim.subject, inquiry);
    const { evaluation } = dossier;
    const own = dossier.listings.flatMap((listing) => {
      const stance = stanceTowards(
        claim,
        listing,
        STANCE_OF_STATE[stateOf(listing, evaluation)],
        indicatorIndexOf(inquiry),
      );
      return stance ? this.finding(listing, { stance, score: weightOf(listing, evaluation) }, inquiry) : [];
    });
    if (ASSOCIATED_TYPE[claim.type]) return own;
    const indirect = dossier.neighbours.map(({ listing }) =>
      this.finding(
        listing,
        { stance: 'contextual', score: toScore(INDIRECT_SHARE * weightOf(listing, evaluation)) },
        inquiry,
      ),
    );
    return [...own, ...indirect, ...inItsFavour(dossier)];
  }

  private finding(
    listing: Listing,
    weighing: { stance: Stance; score: number; id?: string | undefined },
    inquiry: Inquiry,
  ): Finding {
    return {
      id: weighing.id ?? listingEvidenceId(listing),
      stance: weighing.stance,
      score: weighing.score,
      describe: () => describeListing(listing, this.indicators.evaluationOf(inquiry), inquiry),
    };
  }
}

/** Undefined for a listing that says nothing of the claim. */
function stanceTowards(claim: Claim, listing: Listing, own: Stance, index: IndicatorIndex): Stance | undefined {
  const type = ASSOCIATED_TYPE[claim.type];
  // A listing knows nothing of the caller's environment.
  if (!type) return claim.type === 'relevance_to_environment' && own === 'supports' ? 'contextual' : own;
  const named = index
    .associationsOf(listing)
    .filter(
      ({ type: other, entity }) =>
        other === type && (type !== 'sector' || (claim.sectorIds?.has(entity?.id ?? '') ?? true)),
    );
  if (named.length === 0) return undefined;
  return own === 'supports' && named.every(({ by }) => by === 'mention') ? 'contextual' : own;
}

function inItsFavour({ reputation, hostReputation }: Dossier): Finding[] {
  const { allowed } = reputation;
  const ofHost = (hostReputation?.warnings ?? []).map((warning) => ({ ...warning, effect: 'context' as const }));
  const findings = new Map<string, Finding>();
  for (const warning of [...ofHost, ...reputation.warnings]) {
    const id = warningEvidenceId(warning);
    const stance = warning.effect === 'benign' ? 'contradicts' : 'contextual';
    findings.set(id, { id, stance, score: WEIGHT_OF_CLASS[warning.effect], describe: () => describeWarning(warning) });
  }
  const allowance: Finding[] = allowed
    ? [
        {
          id: allowlistEvidenceId(allowed),
          stance: 'contradicts',
          score: 1,
          describe: () => describeAllowance(allowed),
        },
      ]
    : [];
  return [...allowance, ...findings.values()];
}
