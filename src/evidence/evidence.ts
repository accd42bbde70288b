import { compareText, type EntityType, type Identity } from '../domain/index.js';
import type { Inquiry, Predicate, Provenance } from '../knowledge/index.js';

export const CLAIM_TYPES = [
  'active_exploitation',
  'sector_targeting',
  'actor_association',
  'campaign_association',
  'malware_association',
  'relevance_to_environment',
  'observed_in_the_wild',
] as const;
export type ClaimType = (typeof CLAIM_TYPES)[number];

/** The type of entity with which each association claim links its subject. */
export const ASSOCIATED_TYPE: Partial<Record<ClaimType, EntityType>> = {
  actor_association: 'actor',
  campaign_association: 'campaign',
  malware_association: 'malware',
  sector_targeting: 'sector',
};

/** The links that say that something was seen in an attack. */
export const ACTIVITY_PREDICATES: readonly Predicate[] = ['uses', 'attributed_to', 'exploits', 'targets'];

export const STANCES = ['supports', 'contradicts', 'contextual'] as const;
export type Stance = (typeof STANCES)[number];

/** A record as a reader sees it. Its text is plain and is cut to length on the way out. */
export interface Evidence {
  readonly type: string;
  /** Towards the claim that the record itself is about; a finding may take another. */
  readonly stance: Stance;
  readonly title: string;
  readonly summary: string;
  readonly url?: string;
  /** ISO 8601. */
  readonly publishedAt?: string;
  /** Where it isn't the source's publisher. */
  readonly author?: string;
  readonly attributes: Readonly<Record<string, unknown>>;
  /** Bulky attributes, such as a rule's text, that only hydration returns. */
  readonly details?: Readonly<Record<string, unknown>>;
  readonly provenance: Provenance;
  readonly restricted?: boolean;
}

/** A record that bears on a claim. Only those on the page asked for are ever described. */
export interface Finding {
  readonly id: string;
  readonly stance: Stance;
  /** 0..1, four decimals: how much it weighs, whichever its stance. */
  readonly score: number;
  describe(): Evidence;
}

export interface Claim {
  readonly subject: Identity;
  readonly type: ClaimType;
  /** With `context.sector`: the ids of that sector and its kin. Empty when it names no sector that we know. */
  readonly sectorIds: ReadonlySet<string> | undefined;
  /** Only the first so many in `byWeight` order are needed; more do no harm. */
  readonly limit: number;
}

/** One kind of record, as evidence. */
export interface EvidenceFinder {
  /** What its ids start with, up to the first `--`. */
  readonly prefixes: readonly string[];
  /** It finds nothing but `contextual` evidence, so it isn't asked when statements fill the page. */
  readonly onlyMentions?: boolean;
  /** The sources or formats whose absence would leave a gap in this claim's evidence. */
  needs?(claim: Claim): readonly string[];
  /** Stay synchronous where no query is needed. */
  find(claim: Claim, inquiry: Inquiry): readonly Finding[] | Promise<readonly Finding[]>;
  hydrate(id: string, inquiry: Inquiry): Evidence | undefined | Promise<Evidence | undefined>;
}

/** Statements before mentions, then the weightiest, then by id. */
export function byWeight(a: Finding, b: Finding): number {
  return (
    Number(a.stance === 'contextual') - Number(b.stance === 'contextual') ||
    b.score - a.score ||
    compareText(a.id, b.id)
  );
}
